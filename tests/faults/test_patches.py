"""A patch that does not apply stops the run, and a patch that takes a safeguard out really does."""

import inspect
from unittest import mock

import pytest

from bot.playground.sample import EMPLOYEE, LEAD
from bot.runtime import leases
from tests.faults import patches
from tests.faults.injector import FaultInjector
from tests.faults.run import FaultRun
from tests.processes import StalePatch, applied

PATCHES = [one for one in vars(patches).values() if inspect.isgeneratorfunction(one)]


def renamed_target():
    yield mock.patch.object(leases, "NO_SUCH_NAME", 1)


def moved_target():
    from bot.runtime import no_such_module

    yield mock.patch.object(no_such_module, "LENGTH", 1)


@pytest.mark.parametrize("patch", PATCHES)
def test_every_patch_applies(patch):
    with applied([patch]):
        pass


@pytest.mark.parametrize("patch", [renamed_target, moved_target])
def test_a_stale_patch_is_named(patch):
    with pytest.raises(StalePatch, match=patch.__name__), applied([patch]):
        pass


def test_a_process_that_dies_of_a_stale_patch_is_not_taken_for_a_crash(live):
    live.patches = [renamed_target]
    with pytest.raises(StalePatch, match="renamed_target"):
        live.spawn("run").wait()


def test_a_process_that_dies_of_a_stale_patch_is_not_started_again(live):
    injector = FaultInjector(live, postgres=None, redis=None, seed=1)
    injector.running = live.start("run")
    live.patches = [renamed_target]
    with pytest.raises(StalePatch, match="renamed_target"):
        injector.kill_and_restart(list(injector.running))
    assert len(live.processes) == 2


@pytest.mark.slow
def test_the_fault_run_fails_on_a_stale_patch(tmp_path):
    with pytest.raises(StalePatch, match="renamed_target"):
        FaultRun(seed=1, requests=1, patches=(renamed_target,)).run(tmp_path)


def test_without_the_key_a_lost_reply_pays_twice(office):
    office.open_shop().confirm(office.ask(EMPLOYEE, "refund order SO-1042 because it leaks"))
    office.shop.lose_replies = 1
    with applied([patches.no_idempotency_key]):
        office.approve(LEAD, office.cards(LEAD)[0])
        office.advance(seconds=5)
    assert len(office.shop.refunds) == 2


def test_without_deduplication_a_message_that_comes_again_is_answered_again(office):
    with applied([patches.no_deduplication]):
        office.say(EMPLOYEE, "what is 6 * 7?")
        office.actions.events.retry()
        office.work()
    assert len(office.posts(EMPLOYEE)) == 2


def test_without_the_vote_check_a_room_is_booked_with_no_click(office):
    with applied([patches.no_vote_check]):
        office.say(EMPLOYEE, "book the Boardroom tomorrow 2-3pm")
    assert len(office.bookings()) == 1
