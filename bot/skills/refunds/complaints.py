"""What a payout's card shows beside the order: the handbook's policy, and how well a complaint fits the order.

Both are found once, for a new request, and then kept with it. So an edit of the handbook voids nobody's yes.
"""

import re
from collections.abc import Iterator

from pydantic import BaseModel

from bot.sdk import Call, Context, Fact, Failure, Markdown, Part, Refusal, plural, t
from bot.skills.refunds import lookups, mentions
from bot.skills.refunds.orders import Order
from bot.skills.refunds.settings import CREDIT, REFUND

LONGEST_WORDS, LONGEST_POLICY = 1500, 600
# By scenario: the handbook's searches, and what a passage must mention. One on staff's expenses says "refund" too.
SEARCHES = {
    REFUND.name: (("refund policy for a customer's order", "客戶 訂單 退款"), re.compile(r"(?i)refund|退[款貨货]")),
    CREDIT.name: (
        ("store credit for a customer's order", "客戶 訂單 購物金"),
        re.compile(r"(?i)credit|[购購]物金|抵用金|代金券"),
    ),
}
ABOUT_CUSTOMERS = re.compile(r"(?i)customer|buyer|shopper|\border|[客顧顾][戶户客人]|[订訂][单單]")


class Case(BaseModel, frozen=True):
    """The background of a payout, which its proposal keeps as data."""

    is_from_elsewhere: bool = False  # the complaint has addresses, and none is the order's
    other_orders: int = 0  # of the customer, where the complaint does not name this one
    policy: str = ""
    source: str = ""

    def facts(self) -> list[Fact]:
        label = t("Policy, from {source}", source=self.source)
        return [Fact(label, Markdown(self.policy), wide=True)] if self.policy else []

    def warnings(self) -> Iterator[Part]:
        if self.is_from_elsewhere:
            yield t("The message does not give the order's address, so it may be from someone else.")
        if self.other_orders:
            yield plural(
                "The message does not name this order, and the customer has {count} other.",
                "The message does not name this order, and the customer has {count} others.",
                self.other_orders,
            )


def case_for(context: Context, scenario: str, order: Order) -> Case:
    """Return the case of the run at hand, or gather one for a new or corrected request."""
    earlier, words = context.run(context.run_id), context.forwarded
    if earlier and context.said_at is None:  # an edit or a recheck, and no new message
        return Case.model_validate(earlier.data.get("case", {}))
    policy, source = policy_on(context, scenario)
    senders = {address.casefold() for address in mentions.addresses(words)}
    is_named = order.id.lstrip("#").casefold() in map(str.casefold, re.findall(r"[\w-]+", words, re.ASCII))
    return Case(
        is_from_elsewhere=bool(order.email and senders and order.email.casefold() not in senders),
        other_orders=_other_orders(context, order) if words and not is_named else 0,
        policy=policy,
        source=source,
    )


def policy_on(context: Context, scenario: str) -> tuple[str, str]:
    """Return the handbook's passage on refunds or on credits, and its source. Both are empty if it has none."""
    queries, subject = SEARCHES[scenario]
    for query in queries:
        try:
            found = context.look_up(Call("search_handbook", {"query": query})) or {"passages": []}
        except Refusal:  # its folder is gone, which must not hold up a refund
            break
        for passage in found["passages"]:
            text = f"{passage['source']}\n{passage['text']}"
            if subject.search(text) and ABOUT_CUSTOMERS.search(text):
                return shortened(passage["text"], LONGEST_POLICY), passage["source"]
    return "", ""


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}…"


def _other_orders(context: Context, order: Order) -> int:
    try:
        return sum(one.id != order.id for one in lookups.find_orders(context, order.email)) if order.email else 0
    except (Refusal, Failure):  # as from a system that cannot search
        return 0
