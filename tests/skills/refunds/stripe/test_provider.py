from contextlib import closing
from datetime import timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import httpx2
import pytest

from bot.locale.reader import Reader
from bot.playground.loopback import Response
from bot.sdk import Failure, Money, Throttled
from bot.skills.refunds.orders import Status
from bot.skills.refunds.providers.base import MOST_FOUND
from bot.skills.refunds.providers.stripe.client import API_VERSION
from bot.skills.refunds.providers.stripe.provider import Stripe
from bot.skills.refunds.settings import OrderSystemSettings
from bot.testing.clock import Clock
from tests.skills.refunds.stripe.stand_in import BUYER, StripeStandIn


@pytest.fixture
def stripe():
    with closing(StripeStandIn(Clock())) as stand_in:
        yield stand_in


@pytest.fixture
def provider(stripe):
    return connect(stripe)


@pytest.fixture
def customer(stripe):
    return stripe.add_customer()


@pytest.fixture
def order(stripe, customer):
    return stripe.sell(12900, customer=customer)


def connect(stripe, key=None, **changes):
    return Stripe(OrderSystemSettings(**stripe.settings | changes), key or stripe.key)


def usd(amount):
    return Money(Decimal(amount), "USD")


def words(part):
    return Reader("en", ZoneInfo("UTC"), Clock().now).read(part)


def refusal(action, *arguments):
    with pytest.raises(Failure) as raised:
        action(*arguments)
    return words(raised.value.reason)


def test_an_intent_and_each_of_its_charges_are_one_order(stripe, provider, customer):
    intent = stripe.add_intent(12900, customer=customer)
    charges = [stripe.add_charge(12900, "usd", customer, intent, status=status) for status in ("failed", "succeeded")]
    order = provider.order(intent)
    assert [provider.order(charge) for charge in charges] == [order, order]
    assert (order.id, order.paid, order.currency, order.item) == (intent, 129, "USD", "Blue flask")
    assert (order.customer, order.email, order.placed_at) == ("Sam Sample", BUYER, stripe.clock())
    assert (order.is_test, order.no_refund, order.no_credit) == (True, None, None)
    assert provider.order(alone := stripe.add_charge(500)).id == alone
    assert {request.headers["stripe-version"] for request, _ in stripe.answered} == {API_VERSION}


def test_what_is_no_payments_id_is_no_order_and_is_not_sent(stripe, provider, customer):
    assert [provider.order(name) for name in ("SO-1042", customer, "pi_1/../..", "pi_1_secret_2", "")] == [None] * 5
    assert stripe.requests == 0
    assert provider.order("pi_1") is provider.order("ch_1") is None


@pytest.mark.parametrize(
    ("changes", "paid", "why"),
    [
        ({"captured": False, "amount_captured": 0}, 0, "not captured"),
        ({"status": "failed"}, 0, "did not go through"),
        ({"status": "pending"}, 0, "not cleared"),
        ({"disputed": True}, 129, "disputed"),
    ],
)
def test_nothing_is_given_back_on_a_payment_that_is_not_ours_to_return(stripe, provider, customer, changes, paid, why):
    order = provider.order(stripe.sell(12900, customer=customer, **changes))
    assert order.paid == paid
    assert why in words(order.no_refund)
    assert order.no_credit == order.no_refund


def test_only_what_was_captured_is_paid(stripe, provider):
    assert provider.order(stripe.sell(12900, amount_captured=6000)).paid == 60
    untried = provider.order(stripe.add_intent(12900))
    assert untried.paid == 0
    assert "did not go through" in words(untried.no_refund)


def test_a_guest_or_a_deleted_customer_gets_refunds_and_no_credit(stripe, provider, customer, order):
    stripe.delete_customer(customer)
    for name in (order, stripe.sell(12900)):
        assert "no customer" in words(provider.order(name).no_credit)
        assert "no customer" in refusal(provider.credit, name, usd(5), "key", "")
        assert provider.refund(name, usd(5), name, "").status is Status.PAID


@pytest.mark.parametrize(
    ("currency", "paid", "step", "amount", "sent"),
    [
        ("USD", "5400", "0.01", "19.99", 1999),
        ("JPY", "540000", "1", "1200", 1200),
        ("MGA", "540000", "1", "1200.00", 1200),
        ("HUF", "5400", "0.01", "10.45", 1045),
        ("IDR", "5400", "0.01", "1200", 120000),
        ("ISK", "5400", "1", "5", 500),
        ("KWD", "540", "0.01", "5.12", 5120),
    ],
)
def test_amounts_are_in_stripes_own_minor_units(stripe, provider, customer, currency, paid, step, amount, sent):
    name, money = stripe.sell(540000, currency.lower(), customer), Money(Decimal(amount), currency)
    provider.refund(name, money, "a", "")
    provider.credit(name, money, "b", "")
    assert "cannot pay" in refusal(provider.refund, name, Money(Decimal(step) * Decimal("1.5"), currency), "c", "")
    assert "was paid in" in refusal(provider.refund, name, Money(Decimal(5), "EUR"), "d", "")
    assert (stripe.refunds, stripe.entries) == ([sent], [-sent])
    order = provider.order(name)
    assert (order.paid, order.unit) == (Decimal(paid), Decimal(step))
    assert order.refunded == order.credited == money.amount


