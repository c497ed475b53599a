"""Reading an order."""

from bot.sdk import Answer, Arguments, Context, Fact, Notice, ReadTool, t
from bot.skills.refunds import order_system
from bot.skills.refunds.orders import OrderId
from bot.skills.refunds.settings import REFUND


class OneOrder(Arguments):
    order_id: OrderId


class GetOrder(ReadTool[OneOrder]):
    """Look up a customer's order: what was paid, its earlier refunds and credits, and what is left to refund."""

    name = "get_order"
    arguments = OneOrder
    untrusted = False
    scenario = REFUND.name  # so that its `requesters` are also who may read orders
    private = True

    def read(self, context: Context, arguments: OneOrder) -> Answer:
        order = order_system.get_order(context, arguments.order_id)
        facts = [
            *order.facts(),
            Fact(t("Customer"), order.customer or "–"),
            Fact(t("Status"), order.status or "–"),
            Fact(t("Refunded"), order.money(order.refunded)),
            Fact(t("Credited"), order.money(order.credited)),
        ]
        left = order.money(order.left_to_refund)
        text = t("Order {order} has {amount} left to refund.", order=order.id, amount=left)
        data = order.model_dump(mode="json", exclude_none=True) | {"left_to_refund": f"{left.amount:f}"}
        return Answer(data, Notice(text, facts=facts))
