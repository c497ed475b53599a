"""Work that another system has accepted and not yet done, from a team's own skill."""

import sys
from datetime import timedelta

import pytest

from bot.playground.sample import HELP
from bot.sdk import Failure, Pending, Receipt, Refusal, Throttled, UnknownOutcome
from bot.testing import EMPLOYEE
from bot.workflow.context import stewards_context
from tests.sdk.conftest import NOTES, PIN

SCRIPTED = NOTES.replace(
    """        return Receipt(text="Pinned.")
    def undo(self, context, receipt):
        pass
""",
    """        SENT.append(context.pending and dict(context.pending.data))
        if isinstance(answer := ANSWERS.pop(0), Exception):
            raise answer
        return answer
    undo = commit
    def release(self, context, proposal):
        SENT.append("released")
""",
).replace("SENT = []", "ANSWERS = []\nSENT = []")
WAITING, DONE = Pending(text="The board is slow.", data={"slip": 7}), Receipt(text="Pinned.")
MODES = ["LOCAL", "IDEMPOTENT", "AT_MOST_ONCE"]


@pytest.fixture
def board(open_with):
    def opened(*answers, mode="LOCAL", **config):
        source = SCRIPTED.replace('name = "pin_note"', f'name = "pin_note"; commit_mode = CommitMode.{mode}')
        office = open_with(source, **config)
        (module := sys.modules["team_notes"]).ANSWERS.extend(answers)
        return office, module.SENT

    return opened


def state(office):
    return office.runs()[0].state


@pytest.mark.parametrize("mode", MODES)
def test_it_is_not_done_until_its_tool_says_so_even_across_a_restart(board, mode):
    office, calls = board(WAITING, WAITING, DONE, mode=mode)
    office.confirm(card := office.ask(EMPLOYEE, "pin a note", PIN))
    assert (state(office), "The board is slow." in card.words, "Pinned" in card.words) == ("EXECUTING", True, False)
    office.restart().advance(seconds=59)
    assert calls == [None]
    office.advance(minutes=2, every=timedelta(minutes=1))
    assert (state(office), calls) == ("SUCCEEDED", [None, {"slip": 7}, {"slip": 7}, "released"])
    assert "slow" not in card.words
    assert "Pinned." in office.posts(EMPLOYEE)[-1].words
    assert office.posts(EMPLOYEE)[-1] is not card


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("no", "end"), [(Refusal("It is full."), "DENIED"), (Failure("It is full."), "FAILED")])
def test_a_later_no_ends_it_with_the_reason_and_only_another_systems_failure_needs_a_person(board, mode, no, end):
    office, calls = board(WAITING, no, mode=mode)
    office.confirm(office.ask(EMPLOYEE, "pin a note", PIN))
    office.advance(minutes=1)
    assert (state(office), calls[-1]) == (end, "released")
    assert ("It is full." in office.posts(HELP).words) == (end == "FAILED" and mode != "LOCAL")
    assert "It is full." in office.posts(EMPLOYEE)[-1].words


def test_an_outside_tool_is_asked_through_any_outage_until_it_gives_up_itself(board):
    office, _ = board(WAITING, *[TimeoutError()] * 9, UnknownOutcome("The slip is lost."), mode="AT_MOST_ONCE")
    office.confirm(office.ask(EMPLOYEE, "pin a note", PIN))
    office.advance(minutes=9, every=timedelta(minutes=1))
    assert state(office) == "EXECUTING"
    office.advance(minutes=1)
    assert state(office) == "HANDED_OFF"
    assert "The slip is lost." in office.posts(HELP).words


def test_a_fault_in_a_local_tools_later_call_ends_the_run(board):
    office, calls = board(WAITING, KeyError("slip"))
    office.confirm(office.ask(EMPLOYEE, "pin a note", PIN))
    office.advance(minutes=1)
    assert (state(office), calls[-1]) == ("FAILED", "released")


def test_work_that_acts_alone_posts_only_a_wait_that_has_words(board):
    office, _ = board(Pending(), WAITING, WAITING, scenarios={"notes": {"level": "L4"}})
    office.say(EMPLOYEE, "pin a note", PIN, "It is under way.")
    before = len(office.posts(EMPLOYEE))
    assert "slow" not in office.posts(EMPLOYEE).words
    office.advance(minutes=2, every=timedelta(minutes=1))
    [post] = office.posts(EMPLOYEE)[before:]
    assert "The board is slow." in post.words


@pytest.mark.parametrize(("mode", "is_offered"), [("LOCAL", True), ("IDEMPOTENT", False)])
def test_only_a_local_commit_can_be_withdrawn(board, mode, is_offered):
    office, calls = board(WAITING.model_copy(update={"can_be_withdrawn": True}), mode=mode)
    office.confirm(card := office.ask(EMPLOYEE, "pin a note", PIN))
    assert bool(card.action_ids) is is_offered
    if is_offered:
        office.press(EMPLOYEE, card, "Withdraw")
        office.advance(minutes=5)
        assert (state(office), calls) == ("WITHDRAWN", [None, "released"])


def test_resume_calls_it_at_once_and_an_undo_can_be_pending_too(board):
    office, _ = board(DONE, WAITING, None)
    office.confirm(card := office.ask(EMPLOYEE, "pin a note", PIN))
    office.undo(EMPLOYEE, card)
    assert (state(office), "The board is slow." in card.words) == ("UNDOING", True)
    with office.steward.write() as tx:
        stewards_context(tx).resume(office.runs()[0].id)
    office.work()
    assert state(office) == "UNDONE"


def test_one_worker_at_a_time_has_an_exclusive_context(office):
    with office.open().steward.read() as tx:
        context = stewards_context(tx)
        with context.exclusive("board") as first, context.exclusive("board") as second:
            assert (first is not None, second) == (True, None)
        with context.exclusive("board") as later:
            assert later is not None


BUSY = Throttled("The board is busy.", timedelta(seconds=30))


@pytest.mark.parametrize("mode", MODES)
def test_throttling_waits_as_long_as_asked_and_uses_up_no_try(board, mode):
    office, calls = board(*[BUSY] * 8, DONE, mode=mode)
    office.confirm(office.ask(EMPLOYEE, "pin a note", PIN))
    office.advance(seconds=29)
    assert (state(office), len(calls)) == ("EXECUTING", 1)
    office.advance(minutes=5, every=timedelta(seconds=30))
    assert (state(office), len(calls)) == ("SUCCEEDED", 9)


@pytest.mark.parametrize(("before", "end"), [((), "FAILED"), ((TimeoutError(),), "HANDED_OFF")])
def test_throttling_that_never_ends_is_a_failure_only_if_no_try_was_unclear(board, before, end):
    office, _ = board(*before, *[BUSY] * 3, mode="IDEMPOTENT")
    office.confirm(office.ask(EMPLOYEE, "pin a note", PIN))
    office.advance(hours=8, every=timedelta(hours=4))
    assert state(office) == end
    assert "The board is busy." in office.posts(EMPLOYEE).words