def test_ugx_is_refused_and_spoils_no_search(stripe, provider, customer):
    name = stripe.sell(50000, "ugx", customer)
    assert "UGX" in refusal(provider.order, name)
    assert "UGX" in refusal(provider.orders_of, BUYER)
    assert "UGX" in refusal(provider.refund, name, Money(Decimal(100), "UGX"), "key", "")
    other = stripe.sell(100, customer=customer)
    assert [order.id for order in provider.orders_of(BUYER)] == [other]


def test_an_order_takes_two_requests_at_most_and_has_only_its_own_credits(stripe, provider, customer, order):
    provider.order(order)
    assert stripe.requests == 1
    provider.refund(order, usd(1), "a", "")
    mine = provider.credit(order, usd(10), "b", "")
    provider.credit(stripe.sell(900, customer=customer), usd(7), "c", "")
    stripe.invoice(customer, 500)
    stripe.requests = 0
    assert provider.order(order).credits == [mine]
    assert stripe.requests == 2


def test_the_reason_is_kept_as_text_and_never_marks_the_customer(stripe, provider, order):
    reason = "fraudulent&amount=1 盖子漏水 " * 40
    provider.refund(order, usd(40), "key", reason)
    [refund] = stripe.all("refund")
    assert (refund["amount"], refund["reason"]) == (4000, "requested_by_customer")
    assert refund["metadata"] == {"steward_key": "key", "steward_reason": reason[:500]}


@pytest.mark.parametrize("fault", ["lose_replies", "server_errors", "conflicts"])
def test_after_an_unknown_outcome_a_repeat_a_week_later_does_nothing_twice(stripe, provider, order, fault):
    def twice(action, *arguments):
        setattr(stripe, fault, 1)
        with pytest.raises(httpx2.HTTPError):
            action(order, *arguments)
        stripe.clock.advance(days=7)
        return action(order, *arguments)

    assert twice(provider.refund, usd(129), "a", "It leaks.").status is Status.PAID
    credit = twice(provider.credit, usd(10), "b", "It leaks.")
    twice(provider.revoke_credit, credit.id, "b-undo")
    assert (stripe.refunds, stripe.entries) == ([12900], [-1000, 1000])
    assert provider.order(order).credits == []


def test_a_key_is_found_behind_pages_of_later_payments(stripe, provider, customer, order):
    refund, credit = provider.refund(order, usd(1), "a", ""), provider.credit(order, usd(10), "b", "")
    for number in range(11):
        provider.refund(order, usd(1), f"later-{number}", "")
    for _ in range(101):
        stripe.invoice(customer, 1)
    stripe.forget_keys()
    assert (provider.refund(order, usd(1), "a", ""), provider.credit(order, usd(10), "b", "")) == (refund, credit)
    assert provider.order(order).given == 22


def test_a_repeat_that_does_not_see_the_first_try_yet_sends_the_same_under_the_same_key(stripe, provider, order):
    for pay in (provider.refund, provider.credit):
        first = pay(order, usd(5), pay.__name__, "It leaks.")
        unseen = stripe.objects.pop(first.id)
        stripe.clock.advance(hours=1)
        assert pay(order, usd(5), pay.__name__, "It leaks.").id == unseen["id"]


def test_a_refund_is_followed_and_counts_until_it_fails(stripe, provider, order):
    stripe.new_refunds = ("pending", "insufficient_funds")
    refund = provider.refund(order, usd(40), "key", "")
    assert refund.status is Status.PENDING
    assert "balance at Stripe is too low" in words(refund.why)
    for there, why, status, told, refunded in (
        ("requires_action", None, Status.PENDING, "waiting for the customer", 40),
        ("succeeded", None, Status.PAID, "", 40),
        ("canceled", None, Status.FAILED, "cancelled", 0),
        ("failed", "a_new_reason", Status.FAILED, "no reason", 0),
        ("failed", "expired_or_canceled_card", Status.FAILED, "card has expired", 0),
    ):
        stripe.settle(refund.id, there, why)
        now = provider.refund_now(order, refund.id)
        assert (now.status, provider.order(order).refunded) == (status, refunded)
        assert told in words(now.why or "")
    stripe.forget_keys()
    assert provider.refund(order, usd(40), "key", "") == now


