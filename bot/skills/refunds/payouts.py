"""The tools that read an order, refund it, and grant a store credit on it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Annotated, Any, Literal

from babel.numbers import get_currency_precision
from pydantic import Field, WithJsonSchema
from pydantic.json_schema import SkipJsonSchema

from bot.sdk import (
    Answer,
    Arguments,
    CommitMode,
    Context,
    Effect,
    Fact,
    FormField,
    Money,
    Notice,
    Part,
    Proposal,
    ReadTool,
    Receipt,
    Refusal,
    State,
    WriteTool,
    plural,
    t,
)
from bot.skills.refunds import order_system
from bot.skills.refunds.order_system import CurrencyCode, Order, OrderId
from bot.skills.refunds.settings import CREDIT, REFUND

OPEN_STATES = (State.AWAIT_CONFIRMATION, State.AWAIT_APPROVAL, State.APPROVED, State.EXECUTING)
# An amount that stands for all that is left. The router uses it, as it cannot look that up; the model names a sum.
REST = "rest"
# A sign such as $ or 元 is not accepted, as several currencies share it. Nor are 1,200 and 1.200, which are ambiguous.
SUM = r"(?P<amount>[0-9]{1,9}(?:\.[0-9]{1,2})?)(?: ?(?P<currency>(?-i:[A-Z]{3})))?"
AMOUNT_SCHEMA = WithJsonSchema({"type": "string", "description": "A decimal in the order's currency, such as 12.50."})


class OrderQuery(Arguments):
    order_id: OrderId


class GetOrder(ReadTool[OrderQuery]):
    """Look up a customer's order: what was paid, its earlier refunds and credits, and what is left to refund."""

    name = "get_order"
    arguments = OrderQuery
    on_demand = True
    untrusted = False
    scenario = REFUND.name  # only those who may ask for refunds may read orders
    private = True

    def read(self, context: Context, arguments: OrderQuery) -> Answer:
        order = order_system.get_order(context, arguments.order_id)
        facts = [
            *order.facts(),
            Fact(t("Customer"), order.customer or "–"),
            Fact(t("Status"), order.status or "–"),
            Fact(t("Refunded"), order.money(order.refunded)),
            Fact(t("Credited"), order.money(order.credited)),
        ]
        left = order.money(order.left)
        text = t("Order {order} has {amount} left to refund.", order=order.id, amount=left)
        data = order.model_dump(mode="json", exclude_none=True) | {"left_to_refund": f"{left.amount:f}"}
        return Answer(data, Notice(text, facts=facts))


class Payout(Arguments):
    order_id: OrderId
    amount: Annotated[Literal["rest"] | Decimal, AMOUNT_SCHEMA]
    currency: CurrencyCode | None = Field(None, description="Its ISO code, if the person named one.")
    because: SkipJsonSchema[str] = ""  # the reason, in the person's own words


class PayoutTool(WriteTool[Payout]):
    """The base of the two tools that give money back: a refund and a credit."""

    arguments = Payout
    commit_mode = CommitMode.IDEMPOTENT
    private = True
    edit_label = t("Change amount")
    form_title = t("Change amount")

    def fields(self, context: Context, values: Mapping[str, Any]) -> Sequence[FormField]:
        hint = t("In {currency}.", currency=values["currency"]) if values.get("currency") else None
        return [FormField("amount", t("Amount"), "amount", values.get("amount"), hint=hint)]

    def amend(self, context: Context, arguments: Payout, words: str) -> Mapping[str, Any] | None:
        if not (match := re.fullmatch(SUM, words)):
            return None
        return arguments.model_dump(mode="json") | {name: value for name, value in match.groupdict().items() if value}


