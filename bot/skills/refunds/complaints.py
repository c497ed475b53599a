"""What a payout's card shows beside the order: the customer's words, and the handbook's policy.

Both are found once, for a new request, and then kept with it. So an edit of the handbook voids nobody's yes.
"""

import re
from collections.abc import Iterator

from bot.sdk import Arguments, Call, Context, Fact, Failure, Markdown, Part, Refusal, plural, t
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


class Case(Arguments):
    """The background of a payout. Only Steward's code fills it in."""

    words: str = ""
    senders: tuple[str, ...] = ()  # the addresses in those words
    orders_to_choose_from: int = 0  # where the words do not name the order
    policy: str = ""
    source: str = ""

    def facts(self, order: Order) -> Iterator[Fact]:
        if self.words:
            yield Fact(t("Customer"), " · ".join(filter(None, [order.customer, order.email])) or "–")
            yield Fact(t("Forwarded message"), self.words, wide=True)
        if self.policy:
            yield Fact(t("Policy, from {source}", source=self.source), Markdown(self.policy), wide=True)

    def warnings(self, order: Order) -> Iterator[Part]:
        if order.email and self.senders and order.email.casefold() not in map(str.casefold, self.senders):
            yield t("The message does not give the order's address, so it may be from someone else.")
        if (others := self.orders_to_choose_from - 1) > 0:
            yield plural(
                "The message does not name this order, and the customer has {count} other.",
                "The message does not name this order, and the customer has {count} others.",
                others,
            )


def case_for(context: Context, scenario: str, order: Order) -> Case:
    """Return the case of the run at hand, or gather one. A corrected request keeps the customer's words."""
    earlier = context.run(context.run_id)
    kept = Case.model_validate(earlier.arguments.get("case", {})) if earlier else Case()
    if earlier and not context.forwarded and (earlier.scenario, earlier.subject) == (scenario, order.id):
        return kept
    words, (policy, source) = context.forwarded or kept.words, policy_on(context, scenario)
    is_named = order.id.lstrip("#").casefold() in map(str.casefold, re.findall(r"[\w-]+", words, re.ASCII))
    return Case(
        words=shortened(words, LONGEST_WORDS),
        senders=tuple(mentions.addresses(words)),
        orders_to_choose_from=_count_orders(context, order) if words and not is_named else 0,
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


def _count_orders(context: Context, order: Order) -> int:
    try:
        return len(lookups.find_orders(context, order.email)) if order.email else 0
    except (Refusal, Failure):  # as from a system that cannot search
        return 0
