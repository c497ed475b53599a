from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta

import pytest
from sqlmodel import select

from bot.messaging import inbox
from bot.playground.actions import Actions
from bot.playground.sample import EMPLOYEE
from bot.runtime.steward import Job
from bot.slack.dispatch import AT_ONCE
from models.inbox import DeferredRequest


@contextmanager
def rush(office):
    """Take up the listener, as other requests would."""
    places = office.process.dispatcher.places
    for _ in range(AT_ONCE):
        places.acquire()
    yield
    places.release(AT_ONCE)


def deferred(office):
    with office.steward.read() as tx:
        return tx.session.exec(select(DeferredRequest)).all()


def test_in_a_rush_a_click_is_stored_with_no_call_to_slack_and_counts_after_a_crash(office):
    card = office.ask(EMPLOYEE, "book Fuji tomorrow 2-3pm")
    office.clock.advance(minutes=20)
    calls = len(office.slack.calls)
    with rush(office):
        office.actions.press(EMPLOYEE, card, "decision.approve")
    assert len(office.slack.calls) == calls
    office.restart()
    assert office.runs()[0].state == "SUCCEEDED"
    assert deferred(office) == []


def test_a_later_message_does_not_overtake_a_stored_one(office):
    with rush(office):
        office.actions.say(EMPLOYEE, "book Fuji tomorrow 2-3pm")
    office.actions.say(EMPLOYEE, "cancel that")
    assert len(deferred(office)) == 2
    office.work()
    assert office.runs()[0].state == "WITHDRAWN"
    office.actions.say(EMPLOYEE, "help")
    assert deferred(office) == []


def test_no_deadline_answers_for_someone_whose_answer_is_stored(office):
    card = office.ask(EMPLOYEE, "book Fuji tomorrow 2-3pm")
    assert office.runs()[0].said_to_go_ahead
    with rush(office):
        office.actions.press(EMPLOYEE, card, "Reject")
    office.clock.now = office.runs()[0].deadline
    office.process.jobs.appendleft((Job.HANDLE_OVERDUE, ""))
    office.work()
    assert office.runs()[0].state == "REJECTED"


def test_a_command_is_answered_in_its_ack_even_in_a_rush(office):
    with rush(office):
        assert office.actions.command(EMPLOYEE, "/steward help")


def test_a_request_with_a_wrong_signature_is_never_stored(office):
    with rush(office):
        assert office.process.receive('{"type": "event_callback"}', {"x-slack-signature": "v0=0"})[0] == 401
    assert deferred(office) == []


def test_a_form_that_can_no_longer_open_says_so(office):
    card = office.ask(EMPLOYEE, "book Fuji tomorrow 2-3pm")
    with rush(office):
        office.actions.press(EMPLOYEE, card, "Edit")
    office.advance(seconds=4)
    assert "too busy to open the form" in office.ephemerals(EMPLOYEE).words


@pytest.mark.parametrize(("mended", "cards"), [(True, 1), (False, 0)])
def test_a_stored_event_that_fails_is_tried_again_as_slack_would(office, monkeypatch, mended, cards):
    monkeypatch.setattr(inbox, "receive", None)
    with rush(office):
        office.say(EMPLOYEE, "book Fuji tomorrow 2-3pm")
    if mended:
        monkeypatch.undo()
    office.advance(minutes=8, every=timedelta(minutes=1))
    assert len(office.cards()) == cards
    assert deferred(office) == []


def test_requests_from_many_threads_are_each_stored_once(office):
    requests = []
    gathering = Actions(office.slack, lambda *request: requests.append(request) or (200, ""))
    for number in range(60):
        gathering.say(EMPLOYEE, f"to-do: task {number}")
    with rush(office), ThreadPoolExecutor(20) as pool:
        assert set(pool.map(lambda request: office.process.receive(*request)[0], requests)) == {200}
    assert len({request.body for request in deferred(office)}) == len(deferred(office)) == 60
