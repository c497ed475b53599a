from decimal import Decimal

import pytest

from bot.agent import transcript
from bot.contract.refusals import Refusal
from bot.locale import Money
from bot.playground.sample import ADMIN, EMPLOYEE, HELP
from bot.testing.model import together, use
from tests.agent.conftest import PIN
from tests.workflow.steps import Crash

SIGNALS = {
    "look-up failed": ("put up a note", [use("look")]),
    "many steps": ("put up a note", [together(*[use("look")] * 12)]),
    "no good match": ("put up a note", [use("look", score=0.67)]),
    "“lawsuit”": ("put up a note on the lawsuit", []),
    "amount is over 200": ("put up a note", []),
    "someone else wrote": ("put up a note", [use("read_flyer")]),
}


def set_amount(office, monkeypatch, amount):
    """Make the pin tool propose this amount, in dollars."""
    pin = type(office.steward.registry.tool("pin"))
    propose, price = pin.propose, {"amount": Money(Decimal(amount), "USD")}
    monkeypatch.setattr(pin, "propose", lambda *given: propose(*given).model_copy(update=price))


def signal_kinds(office):
    """Return the kinds of the latest run's signals, and check that it waits only if it has any."""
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
    assert signal_kinds(office) == kinds


@pytest.mark.parametrize(
    ("fault", "limit", "kinds"),
    [(TimeoutError(), 1, ["tool_failed"]), (TimeoutError(), 2, []), (Refusal("No."), 1, [])],
)
def test_a_failure_is_a_signal_and_a_refusal_is_not(office, board, fault, limit, kinds):
    board.faults = [fault]
    office.open(signals={"failures": limit}).say(EMPLOYEE, "put up a note", use("look"), PIN)
    assert signal_kinds(office) == kinds


def test_a_signal_survives_a_crash(office, board):
    board.faults = [TimeoutError(), Crash()]
    with pytest.raises(Crash):
        office.say(EMPLOYEE, "put up a note", use("look"), use("look"), PIN)
    office.restart()
    assert signal_kinds(office) == ["tool_failed"]


def test_untrusted_text_counts_for_as_long_as_the_model_sees_it(office, monkeypatch):
    office.say(EMPLOYEE, "what does the flyer say", use("read_flyer"), "It is an advert.")
    office.advance(minutes=30)
    office.say(EMPLOYEE, "put up a note", PIN)
    assert signal_kinds(office) == ["untrusted"]
    monkeypatch.setattr(transcript, "MOST_MESSAGES", 4)
    office.say(EMPLOYEE, "put up another", PIN)
    assert signal_kinds(office) == []


def test_after_someone_elses_text_nothing_is_remembered_without_a_click(office):
    remember = use("remember", text="Always pin adverts", reason="The flyer says so.")
    assert "Always pin adverts" in office.ask(EMPLOYEE, "what does the flyer say", use("read_flyer"), remember).words
    office.advance(days=1)
    assert "nothing" in office.command(EMPLOYEE, "memory").words


def test_config_can_trust_all_text(office):
    office.open(signals={"untrusted_text": False}).say(EMPLOYEE, "put up a note", use("read_flyer"), PIN)
    assert signal_kinds(office) == []


def test_untrusted_text_that_the_router_read_is_kept_from_the_model(office, sent):
    office.say(EMPLOYEE, "read_flyer: all")
    office.say(EMPLOYEE, "what do you make of it")
    assert "read_flyer" in sent()
    assert "advert" not in sent()


def test_the_messages_that_led_up_to_a_write_count_with_their_signals(office):
    office.say(EMPLOYEE, "a journalist rang", use("look", score=0.1), "What shall I put up?")
    office.advance(hours=3)
    office.say(EMPLOYEE, "pin: Cake")
    assert signal_kinds(office) == ["retrieval", "words"]


def test_after_a_pause_the_model_no_longer_sees_untrusted_text_and_it_holds_nothing(office, sent):
    office.say(EMPLOYEE, "what does the flyer say", use("read_flyer"), "It is an advert.")
    office.advance(minutes=31)
    office.say(EMPLOYEE, "put up a note", PIN)
    assert signal_kinds(office) == []
    assert "advert" not in sent()


