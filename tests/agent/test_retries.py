import threading
from datetime import timedelta

import pytest

from bot.agent import loop, retries
from bot.playground.actions import Actions
from bot.playground.sample import ADMIN, EMPLOYEE
from bot.testing.model import failure, hang_up, html_page, together, use
from models.conversations import Exchange
from tests.agent.conftest import PIN
from tests.workflow.steps import Crash


@pytest.mark.parametrize("outage", [failure(529), failure(429), hang_up(), html_page()])
def test_in_an_outage_the_person_is_told_once_and_the_message_is_kept(office, outage):
    office.say(EMPLOYEE, "how is the sky", *[outage] * (retries.MOST_ATTEMPTS + 1), "Sunny.")
    office.advance(minutes=2, every=timedelta(seconds=15))
    told, answer = office.posts(EMPLOYEE)
    assert "kept your message" in told.words
    assert "Sunny." in answer.words


def test_retry_after_is_obeyed(office):
    office.say(EMPLOYEE, "how is the sky", failure(429, retry_after=40), "Sunny.")
    office.advance(seconds=39)
    assert len(office.model.requests) == 1
    office.advance(seconds=1)
    assert "Sunny." in office.posts(EMPLOYEE).words


def test_an_outage_in_mid_request_repeats_no_call(office, board):
    office.say(EMPLOYEE, "put up a note", together(use("look"), PIN), failure(), "It is up.")
    office.advance(seconds=2)
    assert board.looks == 1
    assert board.pins == ["Cake"]
    assert "It is up." in office.posts(EMPLOYEE).words


def test_in_an_outage_the_router_goes_on_and_the_models_messages_keep_their_order(office, board, sent):
    office.say(EMPLOYEE, "first thing", failure(), "First.", "Second.")
    assert "kept your message" in office.say(EMPLOYEE, "second thing").words
    office.say(EMPLOYEE, "pin: Cake")
    assert board.pins == ["Cake"]
    office.advance(seconds=2)
    assert [post.words for post in office.posts(EMPLOYEE)[-2:]] == ["First.", "Second."]
    assert sent().index("first thing") < sent().index("Cake") < sent().index("second thing")


def test_a_model_that_hangs_holds_up_no_ordinary_request(office, board, monkeypatch):
    monkeypatch.setattr(loop, "LOOK_UP_EVERY_SECONDS", 0.01)
    monkeypatch.setattr(loop, "SLOW_AFTER_SECONDS", 0)
    pinned = threading.Event()
    tool = office.steward.registry.tools["pin"]
    commit = tool.commit
    monkeypatch.setattr(tool, "commit", lambda *given: (commit(*given), pinned.set())[0])
    with office.paused():
        office.say(EMPLOYEE, "first thing", lambda _: f"One, and the note is up: {pinned.wait(10)}.", "Second.")
        office.say(EMPLOYEE, "second thing")
        office.say(EMPLOYEE, "pin: Cake")
    words = office.posts(EMPLOYEE).words
    assert words.index("slow or down") < words.index("the note is up: True") < words.index("Second.")
    assert board.pins == ["Cake"]


def test_after_a_long_outage_the_message_is_given_up_and_the_person_is_told(office, sent):
    office.model.otherwise = failure()
    office.say(EMPLOYEE, "how is the sky")
    office.advance(hours=3, every=timedelta(hours=1))
    assert "given up" in office.posts(EMPLOYEE)[-1].words
    assert len(office.model.requests) == 3
    assert "Here." in office.say(EMPLOYEE, "still with me", "Here.").words
    assert "broken off" in sent(-1)


@pytest.mark.parametrize("status", [400, 401, 404])
def test_a_request_that_is_turned_down_is_not_tried_again(office, status):
    assert str(status) in office.say(EMPLOYEE, "how is the sky", failure(status)).words
    office.advance(minutes=5)
    assert len(office.model.requests) == 1
    assert "Here." in office.say(EMPLOYEE, "still with me", "Here.").words


