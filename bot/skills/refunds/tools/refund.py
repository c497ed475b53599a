"""Sending money back."""

from bot.sdk import Context, Effect, Money, Part, Proposal, Receipt, t
from bot.skills.refunds import order_system
from bot.skills.refunds.orders import Order
from bot.skills.refunds.settings import REFUND
from bot.skills.refunds.tools.payout import Payout, PayoutTool, checked_amount, proposal_for, send


class RefundOrder(PayoutTool):
    """Send a customer's money back for an order. It cannot be undone.

    It checks the amount itself. Call get_order first only to learn one, as for a refund in full.
    """

    name = "refund_order"
    scenario = REFUND.name
    effect = Effect.IRREVERSIBLE
    approve_label = t("Approve refund")

    def propose(self, context: Context, arguments: Payout) -> Proposal[Payout]:
        order = order_system.get_order(context, arguments.order_id)
        amount = checked_amount(arguments, order, order.left_to_refund)
        return proposal_for(
            context,
            arguments,
            order,
            amount,
            label=t("Refund"),
            question=t("Refund {amount} on order {order}?", amount=amount, order=order.id),
            recommendation=_recommendation(order, amount),
        )

    def commit(self, context: Context, proposal: Proposal[Payout]) -> Receipt:
        order_id = proposal.arguments.order_id
        refund_id, amount = send(context, "refunds", proposal)
        text = t("Refunded {amount} on order {order}.", amount=amount, order=order_id)
        return Receipt(text=text, data={"order_id": order_id, "refund_id": refund_id})


def _recommendation(order: Order, amount: Money) -> Part:
    if amount.amount == order.paid:
        return t("Refund order {order} in full", order=order.id)
    if amount.amount == order.left_to_refund:
        return t("Refund the remaining {amount} on order {order}", amount=amount, order=order.id)
    return t("Refund {amount} on order {order}", amount=amount, order=order.id)