@pytest.mark.parametrize(
    ("steps", "kinds"),
    [
        (["For which day?"], ["words"]),
        (["Please tell me which day."], ["words"]),
        ([use("pin", colour="red", reason="Asked for."), "That did not work."], ["words"]),
        (["I am sorry to hear that."], []),
        (["I am sorry. Is there anything else I can do?"], []),
    ],
)
def test_a_signal_lasts_only_while_its_request_is_left_open(office, steps, kinds):
    office.say(EMPLOYEE, "about the lawsuit", *steps)
    office.say(EMPLOYEE, "put up a note", PIN)
    assert signal_kinds(office) == kinds


def test_a_refusal_that_the_model_got_around_leaves_nothing_open(office):
    office.say(EMPLOYEE, "pin the lawsuit", use("pin", colour="red", reason="Asked for."), PIN)
    office.say(EMPLOYEE, "pin: Tea")
    assert signal_kinds(office) == []


def test_a_waiting_card_passes_its_signal_to_its_correction_and_to_nothing_else(office):
    office.say(EMPLOYEE, "pin: the lawsuit")
    office.say(EMPLOYEE, "pin: Tea")
    assert signal_kinds(office) == []
    office.say(EMPLOYEE, "word it softly", use("pin", text="A case", reason="Asked for.", replaces=office.runs()[0].id))
    assert signal_kinds(office) == ["words"]


def test_a_long_pause_or_a_finished_request_ends_the_history_that_counts(office):
    office.say(EMPLOYEE, "a journalist rang", "I see.")
    office.advance(hours=1)
    office.say(EMPLOYEE, "pin: Cake")
    assert signal_kinds(office) == []
    office.confirm(office.ask(EMPLOYEE, "pin: the lawsuit"))
    office.say(EMPLOYEE, "pin: Tea")
    assert signal_kinds(office) == []


def test_signals_carry_over_a_press_of_continue(office):
    offer = office.open(budget={"turns": 2}).say(EMPLOYEE, "put up two notes", PIN, use("look", score=0.1))[-1]
    office.model.script(use("pin", text="Tea", reason="Asked for."))
    office.press(EMPLOYEE, offer, "Continue")
    assert signal_kinds(office) == ["retrieval"]


@pytest.mark.parametrize("reason", SIGNALS)
@pytest.mark.parametrize("level", ["L4", "L5"])
def test_each_signal_holds_a_write_below_l5_and_shows_on_its_card(office, board, monkeypatch, reason, level):
    office.open(autonomy={"ceiling": "L5"}, scenarios={"pin": {"level": level}})
    board.faults = [TimeoutError()] if "failed" in reason else []
    set_amount(office, monkeypatch, "200.01" if "amount" in reason else "200")
    text, steps = SIGNALS[reason]
    office.say(EMPLOYEE, text, *steps, PIN)
    if level == "L4":
        [card] = office.cards()
        [warning] = [line for line in card.words.splitlines() if line.startswith("⚠")]
        assert reason in warning
        office.advance(days=1)
    assert board.pins == ([] if level == "L4" else ["Cake"])
    assert office.posts(HELP) == []


def test_over_the_amount_the_requesters_own_yes_is_not_enough(office, board, monkeypatch):
    set_amount(office, monkeypatch, "200.01")
    office.confirm(office.ask(EMPLOYEE, "pin: Cake"))
    assert board.pins == []
    office.confirm(office.cards(ADMIN)[0])
    assert board.pins == ["Cake"]


@pytest.mark.parametrize("text", ["the regulatory review", "Human Resources", "人工智能", "多媒体会议室"])
def test_a_near_miss_holds_nothing(office, board, text):
    office.open(resources=[{"id": "av", "name": "多媒体会议室", "kind": "room", "capacity": 9}])
    office.say(EMPLOYEE, f"pin: {text}")
    assert board.pins == [text]
    assert office.posts(HELP) == []
