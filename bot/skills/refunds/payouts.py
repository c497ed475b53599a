"""The tools that refund an order, and grant a store credit on it."""

import re
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import Field, WithJsonSchema
from pydantic.json_schema import SkipJsonSchema

from bot.sdk import (
    Arguments,
    CommitMode,
    Context,
    Effect,
    Fact,
    Failure,
    FormField,
    Money,
    Part,
    Pending,
    Proposal,
    Receipt,
    Refusal,
    UnknownOutcome,
    WriteTool,
    t,
)
from bot.skills.refunds import complaints, history, mail, notices, outcomes, providers
from bot.skills.refunds.lookups import get_order
from bot.skills.refunds.orders import TEST_ACCOUNT, CurrencyCode, Order, OrderId, Payment, Status
from bot.skills.refunds.settings import CREDIT, REFUND, RefundsSettings, is_address

# An amount that stands for all that is left. The router uses it, as it cannot look that up; the model names a sum.
REST = "rest"
# A sign such as $ or 元 is not accepted, as several currencies share it. Nor are 1,200 and 1.200, which are ambiguous.
SUM = r"(?P<amount>[0-9]{1,9}(?:\.[0-9]{1,2})?)(?: ?(?P<currency>(?-i:[A-Z]{3})))?"
AMOUNT_SCHEMA = WithJsonSchema({"type": "string", "description": "A decimal in the order's currency, such as 12.50."})
Pay = Callable[[str, Money, str, str], Payment]  # a provider's `refund` or `credit`


class Payout(Arguments):
    order_id: OrderId
    amount: Annotated[Literal["rest"] | Decimal, AMOUNT_SCHEMA]
    currency: CurrencyCode | None = Field(None, description="Its ISO code, if the person named one.")
    notice: str = Field(
        "",
        max_length=notices.LONGEST,
        description=(
            "For a complaint, or when asked: the start of the mail that the customer gets afterwards, in their "
            "language, with a greeting and no sign-off. Steward ends it with the amount given back, so name no sum. "
            "Without it, they get a standard text."
        ),
    )
    because: SkipJsonSchema[str] = ""  # the reason, in the person's own words
    tell_customer: SkipJsonSchema[bool] = True


class PayoutTool(WriteTool[Payout]):
    """The base of the two tools that give money back: a refund and a credit."""

    arguments = Payout
    commit_mode = CommitMode.IDEMPOTENT
    on_demand = True
    private = True
    edit_label: Part = t("Change amount")
    form_title: Part = t("Change amount")

    def fields(self, context: Context, values: Mapping[str, Any]) -> Sequence[FormField]:
        hint = t("In {currency}.", currency=values["currency"]) if values.get("currency") else None
        fields = [FormField("amount", t("Amount"), "amount", values.get("amount"), hint=hint)]
        if context.settings(RefundsSettings).mail:
            fields += notices.fields(values.get("notice", ""), is_sent=values.get("tell_customer", True))
        return fields

    def amend(self, context: Context, arguments: Payout, words: str) -> Mapping[str, Any] | None:
        if not (match := re.fullmatch(SUM, words)):
            return None
        return arguments.model_dump(mode="json") | {name: value for name, value in match.groupdict().items() if value}

    def _proposal(
        self, context: Context, asked: Payout, order: Order, amount: Money, question: Part, recommendation: Part
    ) -> Proposal[Payout]:
        case = complaints.case_for(context, self.scenario, order)
        mail_to, notice = self._notice(context, asked, order, amount)
        customer = " · ".join(filter(None, [order.customer, order.email])) if context.forwarded else ""
        found = {"order_id": order.id, "amount": amount.amount, "currency": order.currency}
        return Proposal(
            arguments=asked.model_copy(update=found),
            question=question,
            recommendation=recommendation,
            impact=t("Until someone decides, the customer waits."),
            facts=[*order.facts(), *([Fact(t("Customer"), customer)] if customer else []), *case.facts(), *notice],
            evidence=context.files,
            forwarded=complaints.shortened(context.forwarded, complaints.LONGEST_WORDS),
            anomalies=[*history.warnings(context, order), *case.warnings()],
            reason=asked.because or None,
            subject=order.id,  # as the order system spells it, so that another spelling cannot evade the loss cap
            amount=amount,
            already_given=order.money(order.given),
            data={"case": case.model_dump(mode="json"), "mail_to": mail_to},
        )

    def _notice(self, context: Context, asked: Payout, order: Order, amount: Money) -> tuple[str | None, list[Fact]]:
        """Return the address that the notice goes to, if any, and what the card says of it."""
        label = t("Notice to the customer")
        if context.settings(RefundsSettings).mail is None:
            return None, [Fact(label, t("None is sent, as no mail is set up."), wide=True)] if asked.notice else []
        if not asked.tell_customer:
            return None, [Fact(label, t("None is sent."), wide=True)]
        if not (order.email and is_address(order.email)):
            return None, [Fact(label, t("None is sent, as the order has no usable address."), wide=True)]
        notices.check_sums(asked.notice, amount, order)
        letter = notices.compose(context, self.scenario, order.id, amount, asked.notice)
        return order.email, [Fact(t("Mail to {address}, once it is paid", address=order.email), letter.body, wide=True)]

    def _pay(self, context: Context, proposal: Proposal[Payout], pay: Pay) -> Payment:
        """Store the notice, which waits for the run's success, and then have the provider pay."""
        approved, amount = proposal.arguments, _amount(proposal)
        if mail_to := proposal.data.get("mail_to"):
            run = context.run(context.run_id)
            words = approved.notice if run and run.decided_by else ""  # nobody has read them otherwise
            mail.queue(context, mail_to, notices.compose(context, self.scenario, approved.order_id, amount, words))
        reason = approved.because or proposal.model_reason or f"Steward, reference {context.run_id}"
        return pay(approved.order_id, amount, context.idempotency_key, reason)

    def _conclude(self, context: Context, proposal: Proposal[Payout], payment: Payment) -> list[Fact]:
        """Raise unless just what was approved has been paid. Let the notice go, and return the receipt's facts."""
        amount, mail_to = _amount(proposal), proposal.data.get("mail_to")
        try:
            outcomes.check_paid(payment, amount)
        except (Failure, UnknownOutcome):
            mail.cancel(context)  # it would be untrue, whatever a person later says of the run
            raise
        facts = [TEST_ACCOUNT] if TEST_ACCOUNT in proposal.facts else []
        if mail_to:
            mail.release(context)
            outlook = t("It goes to {address}. You will hear if it cannot be sent.", address=mail_to)
            facts.append(Fact(t("Notice to the customer"), outlook, wide=True))
        return facts


