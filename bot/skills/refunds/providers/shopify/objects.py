"""Turns Shopify's orders and refunds into Steward's."""

from dataclasses import replace
from datetime import datetime
from decimal import Decimal

from bot.sdk import Money, Part, UnknownOutcome, t
from bot.skills.refunds.orders import Order, Payment, Status
from bot.skills.refunds.providers.shopify.client import Json

FAILED = ("FAILURE", "ERROR")
MANUAL_GATEWAYS = ("manual", "cash")


def as_order(record: Json, order_id: str, *, in_development_store: bool) -> Order:
    paid, customer = _money(record["totalReceivedSet"]), record["customer"] or {}
    item, quantity = _goods(record["lineItems"])
    states = ("CANCELLED" if record["cancelledAt"] else None, record["displayFinancialStatus"])
    order = Order(
        id=order_id,
        paid=paid.amount,
        currency=paid.currency,
        refunds=[given for refund in record["refunds"] if (given := _given(refund)).amount],
        customer=" ".join(filter(None, (customer.get("firstName"), customer.get("lastName")))) or None,
        email=record["email"] or None,
        item=item,
        quantity=quantity,
        status=", ".join(_in_words(state) for state in (*states, record["displayFulfillmentStatus"]) if state),
        placed_at=datetime.fromisoformat(record["processedAt"]),
        is_test=record["test"] or in_development_store,
    )
    # Shopify keeps hundredths of some currencies that are written without them, such as forints.
    has_hundredths = order.paid % order.unit or order.left % order.unit
    return replace(
        order,
        step=min(order.unit, Decimal("0.01")) if has_hundredths else None,
        no_refund=_dispute(record) or (_no_refund(record) if order.left else None),
        no_credit=_dispute(record) or _no_credit(record, in_development_store),
    )


def as_payment(refund: Json) -> Payment:
    """Return a refund by the state of its transactions.

    Where some were paid and the rest failed, it is paid with the smaller amount, which the tool hands to a person.
    Were it told as failed, someone would ask for the whole again.
    """
    transactions = refund["transactions"]["nodes"]
    if not transactions:
        raise UnknownOutcome(t("Shopify has recorded the refund, but shows no payment for it."))
    given, failed = _given(refund), [one for one in transactions if one["status"] in FAILED]
    if given.status is Status.PENDING or not failed:
        return replace(given, amount=_total(transactions))
    if given.amount:
        return replace(given, why=_why_failed(failed))
    return Payment(refund["id"], _total(failed), Status.FAILED, _why_failed(failed))


def is_manual(payment: Json) -> bool:
    """Whether the money came outside Shopify, which would mark a refund as paid and send nothing."""
    return payment["manualPaymentGateway"] or payment["gateway"] in (None, *MANUAL_GATEWAYS)


def _given(refund: Json) -> Payment:
    """Return as much of a refund as has not failed. One that only restocks goods comes to nothing."""
    standing = [one for one in refund["transactions"]["nodes"] if one["status"] not in FAILED]
    if all(one["status"] == "SUCCESS" for one in standing):
        return Payment(refund["id"], _total(standing))
    why = t("Shopify is waiting for the payment provider.")
    return Payment(refund["id"], _total(standing), Status.PENDING, why)


def _why_failed(transactions: list[Json]) -> Part:
    if code := next((one["errorCode"] for one in transactions if one["errorCode"]), None):
        return t("The payment provider turned it down: {words}.", words=_in_words(code))
    return t("The payment provider turned it down, and gave Shopify no reason.")


def _dispute(record: Json) -> Part | None:
    if any(dispute["status"] != "WON" for dispute in record["disputes"]):
        return t("The customer has disputed this payment with their bank. Please settle it in Shopify.")
    return None


def _no_refund(record: Json) -> Part | None:
    payments = [
        one for one in record["transactions"] if one["kind"] in ("SALE", "CAPTURE") and one["status"] == "SUCCESS"
    ]
    if payments and all(map(is_manual, payments)):
        return t("This order was paid outside Shopify, such as in cash or by transfer, so Shopify cannot send it back.")
    return None if record["refundable"] else t("Shopify cannot refund the way that this order was paid.")


def _no_credit(record: Json, in_development_store: bool) -> Part | None:
    if not record["customer"]:
        return t("This order has no customer in Shopify, so there is nobody to hold a credit.")
    if record["test"] and not in_development_store:
        return t("This is a test order, but a credit on it could be spent on real ones.")
    return None


def _goods(lines: Json) -> tuple[str | None, int | None]:
    """Return the item and its quantity, or for several items, a list of the first few."""
    if len(lines["nodes"]) == 1:
        return lines["nodes"][0]["name"], lines["nodes"][0]["quantity"]
    listed = [f"{line['name']} × {line['quantity']}" for line in lines["nodes"]]
    return ", ".join([*listed, "…"] if lines["pageInfo"]["hasNextPage"] else listed) or None, None


def _money(amounts: Json) -> Money:
    """Return the amount in the customer's currency, which need not be the shop's."""
    return Money(Decimal(amounts["presentmentMoney"]["amount"]), amounts["presentmentMoney"]["currencyCode"])


def _total(transactions: list[Json]) -> Decimal:
    return sum((_money(one["amountSet"]).amount for one in transactions), Decimal(0))


def _in_words(code: str) -> str:
    return code.lower().replace("_", " ")