class RefundOrder(PayoutTool):
    """Send a customer's money back for an order. It cannot be undone.

    It checks the amount itself. Call get_order first only to learn one, as for a refund in full.
    """

    name = "refund_order"
    on_demand = True
    scenario = REFUND.name
    effect = Effect.IRREVERSIBLE
    approve_label = t("Approve refund")

    def propose(self, context: Context, arguments: Payout) -> Proposal[Payout]:
        order = order_system.get_order(context, arguments.order_id)
        amount = _check_amount(arguments, order)
        question = t("Refund {amount} on order {order}?", amount=amount, order=order.id)
        recommendation = t("Refund {amount} on order {order}", amount=amount, order=order.id)
        return _proposal(context, arguments, order, amount, question, recommendation)

    def commit(self, context: Context, proposal: Proposal[Payout]) -> Receipt:
        order_id = proposal.arguments.order_id
        refund_id, amount = _pay(context, "refunds", proposal)
        text = t("Refunded {amount} on order {order}.", amount=amount, order=order_id)
        return Receipt(text=text, data={"order_id": order_id, "refund_id": refund_id})


class GrantCredit(PayoutTool):
    """Give the customer of an order a store credit. No money is sent, and it can be taken back."""

    name = "grant_credit"
    on_demand = True
    scenario = CREDIT.name
    effect = Effect.REVOCABLE
    approve_label = t("Approve credit")

    def propose(self, context: Context, arguments: Payout) -> Proposal[Payout]:
        # The card shows the order, so if credits name no requesters, only those who may read orders may ask.
        if context.rules(CREDIT.name).requesters is None and not context.rules(REFUND.name).may_ask(context.actor.id):
            raise Refusal(t("You may not ask for this."))
        order = order_system.get_order(context, arguments.order_id)
        amount = _check_amount(arguments, order)
        question = t("Give a credit of {amount} on order {order}?", amount=amount, order=order.id)
        recommendation = t("Give a credit of {amount} on order {order}", amount=amount, order=order.id)
        return _proposal(context, arguments, order, amount, question, recommendation)

    def commit(self, context: Context, proposal: Proposal[Payout]) -> Receipt:
        order_id = proposal.arguments.order_id
        credit_id, amount = _pay(context, "credits", proposal)
        text = t("Gave a credit of {amount} on order {order}.", amount=amount, order=order_id)
        return Receipt(text=text, data={"order_id": order_id, "credit_id": credit_id})

    def undo(self, context: Context, receipt: Receipt) -> None:
        order_system.revoke_credit(context, receipt.data["order_id"], receipt.data["credit_id"])


def _check_amount(asked: Payout, order: Order) -> Money:
    """Return the amount to pay. Raise `Refusal` if it cannot be paid."""
    left = order.left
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


def _proposal(
    context: Context, asked: Payout, order: Order, amount: Money, question: Part, recommendation: Part
) -> Proposal[Payout]:
    return Proposal(
        arguments=Payout(order_id=order.id, amount=amount.amount, currency=order.currency, because=asked.because),
        question=question,
        recommendation=recommendation,
        impact=t("Until someone decides, the customer waits."),
        facts=order.facts(),
        evidence=context.files,
        anomalies=list(_anomalies(context, order)),
        reason=asked.because or None,
        subject=order.id,  # as the order system spells it, so that another spelling cannot evade the loss cap
        amount=amount,
        already_given=order.money(order.given),
    )


def _pay(context: Context, ledger: order_system.Ledger, proposal: Proposal[Payout]) -> tuple[str, Money]:
    """Send the approved payout to the order system. Return its id there, and the amount paid."""
    approved, amount = proposal.arguments, proposal.amount
    if amount is None:
        raise ValueError("a payout was proposed with no amount")
    reason = approved.because or proposal.model_reason or f"Steward, reference {context.run_id}"
    return order_system.pay(context, ledger, approved.order_id, amount.amount, reason), amount


def _anomalies(context: Context, order: Order) -> Iterator[Part]:
    """Yield the card's warnings about earlier payouts and other requests on this order."""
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
    paid = sum(Decimal(run.arguments["amount"]) for run in others if run.state is State.SUCCEEDED)
    if paid > order.given:  # the order system may be slow to show a payment
        total = order.money(Decimal(paid))
        yield t("Steward has given back {total} on this order, which is more than the order system shows.", total=total)
    if any(run.state is State.HANDED_OFF and run.counts_as_paid for run in others):
        yield t("An earlier payment on this order got no answer, and may have gone through.")