def test_a_crash_between_a_call_and_its_result_repeats_no_write(office, board):
    board.faults = [Crash()]
    with pytest.raises(Crash):
        office.say(EMPLOYEE, "put up a note", together(PIN, use("look")), "It is up.")
    office.restart()
    assert board.pins == ["Cake"]
    assert len(office.runs()) == 1
    assert len(office.model.requests) == 2
    assert "It is up." in office.posts(EMPLOYEE).words


@pytest.mark.parametrize("looks", [1, 2, 3, 4])
def test_a_crash_repeats_at_most_one_model_call(office, board, looks):
    def look_so_often(request):
        done = sum(message["role"] == "assistant" for message in request["messages"])
        if done == looks - 1 and len(office.model.requests) == looks:
            board.faults = [Crash()]
        return use("look") if done < looks else "Seen."

    office.model.otherwise = look_so_often
    with pytest.raises(Crash):
        office.say(EMPLOYEE, "look around")
    office.restart()
    assert "Seen." in office.posts(EMPLOYEE).words
    assert len(office.model.requests) - (looks + 1) <= 1


def test_a_message_that_keeps_crashing_the_worker_is_set_aside(office, board):
    board.faults = [Crash()] * 99
    office.model.otherwise = use("look")
    with pytest.raises(Crash):
        office.say(EMPLOYEE, "look around")
    for _ in range(retries.MOST_ATTEMPTS - 1):
        with pytest.raises(Crash):
            office.sweep()
    office.sweep()
    assert "set it aside" in office.posts(EMPLOYEE).words
    assert "Here." in office.say(EMPLOYEE, "still with me", "Here.").words


def test_a_message_that_keeps_raising_holds_up_the_next_only_briefly_and_is_reported_without_its_text(office):
    office.say(EMPLOYEE, "explode: my secret")
    office.say(EMPLOYEE, "still with me", "Here.")
    office.advance(seconds=6, every=timedelta(seconds=1))
    first, second = office.posts(EMPLOYEE)
    assert "set it aside" in first.words
    assert second.words == "Here."
    [report] = office.posts(ADMIN)
    assert "secret" not in report.words


def test_a_message_waits_while_the_directory_is_down(office, board):
    office.slack.break_down("users.info", times=99)
    office.say(EMPLOYEE, "pin: Cake")
    assert board.pins == []
    office.slack.recover()
    office.advance(seconds=2)
    assert board.pins == ["Cake"]


def test_messages_keep_their_order_through_an_outage_of_the_directory(office, board):
    office.slack.break_down("users.info", times=99)
    office.say(EMPLOYEE, "pin: First")
    office.advance(seconds=20, every=timedelta(seconds=1))
    office.say(EMPLOYEE, "pin: Second")
    office.slack.recover()
    office.say(EMPLOYEE, "pin: Third")
    office.advance(minutes=1, every=timedelta(seconds=1))
    assert board.pins == ["First", "Second", "Third"]


def test_a_later_message_does_not_reach_the_model_before_one_that_waits_for_a_second_try(office, monkeypatch):
    office.model.otherwise = lambda body: "You said " + body["messages"][-1]["content"][-1]["text"]
    with monkeypatch.context() as patch:
        patch.setattr("bot.agent.loop.instructions_for", None)  # so that it fails before it has the transcript
        office.say(EMPLOYEE, "apples")
    with office.steward.write() as tx:
        tx.session.merge(Exchange(item_id=1, conversation_id=EMPLOYEE, at=tx.now, for_model=True))
    office.say(EMPLOYEE, "pears")
    office.advance(seconds=1)
    assert [post.words for post in office.posts(EMPLOYEE)] == ["You said apples", "You said pears"]


def test_messages_that_slack_delivers_out_of_order_are_answered_as_they_were_sent(office, board):
    requests = []
    held_back = Actions(office.slack, lambda *request: requests.append(request) or (200, ""))
    for word in ("First", "Second"):
        held_back.say(EMPLOYEE, f"pin: {word}")
    for request in reversed(requests):
        office.process.receive(*request)
    office.work()
    assert board.pins == ["First", "Second"]