def test_undo_takes_back_only_a_credit_that_is_unspent(stripe, provider, customer, order):
    first, second = (provider.credit(order, usd(10), key, "") for key in "ab")
    provider.credit(stripe.sell(9000, "eur", customer), Money(Decimal(1), "EUR"), "c", "")
    stripe.invoice(customer, 400)
    provider.revoke_credit(order, second.id, "b-undo")
    assert "already used" in refusal(provider.revoke_credit, order, first.id, "a-undo")
    provider.credit(order, usd(50), "d", "")
    assert "already used" in refusal(provider.revoke_credit, order, first.id, "a-undo")
    assert "no such credit" in refusal(provider.revoke_credit, order, "cbtxn_1", "e-undo")
    assert stripe.balance(customer) == -5600


def test_a_refusal_is_in_plain_words_with_no_part_of_the_key(stripe, provider, order):
    def refused():
        return refusal(provider.refund, order, usd(100), f"key-{stripe.requests}", "")

    provider.refund(order, usd(100), "first", "")
    assert refused() == "Stripe refused: Refund amount is greater than unrefunded amount on charge."
    provider.refund(order, usd(29), "second", "")
    assert refused() == "Stripe has already refunded this payment in full."
    stripe.withheld = {"charge_write"}
    assert refused() == "Steward's key lacks a permission at Stripe. Please tell an admin."
    stripe.key = "rk_test_rolled"
    assert refused() == "Stripe does not accept Steward's key. Please tell an admin."
    stripe.outage = Response.json({"error": {"message": "The key 'rk_test_****ndIn' is blocked."}}, 400)
    assert "ndIn" not in refused()
    stripe.outage = Response(b"<html>Not found</html>", 404, "text/html")
    assert refusal(provider.order, order) == "Stripe refused, with HTTP status 404."


def test_throttling_asks_for_a_pause_and_other_errors_leave_the_outcome_unknown(stripe, provider, order):
    for headers, seconds in (({}, 2), ({"Retry-After": "7"}, 7), ({"Retry-After": "999999"}, 300)):
        stripe.outage = Response(status=429, headers=headers)
        with pytest.raises(Throttled) as raised:
            provider.refund(order, usd(1), "key", "")
        assert raised.value.retry_after == timedelta(seconds=seconds)
    for stripe.outage in (302, 409, 424, 503, Response.json({"error": {"type": "idempotency_error"}}, 400)):
        with pytest.raises(httpx2.HTTPError):
            provider.refund(order, usd(1), "key", "")


def test_orders_are_found_by_address_in_any_case_and_for_guests_at_checkout(stripe, provider, customer, order):
    def later(sell, *arguments, **changes):
        stripe.clock.advance(days=1)
        return sell(*arguments, **changes)

    credit = provider.credit(order, usd(5), "key", "")
    guests = later(stripe.sell_to_guest, 100, BUYER)
    shouted = later(stripe.sell, 100, customer=stripe.add_customer(BUYER.upper()))
    later(stripe.sell, 100, customer=customer, status="failed")
    later(stripe.sell, 100, customer=stripe.add_customer(f"not.{BUYER}"))
    found = provider.orders_of("Sam@Example.org")
    assert [(one.id, one.credits) for one in found] == [(shouted, []), (guests, []), (order, [credit])]
    assert (found[1].customer, found[1].email) == ("Gale Guest", BUYER)

    stripe.has_search, stripe.withheld = False, {"checkout_session_read"}
    assert [one.id for one in provider.orders_of("Sam@Example.org")] == [order]
    many = [later(stripe.sell, 100, customer=customer) for _ in range(MOST_FOUND + 1)]
    assert [one.id for one in provider.orders_of(BUYER)] == many[:0:-1]


def test_an_address_stays_text_in_a_search(stripe, provider, order):
    odd = 'a\\"b@example.org'
    theirs = stripe.sell(100, customer=stripe.add_customer(odd.upper()))
    assert [one.id for one in provider.orders_of(odd)] == [theirs]
    assert provider.orders_of(f'x" OR email:"{BUYER}') == []


def test_the_check_names_each_fault_of_a_key_and_moves_no_money(stripe, order):
    def problems(key=None, **changes):
        return [(problem.mend, problem.warning) for problem in connect(stripe, key, **changes).check()]

    assert problems() == [("STRIPE_KEY is a test key, so no real money moves", True)]
    stripe.key = "rk_live_51StandIn"
    assert problems() == []
    assert not connect(stripe).order(stripe.sell(100)).is_test
    for found, said in (
        (problems("pk_live_51StandIn"), "publishable"),
        (problems("rk_live_wrong"), "does not accept STRIPE_KEY"),
        (problems(url=f"{stripe.url}/v1"), "leaves out /v1"),
    ):
        assert [(said in mend, warning) for mend, warning in found] == [(True, False)]
    for withheld, named, is_warning in (
        ("payment_intent_read", "Payment Intents: Read", False),
        ("charge_write", "Charges and Refunds: Write", False),
        ("customer_read", "Customers: Read", False),
        ("customer_write", "Customers: Write", True),
        ("checkout_session_read", "Checkout Sessions: Read", True),
    ):
        stripe.withheld = {withheld}
        assert [(named in mend, warning) for mend, warning in problems()] == [(True, is_warning)]
    assert stripe.refunds == stripe.entries == []