class RefundOrder(PayoutTool):
    """Send a customer's money back for an order. It cannot be undone.

    It checks the amount itself. Call get_order first only to learn one, as for a refund in full.
    """

    name = "refund_order"
    scenario = REFUND.name
    effect = Effect.IRREVERSIBLE
    approve_label = t("Approve refund")

    def propose(self, context: Context, arguments: Payout) -> Proposal[Payout]:
        order = get_order(context, arguments.order_id)
        amount = _check_amount(arguments, order, order.no_refund)
        question = t("Refund {amount} on order {order}?", amount=amount, order=order.id)
        recommendation = t("Refund {amount} on order {order}", amount=amount, order=order.id)
        return self._proposal(context, arguments, order, amount, question, recommendation)

    def commit(self, context: Context, proposal: Proposal[Payout]) -> Receipt | Pending:
        provider, order_id, amount = providers.connect(context), proposal.arguments.order_id, _amount(proposal)
        refund = (
            outcomes.look_again(context, context.pending.data)
            if context.pending
            else self._pay(context, proposal, provider.refund)
        )
        if refund is None or refund.status is Status.PENDING:
            return outcomes.still_pending(context, order_id, refund)
        return Receipt(
            text=t("Refunded {amount} on order {order}.", amount=amount, order=order_id),
            facts=self._conclude(context, proposal, refund),
            data={"order_id": order_id, "refund_id": refund.id},
            may_fail_until=context.now + provider.may_fail_for if provider.may_fail_for else None,
        )

    def verify(self, context: Context, proposal: Proposal[Payout], receipt: Receipt) -> None:
        outcomes.verify(context, receipt.data, _amount(proposal))


class GrantCredit(PayoutTool):
    """Give the customer of an order a store credit. No money is sent, and it can be taken back."""

    name = "grant_credit"
    scenario = CREDIT.name
    effect = Effect.REVOCABLE
    approve_label = t("Approve credit")

    def propose(self, context: Context, arguments: Payout) -> Proposal[Payout]:
        if not may_ask(context, self.scenario):
            raise Refusal(t("You may not ask for this."))
        order = get_order(context, arguments.order_id)
        amount = _check_amount(arguments, order, order.no_credit)
        question = t("Give a credit of {amount} on order {order}?", amount=amount, order=order.id)
        recommendation = t("Give a credit of {amount} on order {order}", amount=amount, order=order.id)
        return self._proposal(context, arguments, order, amount, question, recommendation)

    def commit(self, context: Context, proposal: Proposal[Payout]) -> Receipt:
        order_id = proposal.arguments.order_id
        credit = self._pay(context, proposal, providers.connect(context).credit)
        return Receipt(
            text=t("Gave a credit of {amount} on order {order}.", amount=_amount(proposal), order=order_id),
            facts=self._conclude(context, proposal, credit),
            data={"order_id": order_id, "credit_id": credit.id},
        )

    def undo(self, context: Context, receipt: Receipt) -> None:
        key = f"{context.idempotency_key}-undo"
        providers.connect(context).revoke_credit(receipt.data["order_id"], receipt.data["credit_id"], key)


def configured(settings: RefundsSettings) -> list[PayoutTool]:
    """Return the two tools as they are with this provider, and with mail or without."""
    refund, credit = tools = [RefundOrder(), GrantCredit()]
    if not settings.refunds.tracks_credits:
        credit.commit_mode = CommitMode.AT_MOST_ONCE
    for tool in (refund, credit) if settings.mail else ():
        tool.edit_label, tool.form_title = WriteTool.edit_label, WriteTool.form_title
    return tools


def may_ask(context: Context, scenario: str) -> bool:
    """Return whether the actor may ask for this. A card shows the order, so credits fall back on who may read those."""
    rules = context.rules(scenario)
    return (context.rules(REFUND.name) if rules.requesters is None else rules).may_ask(context.actor.id)


def _amount(proposal: Proposal[Payout]) -> Money:
    if proposal.amount is None:
        raise ValueError("a payout was proposed with no amount")
    return proposal.amount


def _check_amount(asked: Payout, order: Order, obstacle: Part | None) -> Money:
    """Return the amount to pay. Raise `Refusal` if it cannot be paid."""
    left = order.left
    if obstacle:
        raise Refusal(obstacle, field="order_id")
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
    if amount % order.unit:
        raise Refusal(t("The amount must be a multiple of {unit}.", unit=order.money(order.unit)), field="amount")
    return order.money(amount.quantize(order.unit))
