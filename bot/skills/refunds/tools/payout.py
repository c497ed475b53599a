"""What a refund and a credit share: their arguments, the checks on the amount, and the card's warnings."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Annotated, Any, Literal

from babel.numbers import get_currency_precision
from pydantic import Field, WithJsonSchema
from pydantic.json_schema import SkipJsonSchema

from bot.sdk import Arguments, Context, Fact, FormField, Money, Part, Proposal, Refusal, State, WriteTool, plural, t
from bot.skills.refunds import order_system
from bot.skills.refunds.orders import CurrencyCode, Order, OrderId
from bot.skills.refunds.settings import CREDIT, REFUND

OPEN_STATES = (State.AWAIT_CONFIRMATION, State.AWAIT_APPROVAL, State.APPROVED, State.EXECUTING)
REST = "rest"  # all that is left. It is for the router, which cannot look that up; the model names a sum.
AS_A_SUM = WithJsonSchema({"type": "string", "description": "A decimal in the order's currency, such as 12.50."})


class Payout(Arguments):
    order_id: OrderId
    amount: Annotated[Literal["rest"] | Decimal, AS_A_SUM]
    currency: CurrencyCode | None = Field(None, description="Its ISO code, if the person named one.")
    because: SkipJsonSchema[str] = ""  # in the person's own words


class PayoutTool(WriteTool[Payout]):
    arguments = Payout
    outside = True
    private = True
    edit_label = t("Change amount")
    form_title = t("Change amount")

    def fields(self, context: Context, values: Mapping[str, Any]) -> Sequence[FormField]:
        hint = t("In {currency}.", currency=values["currency"]) if values.get("currency") else None
        return [FormField("amount", t("Amount"), "amount", values.get("amount"), hint=hint)]


def checked_amount(asked: Payout, order: Order, left: Decimal) -> Money:
    if asked.currency not in (None, order.currency):
        wrong = t("Order {order} was paid in {currency}.", order=order.id, currency=order.currency)
        raise Refusal(wrong, field="amount")
    if not left:
        raise Refusal(t("Nothing is left to give back on order {order}.", order=order.id), field="amount")
    amount = asked.amount if isinstance(asked.amount, Decimal) else left
    if amount <= 0:
        raise Refusal(t("The amount must be above zero."), field="amount")
    if amount > left:
        too_much = t("Only {amount} is left to give back on order {order}.", amount=order.money(left), order=order.id)
        raise Refusal(too_much, field="amount")
    unit = Decimal(1).scaleb(-get_currency_precision(order.currency))
    if amount != amount.quantize(unit):
        raise Refusal(t("The amount must be a multiple of {unit}.", unit=order.money(unit)), field="amount")
    return order.money(amount.quantize(unit))


def proposal_for(
    context: Context, asked: Payout, order: Order, amount: Money, *, label: Part, question: Part, recommendation: Part
) -> Proposal[Payout]:
    return Proposal(
        arguments=Payout(order_id=order.id, amount=amount.amount, currency=order.currency, because=asked.because),
        question=question,
        recommendation=recommendation,
        impact=t("Until someone decides, the customer waits."),
        facts=[*order.facts(), Fact(label, amount)],
        evidence=context.files,
        anomalies=list(_anomalies(context, order)),
        reason=asked.because or None,
        subject=order.id,  # the order system's own spelling, so that no other starts a new count toward the loss cap
        amount=amount,
        already_given=order.money(order.refunded + order.credited),
    )


def send(context: Context, ledger: order_system.Ledger, proposal: Proposal[Payout]) -> tuple[str, Money]:
    """Gives the payment's id in the order system, and what was paid."""
    approved, amount = proposal.arguments, proposal.amount
    if amount is None:
        raise ValueError("a payout was proposed with no amount")
    reason = approved.because or proposal.model_reason or f"Steward, reference {context.run_id}"
    return order_system.pay(context, ledger, approved.order_id, amount.amount, reason), amount


def _anomalies(context: Context, order: Order) -> Iterator[Part]:
    if order.refunds:
        yield plural(
            "This order has {count} earlier refund, of {total}.",
            "This order has {count} earlier refunds, of {total} in all.",
            len(order.refunds),
            total=order.money(order.refunded),
        )
    if order.credits:
        yield plural(
            "This order has {count} earlier credit, of {total}.",
            "This order has {count} earlier credits, of {total} in all.",
            len(order.credits),
            total=order.money(order.credited),
        )
    payouts = [run for run in context.runs_about(order.id) if run.scenario in (REFUND.name, CREDIT.name)]
    others = [run for run in payouts if run.id != context.run_id]
    if still_open := sum(run.state in OPEN_STATES for run in others):
        yield plural(
            "This order has {count} other open request.", "This order has {count} other open requests.", still_open
        )
    if any(run.state is State.HANDED_OFF and run.counts_as_paid for run in others):
        yield t("An earlier payment on this order got no answer, and may have gone through.")
