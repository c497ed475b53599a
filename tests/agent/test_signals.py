import pytest

from bot.agent import transcript
from bot.contract.refusals import Refusal
from bot.playground.sample import EMPLOYEE
from bot.testing.model import together, use

PIN = use("pin", text="Cake", reason="Asked for.")


def held_by(office):
    run = office.runs()[-1]
    assert run.state == ("AWAIT_CONFIRMATION" if run.signals else "SUCCEEDED")
    return [signal["kind"] for signal in run.signals]


@pytest.mark.parametrize(
    ("before", "kinds"),
    [
        (together(*[use("look")] * 11), []),
        (together(*[use("look")] * 12), ["steps"]),
        (use("look", score=0.5), ["retrieval"]),
        (together(use("look", score=0.9), use("look", score=0.1)), []),
        (use("look", colour="red"), []),
        (use("read_flyer"), ["untrusted"]),
    ],
)
def test_a_signal_earlier_in_the_request_holds_a_write(office, before, kinds):
    office.say(EMPLOYEE, "put up a note", before, PIN)
    assert held_by(office) == kinds


@pytest.mark.parametrize(
    ("fault", "limit", "kinds"),
    [(TimeoutError(), 1, ["tool_failed"]), (TimeoutError(), 2, []), (Refusal("No."), 1, [])],
)
def test_a_failure_is_a_signal_and_a_refusal_is_not(office, board, fault, limit, kinds):
    board.faults = [fault]
    office.open(signals={"failures": limit}).say(EMPLOYEE, "put up a note", use("look"), PIN)
    assert held_by(office) == kinds


def test_a_signal_survives_a_crash(office, board):
    board.faults = [TimeoutError(), board.killed()]
    with pytest.raises(board.killed):
        office.say(EMPLOYEE, "put up a note", use("look"), use("look"), PIN)
    office.restart()
    assert held_by(office) == ["tool_failed"]


def test_untrusted_text_counts_for_as_long_as_the_model_sees_it(office, monkeypatch):
    office.say(EMPLOYEE, "what does the flyer say", use("read_flyer"), "It is an advert.")
    office.advance(days=2)
    office.say(EMPLOYEE, "put up a note", PIN)
    assert held_by(office) == ["untrusted"]
    monkeypatch.setattr(transcript, "MOST_MESSAGES", 4)
    office.say(EMPLOYEE, "put up another", PIN)
    assert held_by(office) == []


def test_config_can_trust_all_text(office):
    office.open(signals={"untrusted_text": False}).say(EMPLOYEE, "put up a note", use("read_flyer"), PIN)
    assert held_by(office) == []


def test_untrusted_text_that_the_router_read_is_kept_from_the_model(office, sent):
    office.say(EMPLOYEE, "read_flyer: all")
    office.say(EMPLOYEE, "what do you make of it")
    assert "read_flyer" in sent()
    assert "advert" not in sent()


def test_the_messages_that_led_up_to_a_write_count_with_their_signals(office):
    office.say(EMPLOYEE, "a journalist rang", use("look", score=0.1), "What shall I put up?")
    office.advance(hours=3)
    office.say(EMPLOYEE, "pin: Cake")
    assert held_by(office) == ["retrieval", "words"]


def test_a_message_that_the_router_answered_counts_too(office):
    office.say(EMPLOYEE, "look: the lawsuit")
    office.say(EMPLOYEE, "put up a note", PIN)
    assert held_by(office) == ["words"]


def test_a_long_pause_or_a_finished_request_closes_the_matter(office):
    office.say(EMPLOYEE, "a journalist rang", "I see.")
    office.advance(hours=1)
    office.say(EMPLOYEE, "pin: Cake")
    assert held_by(office) == []
    office.confirm(office.ask(EMPLOYEE, "pin: the lawsuit"))
    office.say(EMPLOYEE, "pin: Tea")
    assert held_by(office) == []


def test_signals_carry_over_a_press_of_continue(office):
    offer = office.open(budget={"turns": 2}).say(EMPLOYEE, "put up two notes", PIN, use("look", score=0.1))[-1]
    office.model.script(use("pin", text="Tea", reason="Asked for."))
    office.press(EMPLOYEE, offer, "Continue")
    assert held_by(office) == ["retrieval"]
