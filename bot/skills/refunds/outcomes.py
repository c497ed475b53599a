"""Judges what a provider says of a payment, and follows a refund that is pending or may still fail."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from typing import Any

from bot.sdk import Context, Failure, Money, Part, Pending, UnknownOutcome, t
from bot.skills.refunds import providers
from bot.skills.refunds.orders import Payment, Status

SOONEST_LOOK, LATEST_LOOK = timedelta(seconds=5), timedelta(hours=1)  # at a pending refund
PENDING_FOR_AT_MOST = timedelta(days=30)

log = logging.getLogger(__name__)


def check_paid(payment: Payment, amount: Money) -> None:
    """Raise if the payment failed, or is for another amount, as when part of a refund to two cards has failed."""
    if payment.status is Status.FAILED:
        raise Failure(payment.why or t("The payment failed."))
    if payment.amount != amount.amount:
        paid = Money(payment.amount, amount.currency)
        text = t("The provider has paid {paid}, and not {amount}. Please tell the customer.", paid=paid, amount=amount)
        raise UnknownOutcome(_with_reason(text, payment))


def look_again(context: Context, data: Mapping[str, Any]) -> Payment | None:
    """Return a refund as it stands, or None if the provider does not say. Its refusal to tell is no failed refund."""
    try:
        return providers.connect(context).refund_now(data["order_id"], data["refund_id"])
    except UnknownOutcome:  # it never will say
        raise
    except Exception as error:
        log.warning("the refund of %s could not be looked up (%s)", context.run_id, type(error).__name__)
        return None


def still_pending(context: Context, order_id: str, refund: Payment | None) -> Pending:
    """Return what is awaited and when to look again, which gets rarer as it ages. In the end a person takes over."""
    run = context.run(context.run_id)
    age = context.now - run.moved_at if run else timedelta()
    if context.pending and age > PENDING_FOR_AT_MOST:
        raise UnknownOutcome(t("The refund is still pending after {count} days.", count=PENDING_FOR_AT_MOST.days))
    pending = context.pending or Pending()
    if refund:
        text = t("The refund is pending: it has been accepted, and the money has not moved yet.")
        pending = Pending(text=_with_reason(text, refund), data={"order_id": order_id, "refund_id": refund.id})
    return pending.model_copy(update={"again_in": min(max(age / 4, SOONEST_LOOK), LATEST_LOOK)})


def verify(context: Context, data: Mapping[str, Any], amount: Money) -> None:
    """Raise if a refund that was paid has failed since, in whole or in part."""
    refund = None
    with suppress(UnknownOutcome):  # it can no longer be read, which says nothing against it
        refund = look_again(context, data)
    if refund and refund.status is Status.FAILED:
        text = t("The refund has failed after all, so the customer does not have the money, whatever they were told.")
        raise Failure(_with_reason(text, refund))
    if refund and refund.status is Status.PAID:
        check_paid(refund, amount)


def _with_reason(text: Part, payment: Payment) -> Part:
    return t("{first} {second}", first=text, second=payment.why) if payment.why else text
