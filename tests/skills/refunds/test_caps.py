from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from bot.contract.notices import Call
from bot.messaging.outbox import Address
from bot.playground.sample import EMPLOYEE, LEAD
from bot.playground.shop import Order
from bot.runtime import people
from bot.workflow import commit, requests
from tests.skills.refunds.steps import DESK, FLASK, LAMPS, TEA_SET, await_approval, credit
from tests.workflow.steps import states


def race(office, orders, amount):
    """Get a credit approved on each order, and then commit them all at the same moment, a thread for each."""
    steward, start = office.steward, Barrier(len(orders))
    with steward.read() as tx:
        actor = people.actor(tx, EMPLOYEE)

    def ask(number, order):
        call = Call("grant_credit", {"order_id": order, "amount": amount})
        run = requests.request(steward, actor, call, requests.Origin(f"race:{number}", Address(EMPLOYEE)))
        start.wait(30)
        commit.execute(steward, run.id)
        return run.state

    with ThreadPoolExecutor(len(orders)) as pool:
        assert set(pool.map(ask, range(len(orders)), orders)) == {"APPROVED"}
    office.work()


def test_the_loss_cap_cannot_be_passed_in_pieces_or_by_another_spelling(office):
    credit(office, 30)
    credit(office, 20, "so-1042")
    credit(office, "0.01", "So-1042")
    assert office.shop.credits == [30, 20]
    assert states(office) == ["SUCCEEDED", "SUCCEEDED", "AWAIT_CONFIRMATION"]
    assert {run.subject for run in office.runs()} == {FLASK}


def test_the_loss_cap_counts_refunds_whoever_made_them(office):
    office.approve(LEAD, await_approval(office, 20, LAMPS))  # beside 15 from the shop itself
    credit(office, 16, LAMPS)
    assert office.shop.credits == []
    credit(office, 15, LAMPS)
    assert office.shop.credits == [15]


def test_the_loss_cap_counts_what_the_shop_does_not_show_yet(office):
    credit(office, 30)
    office.shop.payments.clear()
    credit(office, 30)
    assert states(office) == ["SUCCEEDED", "AWAIT_CONFIRMATION"]


def test_the_loss_cap_holds_under_concurrent_requests(office):
    race(office, [FLASK] * 6, "20")
    assert office.shop.credits == [20, 20]
    assert len(office.cards(EMPLOYEE)) == 4


def test_the_daily_cap_holds_under_concurrent_requests(office):
    office.open(scenarios={"credit": {"daily_cap": 100}})
    orders = [f"X-{number}" for number in range(6)]
    for order in orders:
        office.shop.add(Order(order, "Mug", "80.00"))
    race(office, orders, "30")
    assert office.shop.credits == [30, 30, 30]
    assert len(office.cards(EMPLOYEE)) == 3


def test_the_daily_cap_starts_afresh_at_the_offices_midnight(office):
    office.open(scenarios={"credit": {"daily_cap": 40}})
    credit(office, 30)
    office.advance(hours=14, minutes=59)
    credit(office, 20, DESK)
    assert office.shop.credits == [30]
    office.advance(minutes=2)
    credit(office, 25, DESK)
    assert office.shop.credits == [30, 25]


def test_another_currency_always_asks_and_leaves_the_daily_cap_alone(office):
    office.open(scenarios={"credit": {"daily_cap": 40}})
    office.confirm(office.ask(EMPLOYEE, f"give order {TEA_SET} a credit of 30"))
    assert office.shop.credits == []
    office.approve(LEAD, *office.cards(LEAD))
    credit(office, 35)
    assert office.shop.credits == [30, 35]


def test_an_edit_from_40_to_400_is_judged_afresh(office):
    office.command(EMPLOYEE, "mode strict")
    office.edit(EMPLOYEE, office.ask(EMPLOYEE, f"give order {DESK} a credit of 40"), amount="400")
    assert office.shop.credits == []
    [card] = office.cards(LEAD)
    assert "$400.00" in card.words
    office.approve(LEAD, card)
    assert office.shop.credits == [400]


@pytest.mark.parametrize(("amount", "state"), [("114", "AWAIT_CONFIRMATION"), ("114.01", None)])
def test_credits_together_stay_within_what_was_paid(office, amount, state):
    credit(office, 15)
    credit(office, amount)
    assert states(office)[1:] == ([state] if state else [])
