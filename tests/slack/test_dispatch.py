import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta

import pytest
from sqlmodel import select

from bot.messaging import inbox
from bot.playground.actions import Actions
from bot.playground.sample import APPROVER, EMPLOYEE, GENERAL, LEAD
from bot.runtime.steward import Job
from bot.slack import home
from bot.slack.dispatch import AT_ONCE
from bot.slack.listeners import interaction
from bot.workflow import erasure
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


@pytest.mark.parametrize("way", ["word", "button"])
@pytest.mark.parametrize("tool", ["room", "refund"])
def test_no_commit_goes_ahead_of_a_stored_taking_back(office, way, tool):
    request = {"room": "book the Boardroom tomorrow 2-3pm", "refund": "refund order SO-1042"}[tool]
    office.confirm(own := office.open_shop().ask(EMPLOYEE, request))
    office.clock.advance(seconds=5)
    office.actions.press(APPROVER if tool == "room" else LEAD, office.cards()[0], "decision.approve")
    with rush(office):
        office.actions.say(EMPLOYEE, "cancel that") if way == "word" else office.actions.press(
            EMPLOYEE, own, "Withdraw"
        )
    office.advance(seconds=10)
    assert office.runs()[0].state == "WITHDRAWN"


def test_a_taking_back_that_awaits_a_second_try_still_stops_a_deadline(office, monkeypatch):
    office.ask(EMPLOYEE, "book Fuji tomorrow 2-3pm")
    office.clock.now = office.runs()[0].deadline - timedelta(seconds=1)
    with rush(office), monkeypatch.context() as patch:
        patch.setattr(inbox, "receive", None)
        office.say(EMPLOYEE, "cancel that")
    office.advance(seconds=10, every=timedelta(seconds=1))
    assert office.bookings() == []


def test_work_that_waited_for_stored_requests_needs_no_sweep(office):
    card = office.ask(EMPLOYEE, "book Fuji tomorrow 2-3pm")
    with office.paused():
        office.say(EMPLOYEE, "to-do: water the plants")
        office.actions.press(EMPLOYEE, card, "decision.approve")
        with rush(office):
            office.actions.open_home(EMPLOYEE)
    assert [run.state for run in office.runs()] == ["SUCCEEDED", "SUCCEEDED"]


def test_stored_requests_of_different_people_do_not_wait_for_one_another(office, monkeypatch):
    both = threading.Barrier(2, timeout=10)
    monkeypatch.setattr(home, "publish", lambda *_: both.wait())
    monkeypatch.setattr(interaction, "ACK_WAIT_SECONDS", 20)
    with rush(office):
        for person in (EMPLOYEE, APPROVER):
            office.actions.open_home(person)
    office.work()
    assert not both.broken


def test_erasing_a_person_erases_their_stored_requests(office):
    with rush(office):
        office.actions.say(EMPLOYEE, "to-do: my secret")
    with office.steward.write() as tx:
        assert erasure.erase(tx, EMPLOYEE, "steward")["messages"] == 1
    assert deferred(office) == []


def test_talk_in_a_channel_that_is_not_for_steward_is_never_stored(office):
    with rush(office):
        office.actions.say(EMPLOYEE, "Lunch, anyone?", GENERAL)
    assert deferred(office) == []


def test_a_stored_confirmation_counts_from_its_press_so_that_a_later_word_takes_it_back(office):
    card = office.ask(EMPLOYEE, "book the Boardroom tomorrow 2-3pm")
    with rush(office):
        office.actions.press(EMPLOYEE, card, "decision.approve")
        office.clock.advance(seconds=1)
        office.actions.say(EMPLOYEE, "cancel that")
    office.advance(seconds=5)
    assert office.runs()[0].state == "WITHDRAWN"
