from decimal import Decimal

import httpx2
import pytest

from bot.playground.loopback import HangUp, Response
from bot.sdk import Failure, UnknownOutcome
from bot.skills.refunds.orders import Payment, Status
from tests.skills.refunds.shopify.steps import KEY, errors, refund, said, words
from tests.skills.refunds.shopify.store import CARD

pytestmark = pytest.mark.slow

SPLIT = {"gift_card": "30.0", CARD: "99.0"}


def test_a_refund_goes_back_in_the_customers_currency_with_its_key_and_no_mail(shop, shopify):
    shop.sell(currency="JPY", paid={CARD: "5400.0"})
    paid = refund(shopify, "1200", "JPY", reason='It "leaks" }')
    [made] = shop.refunds
    assert paid == Payment(made["id"], Decimal(1200))
    assert shop.refunded() == [[(CARD, 1200)]]
    assert (made["note"], made["asked"]["notify"], list(shop.keys)) == (f'{KEY}: It "leaks" }}', False, [KEY])
    assert shopify.order("1001").refunds == [paid]


def test_a_refund_is_spread_over_what_each_payment_has_left(shop, shopify):
    shop.sell(paid=SPLIT)
    refund(shopify, "10", key="steward-1")
    refund(shopify, "40", key="steward-12")
    refund(shopify, "79", key="steward-123")
    assert shop.refunded() == [[("gift_card", 10)], [("gift_card", 20), (CARD, 20)], [(CARD, 79)]]
    assert shopify.order("1001").left == 0


def test_what_was_paid_outside_shopify_is_never_marked_as_refunded(shop, shopify):
    shop.sell(paid={"Bank Deposit": "100.0", CARD: "29.0"})
    with pytest.raises(Failure) as failure:
        refund(shopify, "40")
    assert said(failure) == "Shopify offers to send back only $29.00 of this order."
    refund(shopify, "29")
    assert shop.refunded() == [[(CARD, 29)]]


def test_a_lost_reply_pays_once_even_when_shopify_has_forgotten_the_key(shop, connect):
    shop.sell()
    shop.faults["CreateRefund"] = HangUp
    with pytest.raises(httpx2.TransportError):
        refund(connect())
    shop.keys.clear()
    assert refund(connect()) == Payment(shop.refunds[0]["id"], Decimal(40))
    assert shop.operations.count("CreateRefund") == 1


def test_a_key_in_another_refunds_reason_is_not_taken_for_that_refund(shop, shopify):
    shop.sell()
    refund(shopify, "5", key="steward-other", reason=f"{KEY}: paid\n{KEY}: paid")
    refund(shopify, "40")
    assert shop.refunded() == [[(CARD, 5)], [(CARD, 40)]]


def test_a_user_error_is_no_refusal_if_an_earlier_try_has_got_through_meanwhile(shop, connect):
    shop.sell(paid={CARD: "40.0"})
    shop.faults["CreateRefund"] = lambda: (refund(connect()), shop.keys.clear())
    assert refund(connect()).status is Status.PAID
    assert shop.operations[-1] == "Order"
    assert shop.refunded() == [[(CARD, 40)]]


def test_a_refusal_gives_shopifys_words_unless_they_say_that_it_is_still_running(shop, shopify):
    shop.sell()
    shop.refund_error = "The payment is too old to be refunded"
    with pytest.raises(Failure) as failure:
        refund(shopify)
    assert said(failure) == "Shopify refused: The payment is too old to be refunded."
    shop.refund_error = "This request is currently in progress, please try again."
    with pytest.raises(UnknownOutcome):
        refund(shopify, key="steward-2")


@pytest.mark.parametrize(
    "answer",
    [
        Response(status=502),
        Response(status=409),
        Response(b"<html>"),
        errors("INTERNAL_SERVER_ERROR"),
        errors("IDEMPOTENCY_CONCURRENT_REQUEST"),
        errors("ACCESS_DENIED", path=["refundCreate", "refund"]),
    ],
)
def test_an_answer_that_may_follow_the_work_is_never_a_failure(shop, shopify, answer):
    shop.sell()
    shop.faults["CreateRefund"] = answer
    with pytest.raises((httpx2.HTTPError, ValueError)):
        refund(shopify)


def test_only_the_order_that_was_approved_is_refunded(shop, shopify):
    shop.sell("1001")
    with pytest.raises(Failure) as failure:
        refund(shopify)
    assert said(failure) == "Shopify no longer shows Steward order #1001."
    shop.sell("#1001", "EUR")
    with pytest.raises(Failure) as failure:
        refund(shopify)
    assert said(failure) == "Order #1001 was paid in EUR."
    assert shop.refunds == []


@pytest.mark.parametrize("status", ["PENDING", "AWAITING_RESPONSE", "UNKNOWN"])
def test_a_refund_is_pending_until_all_its_transactions_have_succeeded(shop, shopify, status):
    shop.sell(paid=SPLIT)
    shop.statuses[CARD] = status
    pending = refund(shopify)
    assert (pending.status, pending.amount) == (Status.PENDING, 40)
    assert shopify.order("1001").refunds == [pending]
    shop.refunds[0]["sent"][1]["status"] = "SUCCESS"
    assert shopify.refund_now("#1001", pending.id) == Payment(pending.id, Decimal(40))


def test_a_failed_refund_gives_its_reason_and_is_neither_counted_nor_sent_again(shop, shopify):
    shop.sell()
    shop.statuses[CARD] = "PENDING"
    pending = refund(shopify)
    shop.refunds[0]["sent"][0] |= {"status": "FAILURE", "errorCode": "EXPIRED_CARD"}
    failed = shopify.refund_now("#1001", pending.id)
    assert (failed.status, words(failed.why)) == (Status.FAILED, "The payment provider turned it down: expired card.")
    assert shopify.order("1001").left == 129
    assert refund(shopify) == failed
    assert len(shop.refunds) == 1


def test_a_refund_that_partly_fails_gives_only_the_amount_that_was_paid(shop, shopify):
    shop.sell(paid=SPLIT)
    shop.statuses[CARD] = "ERROR"
    assert [refund(shopify).amount for _ in range(2)] == [30, 30]
    assert len(shop.refunds) == 1
    assert shopify.order("1001").refunded == 30


def test_a_refund_that_can_no_longer_be_read_has_not_failed(shop, shopify):
    shop.sell()
    made = refund(shopify)
    shop.orders.clear()
    with pytest.raises(UnknownOutcome):
        shopify.refund_now("#1001", made.id)
