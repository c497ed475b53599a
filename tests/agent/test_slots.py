"""A model that hangs holds up only what needs the model."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from bot.agent import loop, router
from bot.playground.sample import APPROVER, COLLEAGUE, EMPLOYEE
from bot.testing import use
from tests.workflow.steps import Crash


@contextmanager
def model_hanging(office, user):
    """Have a thread take a message from this person, and wait for the model until the block ends."""
    is_called, may_answer, waits = threading.Event(), threading.Event(), []

    def hang(request):
        is_called.set()
        waits.append(may_answer.wait(30))
        return "At last."

    with office.paused():
        office.say(user, "ponder the sphinx", hang)
        job = office.process.jobs.pop()  # the newest, since a crash leaves others
    with ThreadPoolExecutor(1) as pool:
        thread = pool.submit(office.process.services.perform, *job)
        assert is_called.wait(30)
        try:
            yield
        finally:
            may_answer.set()
        thread.result()
    assert waits == [True]
    office.work()


@pytest.fixture
def office(office, monkeypatch):
    monkeypatch.setattr(office.process.services.slots, "size", 1)
    return office


def asked(office):
    return [request["messages"][-1]["content"][-1]["text"] for request in office.model.requests]


def test_with_no_slot_free_a_message_holds_no_thread_and_the_router_still_answers(office):
    with model_hanging(office, COLLEAGUE):
        office.say(EMPLOYEE, "how is the sky")
        assert "Here is the board." in office.say(EMPLOYEE, "look: up").words
        assert asked(office) == ["ponder the sphinx"]
    assert asked(office) == ["ponder the sphinx", "how is the sky"]


def test_those_who_waited_reach_the_model_in_order_and_lose_no_attempt(office):
    with model_hanging(office, COLLEAGUE):
        office.say(EMPLOYEE, "first")
        office.say(APPROVER, "third")
        office.say(EMPLOYEE, "second")
        for _ in range(6):
            office.sweep()
    assert asked(office)[1:] == ["first", "second", "third"]


def test_a_worker_that_crashes_frees_its_slot(office, board):
    board.faults = [Crash()]
    with pytest.raises(Crash):
        office.say(EMPLOYEE, "look around", use("look"))
    with model_hanging(office, COLLEAGUE):
        assert asked(office)[-1] == "ponder the sphinx"


def test_a_persons_own_slow_request_does_not_hold_up_their_next(office, board, monkeypatch):
    monkeypatch.setattr(loop, "LOOK_UP_EVERY_SECONDS", 0.01)
    has_looked, call = threading.Event(), router.call

    def call_and_signal(*given):
        call(*given)
        has_looked.set()

    monkeypatch.setattr(router, "call", call_and_signal)
    with model_hanging(office, EMPLOYEE):
        office.say(EMPLOYEE, "look: up")
        assert has_looked.wait(30)
    assert board.looks == 1
