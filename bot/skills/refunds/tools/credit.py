"""Granting a store credit, and taking it back."""

from bot.sdk import Context, Effect, Proposal, Receipt, Refusal, t
from bot.skills.refunds import order_system
from bot.skills.refunds.settings import CREDIT, REFUND
from bot.skills.refunds.tools.payout import Payout, PayoutTool, checked_amount, proposal_for, send


class GrantCredit(PayoutTool):
    """Give the customer of an order a store credit. No money is sent, and it can be taken back."""

    name = "grant_credit"
    scenario = CREDIT.name
    effect = Effect.REVOCABLE
    approve_label = t("Approve credit")

    def propose(self, context: Context, arguments: Payout) -> Proposal[Payout]:
        _check_requester(context)
        order = order_system.get_order(context, arguments.order_id)
        amount = checked_amount(arguments, order, order.left_to_credit)
        return proposal_for(
            context,
            arguments,
            order,
            amount,
            label=t("Credit"),
            question=t("Give a credit of {amount} on order {order}?", amount=amount, order=order.id),
            recommendation=t("Give a credit of {amount} on order {order}", amount=amount, order=order.id),
        )

    def commit(self, context: Context, proposal: Proposal[Payout]) -> Receipt:
        order_id = proposal.arguments.order_id
        credit_id, amount = send(context, "credits", proposal)
        text = t("Gave a credit of {amount} on order {order}.", amount=amount, order=order_id)
        return Receipt(text=text, data={"order_id": order_id, "credit_id": credit_id})

    def undo(self, context: Context, receipt: Receipt) -> None:
        order_system.revoke_credit(context, receipt.data["order_id"], receipt.data["credit_id"])


def _check_requester(context: Context) -> None:
    """The card shows the order. So where credits name no requesters, they are for those who may read orders."""
    if context.rules(CREDIT.name).requesters is None and not context.rules(REFUND.name).may_ask(context.actor.id):
        raise Refusal(t("You may not ask for this."))
