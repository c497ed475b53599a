"""What a card warns of in an order's past: earlier payouts, and other requests for one."""

from collections.abc import Iterator
from decimal import Decimal

from bot.sdk import Context, Part, State, plural, t
from bot.skills.refunds.orders import Order
from bot.skills.refunds.settings import CREDIT, REFUND

OPEN_STATES = (State.AWAIT_CONFIRMATION, State.AWAIT_APPROVAL, State.APPROVED, State.EXECUTING)


def warnings(context: Context, order: Order) -> Iterator[Part]:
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
