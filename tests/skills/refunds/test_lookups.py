import pytest

from bot.playground.loopback import Response
from bot.playground.sample import COLLEAGUE, EMPLOYEE
from bot.skills.refunds import mentions
from tests.skills.refunds.steps import FLASK, TEA_SET

SOFIA = "sofia.sample@example.org"


@pytest.mark.parametrize(
    "asked",
    [
        f"find orders for {SOFIA}",
        f"查询{SOFIA}的订单",
        f"{SOFIA} wants their money back",
        f"{SOFIA} would like a voucher",
    ],
)
def test_a_customers_orders_are_listed_with_no_model(office, asked):
    [answer] = office.without_model().say(EMPLOYEE, asked)
    assert f"{TEA_SET} · €64.00 · Tea set × 1" in answer.words
    assert "SO-1046 has €18.00 left" in office.press(EMPLOYEE, answer, "Show").words
    assert office.runs() == []


def test_only_those_who_may_ask_for_refunds_may_search(office):
    office.open(scenarios={"refund": {"requesters": [COLLEAGUE]}})
    assert office.say(EMPLOYEE, f"orders of {SOFIA}").words == "You may not ask for this."


def test_a_system_that_cannot_search_says_so_and_one_that_lists_everything_shows_no_other_customer(office):
    office.shop.failures["GET"] = 404
    assert "cannot search by address" in office.say(EMPLOYEE, f"orders of {SOFIA}").words
    other = {"id": FLASK, "paid": "1", "currency": "USD", "refunds": [], "credits": [], "email": "sam@example.org"}
    office.shop.failures["GET"] = Response.json({"orders": [other]})
    assert office.say(EMPLOYEE, f"orders of {SOFIA}").words == f"I found no order for {SOFIA}."


@pytest.mark.parametrize(
    ("text", "orders", "addresses"),
    [
        ("From: Jo <jo-1984@example.org>. About order #1001.", ["1001"], ["jo-1984@example.org"]),
        ("payment pi_3PqRsTuVwXyZaBcD failed", ["pi_3PqRsTuVwXyZaBcD"], []),
        ("我是o'neil@mail.example.org，訂單SO-7壞了", ["SO-7"], ["o'neil@mail.example.org"]),
    ],
)
def test_what_a_message_mentions(text, orders, addresses):
    assert (mentions.order_ids(text), mentions.addresses(text)) == (orders, addresses)
