from decimal import Decimal

import pytest

from bot.locale import Money
from bot.playground.sample import ADMIN, EMPLOYEE, HELP
from bot.testing.model import together, use

PIN = use("pin", text="Cake", reason="Asked for.")
SIGNALS = {
    "look-up failed": ("put up a note", [use("look")]),
    "many steps": ("put up a note", [together(*[use("look")] * 12)]),
    "no good match": ("put up a note", [use("look", score=0.67)]),
    "“lawsuit”": ("put up a note on the lawsuit", []),
    "amount is over 200": ("put up a note", []),
    "someone else wrote": ("put up a note", [use("read_flyer")]),
}


def charge(office, monkeypatch, amount):
    pin = type(office.steward.registry.tool("pin"))
    propose, price = pin.propose, {"amount": Money(Decimal(amount), "USD")}
    monkeypatch.setattr(pin, "propose", lambda *given: propose(*given).model_copy(update=price))


@pytest.mark.parametrize("reason", SIGNALS)
@pytest.mark.parametrize("level", ["L4", "L5"])
def test_each_signal_holds_a_write_below_l5_and_shows_on_its_card(office, board, monkeypatch, reason, level):
    office.open(autonomy={"ceiling": "L5"}, scenarios={"pin": {"level": level}})
    board.faults = [TimeoutError()] if "failed" in reason else []
    charge(office, monkeypatch, "200.01" if "amount" in reason else "200")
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
    charge(office, monkeypatch, "200.01")
    office.confirm(office.ask(EMPLOYEE, "pin: Cake"))
    assert board.pins == []
    office.confirm(office.cards(ADMIN)[0])
    assert board.pins == ["Cake"]


@pytest.mark.parametrize("text", ["the regulatory review", "Human Resources", "人工智能", "多媒体会议室"])
def test_a_near_miss_holds_nothing(office, board, text):
    office.open(resources=[{"id": "av", "name": "多媒体会议室", "kind": "room", "capacity": 9}])
    office.say(EMPLOYEE, f"pin: {text}")
    assert (board.pins, office.posts(HELP)) == ([text], [])
