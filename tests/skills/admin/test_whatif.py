from decimal import Decimal

import pytest

from bot.locale import Money
from bot.playground.sample import ADMIN, EMPLOYEE, LEAD, SECOND_ADMIN
from bot.skills.admin.replay import Case, Objection, Replay
from bot.skills.admin.whatif import _upper_bound
from bot.testing.model import use
from models.runs import Run
from tests.workflow.steps import ask_for, book, states


def ask_for_credit(office, order, amount):
    """Ask for a credit at L2, and return the approver's card."""
    office.confirm(office.ask(EMPLOYEE, "make it up", use("grant_credit", order_id=order, amount=amount, reason="x")))
    return office.cards(LEAD)[-1]


def test_it_counts_what_would_have_gone_alone_and_lists_what_people_objected_to(office):
    for day in (2, 3):
        card = ask_for(office, days=day)
        office.advance(minutes=10 * day)
        office.confirm(card)
    office.undo(EMPLOYEE, office.confirm(ask_for(office, days=4))[0])
    office.reject(EMPLOYEE, ask_for(office, days=5))
    office.edit(EMPLOYEE, ask_for(office, days=6), title="Better")
    office.confirm(office.ask(EMPLOYEE, "somewhere to talk about the lawsuit", book(office, days=7)))
    ask_for(office, days=8)
    before = states(office)
    [answer] = office.command(ADMIN, "whatif Booking l3")
    assert "5 of the 6 requests" in answer.words
    assert "3 of 5 (60%)" in answer.words
    assert all(f"{how}: Book Fuji" in answer.words for how in ("undone", "rejected", "edited"))
    assert "50 minutes in all. The median wait was 25 minutes." in answer.words
    assert "1 (a sensitive word)" in answer.words
    assert states(office) == before
    assert "from L2 to L3" in office.press(ADMIN, answer, "Set it to L3").words


def test_money_is_judged_as_first_asked_for_and_what_would_have_gone_counts_toward_the_caps(office):
    office.open_shop(scenarios={"credit": {"level": "L2", "daily_cap": 60}})
    office.reject(LEAD, ask_for_credit(office, "SO-1042", "40"))
    office.advance(minutes=1)
    office.edit(LEAD, ask_for_credit(office, "SO-1045", "15"), amount="5")
    office.advance(minutes=1)
    office.approve(LEAD, ask_for_credit(office, "SO-1043", "6"))
    words = office.command(ADMIN, "whatif credit L3").words
    assert "2 of the 3 requests" in words
    assert "$55.00 in all, and $55.00 in the wrong ones" in words
    assert "(at first $15.00)" in words
    assert "1 (the daily cap)" in words


def test_a_private_request_stays_private(office):
    office.undo(EMPLOYEE, office.say(EMPLOYEE, "to-do: see the doctor")[0])
    words = office.command(ADMIN, "whatif todo L4").words
    assert "undone: A private request" in words
    assert "doctor" not in words


def test_so_does_its_amount(office):
    office.open(requests={"advance": {"fields": {"cost": "money"}, "fulfil": "facilities"}})
    office.edit(EMPLOYEE, office.ask(EMPLOYEE, "I am short", use("request_advance", cost="150")), cost="100")
    words = office.command(ADMIN, "whatif advance L3").words
    assert "edited: A private request" in words
    assert "at first" not in words


def test_large_numbers_in_one_currency_do_not_push_the_others_off_the_list():
    amounts = [Money(Decimal(n), code) for n, code in [(900, "TWD"), (800, "TWD"), (50, "USD"), (400, "USD")]]
    played = Replay([], [Case(Run(), amount, Objection.REJECTED) for amount in amounts])
    assert [case.amount.amount for case in played.wrong] == [900, 400, 800, 50]


@pytest.mark.parametrize(
    ("user", "words", "answer"),
    [
        (ADMIN, "booking L3", "nothing to replay"),
        (ADMIN, "booking", "Name a scenario and a level"),
        (ADMIN, "todo-delete L3", "never passes L2"),
        (EMPLOYEE, "booking L3", "admins"),
    ],
)
def test_what_cannot_be_replayed_is_explained(office, user, words, answer):
    assert answer in office.command(user, f"whatif {words}").words


def test_the_promotion_card_carries_the_same_evidence_and_keeps_it_while_nothing_goes_wrong(office):
    promotion = {"min_cases": 2, "max_error_rate": 0.9, "effects": ["reversible"]}
    office.open(autonomy={"promotion": promotion}).confirm(ask_for(office, days=2))
    office.reject(EMPLOYEE, ask_for(office, days=3))
    office.command(ADMIN, "level booking L3")
    [card] = office.cards(SECOND_ADMIN)
    office.confirm(ask_for(office, days=4))
    office.advance(minutes=2)
    assert "2 of the 2 requests" in card.words
    assert "rejected: Book Fuji" in card.words
    office.approve(SECOND_ADMIN, card)
    assert "L3" in office.command(ADMIN, "level booking").words


@pytest.mark.parametrize(("wrong", "whole", "bound"), [(0, 100, 0.0263), (10, 100, 0.1604), (5, 5, 1)])
def test_the_bound_is_wilsons(wrong, whole, bound):
    assert _upper_bound(wrong, whole) == pytest.approx(bound, abs=0.0001)
