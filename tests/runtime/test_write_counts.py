"""The database has one writer at a time, so leases must take as few write transactions as they can."""

from contextlib import ExitStack

import pytest

from bot.playground.sample import EMPLOYEE
from bot.runtime import leases
from bot.testing.model import use


@pytest.fixture
def writes(office, monkeypatch):
    writes, write = [], office.steward.database.write
    monkeypatch.setattr(office.steward.database, "write", lambda scope: writes.append(scope) or write(scope))
    monkeypatch.setattr(leases, "renew_all", lambda renew=leases.renew_all, asked=False: asked and renew())
    return writes


def test_a_wake_up_for_work_that_another_has_in_hand_takes_no_write(office, writes):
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
        office.clock.now += leases.LENGTH * 0.75
        writes.clear()
        leases.renew_all(asked=True)
        assert len(writes) == 1
        office.clock.now += leases.LENGTH * 0.75
        assert [held.enter_context(leases.hold(office.steward, key)) for key in "abc"] == [None] * 3
