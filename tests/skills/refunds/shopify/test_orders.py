from datetime import UTC, datetime
from decimal import Decimal

import pytest

from bot.sdk import Refusal
from bot.skills.refunds.orders import Order
from tests.skills.refunds.shopify.steps import said
from tests.skills.refunds.shopify.store import BUYER, CARD

pytestmark = pytest.mark.slow


def test_an_order_is_read_in_one_request_and_in_the_customers_currency(shop, shopify):
    shop.sell("#1001", "EUR")
    assert shopify.order("1001") == Order(
        id="#1001",
        paid=Decimal(129),
        currency="EUR",
        refunds=[],
        customer="Mia Berg",
        email=BUYER,
        item="Flask",
        quantity=2,
        status="paid, fulfilled",
        placed_at=datetime(2026, 10, 1, tzinfo=UTC),
    )
    assert shop.operations == ["SignIn", "Search"]


def test_every_name_of_an_order_gives_the_same_id(shop, shopify):
    shop.prefix, shop.suffix = "EN", "-A"
    order = shop.sell("EN1001-A")
    names = ["1001", "#1001", " en1001 ", "1001-a", "#EN1001-A", order["legacyResourceId"], order["id"]]
    assert {shopify.order(name).id for name in names} == {"EN1001-A"}
    shop.operations.clear()
    shopify.order("1001")
    assert shop.operations == ["Search"]


def test_a_name_that_is_only_like_an_orders_finds_nothing(shop, shopify):
    shop.sell("#1001")
    for number in range(10010, 10022):
        shop.sell(f"#{number}")
    assert [shopify.order(name) for name in ("100", "#1001-", "#", "9" * 13, "9" * 30)] == [None] * 5
    assert shopify.order("1001").id == "#1001"


def test_what_is_typed_stays_one_phrase_of_the_search(shop, shopify):
    shop.sell()
    for text in ('x" OR name:"#1001', "x\\", "*", "(a) -b:c"):
        assert shopify.order(text) is None
        assert shop.searches[-1] == [("name", f"#{text}"), ("name", text)]
        assert shopify.orders_of(text) == []
        assert shop.searches[-1] == [("email", text)]


def test_orders_that_share_a_name_are_told_apart_by_their_ids(shop, shopify):
    first, second = (shop.sell("#1001")["legacyResourceId"] for _ in range(2))
    with pytest.raises(Refusal) as refusal:
        shopify.order("#1001")
    assert said(refusal) == f"Several orders are named #1001. Please give me the id of one: {first} and {second}."
    assert shopify.order(second).id == second
    assert [order.id for order in shopify.orders_of(BUYER)] == [second, first]


def test_a_customers_newest_orders_are_found_and_nobody_elses(shop, shopify):
    for number in range(1001, 1013):
        shop.sell(f"#{number}")
    assert [order.id for order in shopify.orders_of(BUYER.upper())] == [f"#{n}" for n in range(1012, 1002, -1)]
    shop.sell("#2000", email=f"{BUYER}.uk")
    assert shopify.orders_of(BUYER)[0].id == "#1012"


def test_an_order_of_several_items_lists_the_first_few(shop, shopify):
    shop.sell(items=[("Flask", 2), ("Lamp", 1), ("Mug", 4), ("Tray", 1)])
    assert shopify.order("1001").goods == "Flask × 2, Lamp × 1, Mug × 4, …"


def test_hundredths_can_be_given_back_where_they_were_paid(shop, shopify):
    shop.sell("#1", "HUF", paid={CARD: "4990.5"})
    shop.sell("#2", "JPY", paid={CARD: "5400.0"})
    assert shopify.order("1").left % shopify.order("1").unit == 0
    assert shopify.order("2").unit == 1


@pytest.mark.parametrize(
    ("fields", "no_refund", "no_credit"),
    [
        ({"disputes": [{"status": "NEEDS_RESPONSE"}]}, "disputed", "disputed"),
        ({"disputes": [{"status": "WON"}]}, None, None),
        ({"paid": {"Bank Deposit": "129.0"}}, "paid outside Shopify", None),
        ({"refundable": False}, "cannot refund", None),
        ({"customer": None}, None, "no customer"),
        ({"test": True}, None, "could be spent on real ones"),
    ],
)
def test_an_order_says_what_cannot_be_given_back(shop, shopify, fields, no_refund, no_credit):
    shop.sell(**fields)
    order = shopify.order("1001")
    for why, expected in ((order.no_refund, no_refund), (order.no_credit, no_credit)):
        assert expected in why.template if expected else why is None


def test_a_test_order_and_any_order_of_a_development_store_are_marked(shop, shopify):
    shop.sell("#1001")
    shop.sell("#1002", test=True)
    assert [shopify.order(name).is_test for name in ("1001", "1002")] == [False, True]
    shop.is_development = True
    assert shopify.order("1001").is_test
    assert shopify.order("1002").no_credit is None


def test_an_order_is_still_read_where_the_customers_name_and_address_are_withheld(shop, shopify):
    shop.sell()
    shop.shows_customers = False
    order = shopify.order("1001")
    assert (order.paid, order.customer, order.email, order.no_credit) == (129, None, None, None)
    with pytest.raises(Refusal) as refusal:
        shopify.orders_of(BUYER)
    assert "does not show Steward customers' addresses" in said(refusal)
