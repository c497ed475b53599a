"""Stripe, where an order is a payment and a store credit is an entry on its customer's balance."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from itertools import islice
from typing import TypeVar

from bot.sdk import Failure, Money, Problem, t
from bot.skills.refunds.orders import Order, Payment
from bot.skills.refunds.providers.base import MOST_FOUND, Provider, path_segment
from bot.skills.refunds.providers.stripe.client import Client, Json, Refused
from bot.skills.refunds.providers.stripe.objects import (
    KEY,
    NO_CUSTOMER,
    ORDER,
    REASON,
    UNCLEAR_CURRENCY,
    UNDOES,
    BalanceEntry,
    Charge,
    Customer,
    Movement,
    Refund,
    to_minor_units,
)
from bot.skills.refunds.settings import OrderSystemSettings

PAYMENT_ID = r"(?:pi|ch|py)_[A-Za-z0-9]+"  # py_ is a charge that was not paid by card
LONGEST_METADATA = 500
# Each permission as the Dashboard names it, a request that needs it, and what is lost if it may be left out.
# The writes name objects that do not exist, so they can move nothing.
PERMISSIONS: tuple[tuple[str, str, Json | None, str | None], ...] = (
    ("Payment Intents: Read", "payment_intents", None, None),
    ("Charges and Refunds: Write", "refunds", {"charge": "ch_stewarddoctor"}, None),
    ("Customers: Read", "customers", None, None),
    ("Customers: Write", "customers/cus_stewarddoctor/balance_transactions", {}, "no credit can be given"),
    ("Checkout Sessions: Read", "checkout/sessions", None, "guests' orders cannot be found by address"),
)

M = TypeVar("M", bound=Movement)


class Stripe(Provider):
    """Stripe forgets an idempotency key after a day. So the key goes into metadata too, and is looked for first."""

    may_fail_for = timedelta(days=30)

    def __init__(self, settings: OrderSystemSettings, secret: str) -> None:
        super().__init__(settings, secret)
        self._api = Client(settings.address, secret)

    def order(self, order_id: str) -> Order | None:
        charge = self._charge(order_id)
        return self._orders([charge])[0] if charge else None

    def orders_of(self, email: str) -> list[Order]:
        found = {one.order_id: one for customer in self._customers(email) for one in self._charges_of(customer)}
        for intent in self._paid_at_checkout(email):
            if intent not in found and (charge := self._charge(intent)):
                found[intent] = charge
        newest = sorted(found.values(), key=lambda charge: charge.created, reverse=True)
        readable = [charge for charge in newest if charge.currency != UNCLEAR_CURRENCY]
        return self._orders((readable or newest)[:MOST_FOUND])  # if none can be read, the refusal says why

    def refund(self, order_id: str, amount: Money, key: str, reason: str) -> Payment:
        charge = self._existing_charge(order_id)
        if earlier := _made_under(key, self._refunds(charge)):
            return earlier.as_payment()
        form = {"charge": charge.id, "amount": _count(amount, charge), "reason": "requested_by_customer"}
        made = self._api.post("refunds", form | _metadata({KEY: key, REASON: reason}), key)
        return Refund.model_validate(made).as_payment()

    def refund_now(self, order_id: str, refund_id: str) -> Payment:
        return Refund.model_validate(self._api.get(f"refunds/{path_segment(refund_id)}")).as_payment()

    def credit(self, order_id: str, amount: Money, key: str, reason: str) -> Payment:
        charge = self._existing_charge(order_id)
        if earlier := _made_under(key, self._entries(_holder(charge), charge.created)):
            return earlier.as_payment()
        return self._enter(charge, -_count(amount, charge), "Credit", {KEY: key, REASON: reason}).as_payment()

    def revoke_credit(self, order_id: str, credit_id: str, key: str) -> None:
        charge = self._existing_charge(order_id)
        entries = [one for one in self._entries(_holder(charge), charge.created) if one.currency == charge.currency]
        if any(entry.noted(UNDOES) == credit_id for entry in entries):
            return
        if (credit := next((entry for entry in entries if entry.id == credit_id), None)) is None:
            raise Failure(t("Stripe has no such credit on this order."))
        # The balance must have covered it all along, since a later credit may have filled it again.
        if any(entry.ending_balance > credit.amount for entry in entries[: entries.index(credit) + 1]):
            raise Failure(t("The customer has already used some of this credit."))
        self._enter(charge, -credit.amount, "Credit taken back", {KEY: key, UNDOES: credit_id})

    def check(self) -> Iterator[Problem]:
        where, variable = ("refunds", "token_env"), self.settings.token_env
        if self.secret.startswith("pk_"):
            yield Problem(where, f"{variable} holds a publishable key; use a restricted key, which starts with rk_")
            return
        for permission, path, form, loss in PERMISSIONS:
            try:
                self._api.get(path, {"limit": 1}) if form is None else self._api.post(path, form)
            except Refused as refused:
                if refused.status == HTTPStatus.UNAUTHORIZED:
                    yield Problem(where, f"Stripe does not accept {variable}; it may have expired, so paste it again")
                    return
                if refused.status == HTTPStatus.FORBIDDEN:
                    lack = f'{variable} lacks the permission "{permission}"' + (f", so {loss}" if loss else "")
                    yield Problem(where, f"{lack}; add it to the key in Stripe's Dashboard", warning=bool(loss))
                elif form is None:
                    answer = f"{self.settings.address}/v1/{path} answers with HTTP status {refused.status}"
                    yield Problem(("refunds", "url"), f"{answer}; check the address, which leaves out /v1")
                    return
        if self.secret.startswith(("sk_test_", "rk_test_")):
            yield Problem(where, f"{variable} is a test key, so no real money moves", warning=True)

    def _charge(self, order_id: str) -> Charge | None:
        """Return the charge that stands for the order, with its customer and its newest refunds."""
        if not re.fullmatch(PAYMENT_ID, order_id):
            return None
        try:
            if order_id.startswith("pi_"):
                expand = ["customer", "latest_charge.customer", "latest_charge.refunds"]
                intent = self._api.get(f"payment_intents/{order_id}", {"expand[]": expand})
                return Charge.model_validate(intent["latest_charge"] or intent)
            charge = Charge.model_validate(self._api.get(f"charges/{order_id}", {"expand[]": ["customer", "refunds"]}))
        except Refused as refused:
            if refused.is_missing:
                return None
            raise
        # After a charge that failed, the customer may have paid the same intent with another card.
        return self._charge(charge.payment_intent) if charge.payment_intent and charge.status == "failed" else charge

    def _existing_charge(self, order_id: str) -> Charge:
        if (charge := self._charge(order_id)) is None:
            raise Failure(t("Stripe has no payment {order}.", order=order_id))
        return charge

    def _orders(self, charges: list[Charge]) -> list[Order]:
        """Return the charges as orders. A customer with no currency has never had a balance to look at."""
        holders = {one.credit_holder for one in charges if one.credit_holder and one.credit_holder.currency}
        since = min((charge.created for charge in charges), default=0)
        entries = [entry for holder in holders for entry in self._entries(holder, since)]
        return [charge.as_order(self._refunds(charge), entries) for charge in charges]

    def _refunds(self, charge: Charge) -> list[Refund]:
        if charge.refunds and charge.refunds.has_more:
            return [Refund.model_validate(one) for one in self._api.each("refunds", {"charge": charge.id})]
        return charge.refunds.data if charge.refunds else []

    def _entries(self, customer: Customer, since: int) -> list[BalanceEntry]:
        listed = self._api.each(f"customers/{customer.id}/balance_transactions", {"created[gte]": since})
        return [BalanceEntry.model_validate(one) for one in listed]

    def _enter(self, charge: Charge, count: int, title: str, notes: dict[str, str]) -> BalanceEntry:
        form = {"amount": count, "currency": charge.currency.lower(), "description": f"{title}: {charge.order_id}"}
        path = f"customers/{_holder(charge).id}/balance_transactions"
        made = self._api.post(path, form | _metadata(notes | {ORDER: charge.order_id}), notes[KEY])
        return BalanceEntry.model_validate(made)

    def _customers(self, email: str) -> list[Customer]:
        """Return the newest customers with this address. The list minds case, and the search lags by a minute."""
        listed = [one for spelling in _spellings(email) for one in self._first("customers", {"email": spelling})]
        quoted = email.replace("\\", "\\\\").replace('"', '\\"')
        with suppress(Refused):  # accounts in India have no search
            listed += self._api.get("customers/search", {"query": f'email:"{quoted}"', "limit": 100})["data"]
        customers = {one["id"]: Customer.model_validate(one) for one in listed}.values()
        theirs = [one for one in customers if (one.email or "").lower() == email.lower()]  # the search is looser
        return sorted(theirs, key=lambda customer: customer.created, reverse=True)[:MOST_FOUND]

    def _charges_of(self, customer: Customer) -> list[Charge]:
        query = {"customer": customer.id, "limit": MOST_FOUND, "expand[]": ["data.customer", "data.refunds"]}
        charges = map(Charge.model_validate, self._api.each("charges", query))
        return list(islice((charge for charge in charges if charge.status != "failed"), MOST_FOUND))

    def _paid_at_checkout(self, email: str) -> list[str]:
        """Return the intents that were paid on Stripe's own pages. Only there can a guest be found by address."""
        sessions = []
        with suppress(Refused):  # the key may leave out this permission, and `check` warns of that
            for spelling in _spellings(email):
                sessions += self._first(
                    "checkout/sessions", {"customer_details[email]": spelling, "status": "complete"}
                )
        return [session["payment_intent"] for session in sessions if session["payment_intent"]]

    def _first(self, path: str, query: Json) -> list[Json]:
        return list(self._api.get(path, query | {"limit": MOST_FOUND})["data"])


def _made_under(key: str, movements: Sequence[M]) -> M | None:
    return next((one for one in movements if one.noted(KEY) == key), None)


def _holder(charge: Charge) -> Customer:
    if charge.credit_holder is None:
        raise Failure(NO_CUSTOMER)
    return charge.credit_holder


def _count(amount: Money, charge: Charge) -> int:
    if amount.currency != charge.currency:
        raise Failure(t("Order {order} was paid in {currency}.", order=charge.order_id, currency=charge.currency))
    return to_minor_units(amount)


def _metadata(notes: dict[str, str]) -> dict[str, str]:
    return {f"metadata[{name}]": value[:LONGEST_METADATA] for name, value in notes.items()}


def _spellings(email: str) -> list[str]:
    return list(dict.fromkeys([email, email.lower()]))
