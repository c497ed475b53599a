"""Stripe's own SDK reads the stand-in as it would Stripe, and knows every name that the stand-in uses."""

from contextlib import closing
from importlib import import_module

import pytest

from bot.skills.refunds.providers.stripe.client import API_VERSION
from bot.testing.clock import Clock
from tests.skills.refunds.stripe.stand_in import BUYER, ROUTES, StripeStandIn

PARAMETERS = {
    ("GET", "payment_intents"): "PaymentIntentListParams",
    ("GET", "payment_intents/ID"): "PaymentIntentRetrieveParams",
    ("GET", "charges"): "ChargeListParams",
    ("GET", "charges/ID"): "ChargeRetrieveParams",
    ("GET", "refunds"): "RefundListParams",
    ("GET", "refunds/ID"): "RefundRetrieveParams",
    ("POST", "refunds"): "RefundCreateParams",
    ("GET", "customers"): "CustomerListParams",
    ("GET", "customers/search"): "CustomerSearchParams",
    ("GET", "customers/ID/balance_transactions"): "CustomerBalanceTransactionListParams",
    ("POST", "customers/ID/balance_transactions"): "CustomerBalanceTransactionCreateParams",
    ("GET", "checkout/sessions"): "checkout.SessionListParams",
}


@pytest.fixture
def stand_in():
    with closing(StripeStandIn(Clock())) as stand_in:
        yield stand_in


@pytest.fixture
def stripe(monkeypatch):
    stripe = import_module("stripe")  # here, so that collecting the other tests does not wait for it
    monkeypatch.setattr(stripe, "enable_telemetry", False)
    return stripe


@pytest.fixture
def api(stripe, stand_in):
    with import_module("requests").Session() as session:
        session.trust_env = False  # no proxy
        everywhere = dict.fromkeys(("api", "connect", "files", "meter_events"), stand_in.url)
        http = stripe.RequestsClient(session=session)
        yield stripe.StripeClient(stand_in.key, base_addresses=everywhere, max_network_retries=0, http_client=http).v1


def test_the_version_and_every_parameter_are_the_sdks(stripe):
    assert stripe.api_version == API_VERSION
    for route, (_, _, takes) in ROUTES.items():
        package, _, name = f"stripe.params.{PARAMETERS[route]}".rpartition(".")
        assert set(takes) <= getattr(import_module(package), name).__annotations__.keys(), route


def test_the_sdk_reads_every_route_and_knows_every_field(stripe, api, stand_in):
    customer = stand_in.add_customer()
    order, guests = stand_in.sell(12900, customer=customer), stand_in.sell_to_guest(500, "gale@example.org")
    charge = api.charges.list({"customer": customer}).data[0].id
    made = [api.refunds.create({"charge": charge, "amount": cents, "metadata": {"a": "b"}}) for cents in range(1, 13)]
    entry = api.customers.balance_transactions.create(customer, {"amount": -700, "currency": "usd"})
    intent = api.payment_intents.retrieve(order, {"expand": ["customer", "latest_charge.refunds"]})
    [session] = api.checkout.sessions.list({"customer_details": {"email": "gale@example.org"}, "status": "complete"})

    assert (intent.customer.email, session.payment_intent) == (BUYER, guests)
    assert [one.amount for one in intent.latest_charge.refunds.data] == list(range(12, 2, -1))
    assert [one.id for one in api.refunds.list({"charge": charge}).auto_paging_iter()] == [one.id for one in made[::-1]]
    assert api.refunds.retrieve(made[0].id).metadata["a"] == "b"
    assert api.charges.retrieve(charge).payment_intent == api.payment_intents.list().data[-1].id == order
    assert api.customers.list({"email": BUYER.upper()}).data == []
    assert [one.id for one in api.customers.search({"query": f'email:"{BUYER.upper()}"'})] == [customer]
    since = {"created": {"gte": entry.created}}
    assert [one.ending_balance for one in api.customers.balance_transactions.list(customer, since)] == [-700]
    for one, kind in (
        (intent, stripe.PaymentIntent),
        (intent.customer, stripe.Customer),
        (intent.latest_charge, stripe.Charge),
        (made[0], stripe.Refund),
        (entry, stripe.CustomerBalanceTransaction),
        (session, stripe.checkout.Session),
    ):
        assert type(one) is kind
        assert one.to_dict().keys() <= kind.__annotations__.keys()


def test_a_key_gives_its_first_answer_for_a_day(stripe, api, stand_in):
    asked, key = {"charge": stand_in.add_charge(12900), "amount": 4000}, {"idempotency_key": "once"}
    first, again = api.refunds.create(asked, key), api.refunds.create(asked, key)
    assert (again.id, again.last_response.headers["Idempotent-Replayed"]) == (first.id, "true")
    with pytest.raises(stripe.IdempotencyError):
        api.refunds.create(asked | {"amount": 1}, key)
    stand_in.clock.advance(hours=24)
    stand_in.server_errors = 1
    for _ in range(2):
        with pytest.raises(stripe.APIError):
            api.refunds.create(asked, key)
    assert stand_in.refunds == [4000, 4000]


def test_the_sdk_sorts_each_error_as_it_would_stripes(stripe, api, stand_in):
    charge = stand_in.add_charge(100)
    for switches, changes, error in (
        ({}, {"amount": 101}, stripe.InvalidRequestError),
        ({}, {"reason": "it leaks"}, stripe.InvalidRequestError),
        ({"throttle": 1}, {}, stripe.RateLimitError),
        ({"conflicts": 1}, {}, stripe.APIError),
        ({"lose_replies": 1}, {}, stripe.APIConnectionError),
        ({"withheld": {"charge_write"}}, {}, stripe.PermissionError),
        ({"key": "rk_test_another"}, {}, stripe.AuthenticationError),
    ):
        vars(stand_in).update(switches)
        with pytest.raises(error):
            api.refunds.create({"charge": charge, "amount": 1} | changes)
    assert stand_in.refunds == [1, 1]
