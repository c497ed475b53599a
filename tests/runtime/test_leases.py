from contextlib import ExitStack
from dataclasses import replace
from datetime import timedelta
from functools import partial

import pytest

from bot.playground.sample import EMPLOYEE
from bot.runtime import leases
from bot.runtime.leases import renew_all
from bot.runtime.steward import LeaseLost
from bot.testing.model import use
from tests.workflow.steps import age_leases


@pytest.fixture(autouse=True)
def no_background_renewal(monkeypatch):
    monkeypatch.setattr(leases, "renew_all", lambda: None)


@pytest.fixture
def writes(office, monkeypatch):
    """Record the scope of each write. There is one writer at a time, so leases must take as few as they can."""
    writes, write = [], office.steward.database.write
    monkeypatch.setattr(office.steward.database, "write", lambda scope: writes.append(scope) or write(scope))
    return writes


def test_a_lease_has_one_holder_until_it_is_released(office):
    with leases.hold(office.steward, "work") as first, leases.hold(office.steward, "work") as second:
        assert first
        assert second is None
    with leases.hold(office.steward, "work") as third:
        assert third


def test_a_holder_whose_lease_expired_is_replaced_and_can_write_no_more(office):
    steward = office.steward
    with leases.hold(steward, "work") as expired:
        age_leases(office)
        with leases.hold(steward, "work") as successor:
            assert successor
            with pytest.raises(LeaseLost), steward.write(expired):
                pass


@pytest.mark.databases("postgresql")
def test_a_host_whose_clock_is_fast_takes_no_live_lease(office):
    fast_host = replace(office.steward, clock=lambda: office.clock() + timedelta(seconds=30))
    with leases.hold(office.steward, "work") as live:
        with fast_host.read() as tx:
            assert leases.is_taken(tx, live.key)
        with leases.hold(fast_host, "work") as taken:
            assert taken is None
        age_leases(office)
        with leases.hold(fast_host, "work") as successor:
            assert successor


def test_a_release_that_is_rolled_back_still_frees_the_lease_at_the_end(office):
    def fail_while_releasing():
        with leases.hold(office.steward, "work") as lease, office.steward.write(lease) as tx:
            leases.release(tx, lease)
            raise KeyError

    with pytest.raises(KeyError):
        fail_while_releasing()
    with leases.hold(office.steward, "work") as successor:
        assert successor


def test_an_item_whose_wake_up_found_the_lease_taken_is_not_left_behind(office):
    steward, items, handled = office.steward, ["first"], []

    def wake_up():
        leases.process_under_lease(steward, "work", lambda _: items[:1], lambda _, lease, __: partial(handle, lease))

    def handle(lease):
        handled.append(items.pop(0))
        if handled == ["first"]:
            items.append("second")
            wake_up()
            assert handled == ["first"]
        with steward.write(lease) as tx:
            leases.release(tx, lease)

    wake_up()
    assert handled == ["first", "second"]


def test_a_wake_up_for_work_that_another_worker_holds_takes_no_write(office, writes):
    with leases.hold(office.steward, "job"):
        writes.clear()
        leases.process_under_lease(office.steward, "job", lambda tx: "item", lambda *_: pytest.fail("handled twice"))
        assert writes == []


def test_a_request_to_the_model_holds_up_other_workers_only_for_its_ending(office, writes):
    office.say(EMPLOYEE, "my to-dos")
    writes.clear()
    assert office.say(EMPLOYEE, "what is there?", use("search_resources"), "These.").words == "These."
    conversation, channel = f"conversation:{EMPLOYEE}", f"channel:{EMPLOYEE}"
    assert writes == [f"person:{EMPLOYEE}", *[conversation] * 2, None, *[channel] * 4]


def test_one_write_renews_all_the_leases_of_a_process(office, writes):
    with ExitStack() as held:
        for key in "abc":
            held.enter_context(leases.hold(office.steward, key))
        age_leases(office, by=leases.LENGTH * 0.75)
        writes.clear()
        renew_all()
        assert len(writes) == 1
        age_leases(office, by=leases.LENGTH * 0.75)
        assert [held.enter_context(leases.hold(office.steward, key)) for key in "abc"] == [None] * 3
