"""The form for a complaint that no model can read. What the message names is looked up, and a person does the rest."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from bot.sdk import Context, Form, FormField, Option, Part, Refusal, t
from bot.skills.refunds import complaints, lookups, mentions, notices
from bot.skills.refunds.orders import Order
from bot.skills.refunds.payouts import GrantCredit, RefundOrder, may_ask
from bot.skills.refunds.settings import RefundsSettings

MOST_TRIED = 3  # of the numbers in a message, and of its addresses
REMEDIES = {RefundOrder: t("Refund"), GrantCredit: t("Store credit")}

log = logging.getLogger(__name__)


def form_for(context: Context, message: str) -> Form:
    """Return the form. It never takes an amount from the message, which only says what its writer wants."""
    tools = [tool for tool in REMEDIES if may_ask(context, tool.scenario)]
    if not tools:
        raise Refusal(t("You may not ask for this."))
    orders = _orders_in(context, message) if RefundOrder in tools else []  # only they may read orders
    policy, source = complaints.policy_on(context, tools[0].scenario)
    policy_hint = t("{label}: {value}", label=source, value=policy) if policy else None
    remedies = [Option(tool.name, REMEDIES[tool]) for tool in tools]
    fields = [
        _order_field(context, orders, message),
        FormField("tool", t("Remedy"), "choice", tools[0].name, remedies, hint=policy_hint),
        _amount_field(orders),
        *(notices.fields("") if context.settings(RefundsSettings).mail else ()),
    ]
    quoted = complaints.shortened(message, complaints.LONGEST_WORDS)
    return Form(
        t("Handle a complaint"), t("Submit"), fields, t("This message goes on the card: {text}", text=f"\n{quoted}")
    )


def _orders_in(context: Context, message: str) -> list[Order]:
    """Return the orders that the message names, or else those of the addresses in it."""

    def found(look_up: Callable[[str], Sequence[Order]], names: Sequence[str]) -> list[Order]:
        orders: dict[str, Order] = {}
        for name in names[:MOST_TRIED]:
            with suppress(Refusal):
                orders |= {order.id: order for order in look_up(name)}
        return list(orders.values())

    try:
        by_number = found(lambda number: [lookups.get_order(context, number)], mentions.order_ids(message))
        return by_number or found(partial(lookups.find_orders, context), mentions.addresses(message))
    except Exception:  # the form still opens, and submitting it asks again
        log.warning("the orders in a message could not be looked up", exc_info=True)
        return []


def _order_field(context: Context, orders: Sequence[Order], message: str) -> FormField:
    label = t("Order")
    if len(orders) > 1:
        options = [Option(order.id, lookups.summary(context, order)) for order in orders]
        return FormField("order_id", label, "choice", options=options, hint=t("Several match, so please choose one."))
    if orders:
        return FormField("order_id", label, value=orders[0].id, hint=lookups.summary(context, orders[0]))
    number = next(iter(mentions.order_ids(message)), None)
    return FormField("order_id", label, value=number, hint=t("I found no order for this message."))


def _amount_field(orders: Sequence[Order]) -> FormField:
    if len(orders) != 1:
        return FormField("amount", t("Amount"), "amount", hint=t("In the currency that the order was paid in."))
    left = orders[0].money(orders[0].left)
    hint: Part = t("Order {order} has {amount} left to refund.", order=orders[0].id, amount=left)
    return FormField("amount", t("Amount"), "amount", f"{left.amount:f}", hint=hint)
