from decimal import Decimal

import httpx2
import pytest

from bot.playground.loopback import HangUp, Response
from bot.sdk import Failure, Money, Throttled
from tests.skills.refunds.shopify.steps import KEY, errors, said

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def order(shop):
    return shop.sell("#1001", "EUR")


def credit(shopify, amount="10"):
    return shopify.credit("#1001", Money(Decimal(amount), "EUR"), KEY, "It came late.")


def undo(shopify, given):
    shopify.revoke_credit("#1001", given.id, f"{KEY}-undo")


def test_a_credit_goes_to_the_orders_customer_and_can_be_taken_back(shop, shopify):
    given = credit(shopify, "12.50")
    assert (list(shop.accounts), shop.balance()) == ([("gid://shopify/Customer/7", "EUR")], Decimal("12.50"))
    shop.orders.clear()  # as after 60 days
    undo(shopify, given)
    assert shop.balance() == 0


def test_a_refused_credit_says_why(shop, shopify, order):
    with pytest.raises(Failure) as failure:
        credit(shopify, "10001")
    assert "credit limit" in said(failure)
    order["customer"] = None
    with pytest.raises(Failure) as failure:
        credit(shopify)
    assert "no customer" in said(failure)


@pytest.mark.parametrize("fault", [HangUp, Response(status=503)])
@pytest.mark.parametrize("operation", ["SignIn", "Search"])
def test_whatever_goes_wrong_before_a_credit_is_sent_is_a_failure(shop, shopify, operation, fault):
    shop.faults[operation] = fault
    with pytest.raises(Failure):
        credit(shopify)
    assert "CreateCredit" not in shop.operations


def test_a_credit_that_cannot_be_sent_after_the_look_up_is_a_failure(shop, shopify):
    def expire_token():
        shop.tokens.clear()
        shop.faults["SignIn"] = HangUp

    shop.faults["CreateCredit"] = expire_token
    with pytest.raises(Failure):
        credit(shopify)
    shop.faults["Search"] = shop.server.close
    with pytest.raises(Failure) as failure:
        credit(shopify)
    assert isinstance(failure.value.__cause__.__cause__, httpx2.ConnectError)
    assert shop.balance() == 0


def test_a_credit_whose_reply_is_lost_is_unknown_and_was_sent_once(shop, shopify):
    shop.faults["CreateCredit"] = HangUp
    with pytest.raises(httpx2.TransportError):
        credit(shopify)
    assert shop.balance() == 10


def test_a_credit_that_was_spent_is_not_taken_from_the_customers_other_credit(shop, shopify):
    given = credit(shopify)
    credit(shopify, "50")
    shop.spend("0.01")
    with pytest.raises(Failure) as failure:
        undo(shopify, given)
    assert "has been spent" in said(failure)
    assert shop.balance() == Decimal("59.99")


def test_an_undo_whose_reply_was_lost_debits_once_though_the_debit_came_from_an_older_credit(shop, connect):
    credit(connect(), "50")
    given = credit(connect())
    shop.faults["CreateDebit"] = HangUp
    with pytest.raises(httpx2.TransportError):
        undo(connect(), given)
    undo(connect(), given)
    assert shop.balance() == 50


def test_an_undo_is_refused_where_an_earlier_debit_may_have_been_for_another_credit(shop, shopify):
    first, second = credit(shopify), credit(shopify)
    undo(shopify, first)
    with pytest.raises(Failure) as failure:
        undo(shopify, second)
    assert "cannot tell" in said(failure)
    assert shop.balance() == 10


def test_a_debit_from_before_the_credit_does_not_hinder_its_undo(shop, shopify):
    for _ in range(2):
        undo(shopify, credit(shopify))
    assert (shop.balance(), shop.operations.count("CreateDebit")) == (0, 2)


def test_a_throttled_debit_may_be_sent_again_and_one_with_no_answer_is_unknown(shop, shopify):
    given = credit(shopify)
    shop.faults["CreateDebit"] = errors("THROTTLED")
    with pytest.raises(Throttled):
        undo(shopify, given)
    shop.faults["CreateDebit"] = Response(status=504)
    with pytest.raises(httpx2.HTTPStatusError):
        undo(shopify, given)
    assert shop.operations.count("CreateDebit") == 2
