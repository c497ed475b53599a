"""The tools that read an order, and find a customer's orders."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from pydantic import Field

from bot.sdk import (
    Answer,
    Arguments,
    Button,
    Call,
    Context,
    Day,
    Fact,
    Line,
    Notice,
    Part,
    ReadTool,
    Refusal,
    State,
    plural,
    t,
)
from bot.skills.refunds import providers
from bot.skills.refunds.orders import Order, OrderId, Payment, Status
from bot.skills.refunds.providers.base import MOST_FOUND
from bot.skills.refunds.settings import CREDIT, REFUND, RefundsSettings, is_address

SEVERAL = "Several match. Unless what was said settles which is meant, ask the person, and never guess."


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
        order = get_order(context, arguments.order_id)
        facts = [
            *order.facts(),
            Fact(t("Customer"), order.customer or "–"),
            Fact(t("Status"), order.status or "–"),
            Fact(t("Refunded"), order.money(order.refunded)),
            Fact(t("Credited"), order.money(order.credited)),
        ]
        text = t("Order {order} has {amount} left to refund.", order=order.id, amount=order.money(order.left))
        return Answer(_for_model(order), Notice(text, facts=facts, warnings=list(filter(None, [order.no_refund]))))


class CustomerQuery(Arguments):
    email: str = Field(max_length=254, description="The customer's address.")


class FindOrders(ReadTool[CustomerQuery]):
    """Find a customer's newest orders by their e-mail address, as for a complaint that gives no order's number."""

    name = "find_orders"
    arguments = CustomerQuery
    on_demand = True
    untrusted = False
    scenario = REFUND.name
    private = True

    def read(self, context: Context, arguments: CustomerQuery) -> Answer:
        orders = find_orders(context, email := arguments.email)
        data: dict[str, Any] = {"orders": [_for_model(order) for order in orders]}
        if not orders:
            return Answer(data, Notice(t("I found no order for {address}.", address=email)))
        if len(orders) > 1:
            data["note"] = SEVERAL
        text = plural(
            "I found {count} order for {address}.", "I found {count} orders for {address}.", len(orders), address=email
        )
        lines = [
            Line(summary(context, order), [Button(t("Show"), Call(GetOrder.name, {"order_id": order.id}))])
            for order in orders
        ]
        older = [t("Older orders are left out.")] if len(orders) >= MOST_FOUND else []
        return Answer(data, Notice(text, lines=lines, small_print=older))


def get_order(context: Context, order_id: str) -> Order:
    """Return the order as it stands, or refuse if there is none."""
    if (order := providers.connect(context).order(order_id)) is None:
        raise Refusal(t("There is no order {order}.", order=order_id), field="order_id")
    return _with_own_credits(context, order)


def find_orders(context: Context, email: str) -> list[Order]:
    if not is_address(email):
        raise Refusal(t("{text} is not an e-mail address.", text=email), field="email")
    return [_with_own_credits(context, order) for order in providers.connect(context).orders_of(email)]


def summary(context: Context, order: Order) -> Part:
    """Return one line that tells an order from the customer's others."""
    placed = [Day(order.placed_at.astimezone(context.actor.zone).date())] if order.placed_at else []
    parts: list[Part] = [order.id, *placed, order.money(order.paid), *([order.goods] if order.item else [])]
    line = parts[0]
    for part in parts[1:]:
        line = t("{first} · {second}", first=line, second=part)
    return line


def _with_own_credits(context: Context, order: Order) -> Order:
    """Return the order with the credits that Steward gave on it, where the provider does not tie them to an order."""
    if context.settings(RefundsSettings).refunds.tracks_credits:
        return order
    given = (run for run in context.runs_about(order.id) if run.state in (State.SUCCEEDED, State.UNDOING))
    credits = [Payment(run.id, Decimal(run.arguments["amount"])) for run in given if run.scenario == CREDIT.name]
    return replace(order, credits=credits)


def _for_model(order: Order) -> dict[str, Any]:
    def listed(payments: Sequence[Payment]) -> list[dict[str, str]]:
        return [
            {"id": one.id, "amount": f"{one.amount:f}"}
            | ({"status": "pending"} if one.status is Status.PENDING else {})
            for one in payments
        ]

    # Not the customer's name, which they typed themselves: it could hold instructions, and this result is trusted.
    shown = ("id", "currency", "item", "quantity", "status", "placed_at", "no_refund", "no_credit")
    return {name: value for name in shown if (value := getattr(order, name)) is not None} | {
        **({"email": order.email} if order.email and is_address(order.email) else {}),
        "paid": f"{order.paid:f}",
        "refunds": listed(order.refunds),
        "credits": listed(order.credits),
        "left_to_refund": f"{order.left:f}",
    }
