"""Guesses at loosely worded requests about an order. `intents.toml` has the examples of each kind."""

import re
from functools import partial
from pathlib import Path

from bot.sdk import Call, Context, Guess, Intent, Notice, t
from bot.sdk.text import NUMBER_WORDS
from bot.skills.refunds import mentions
from bot.skills.refunds.lookups import FindOrders, GetOrder
from bot.skills.refunds.mentions import AMOUNTS, CURRENCIES
from bot.skills.refunds.payouts import REST, GrantCredit, RefundOrder

DONT = re.compile(
    r"\b(?:don['’]?t|do not|no need to|never) (?:refund|credit|give)|(?:不[要用必]|[别別]).{0,12}退", re.I
)
SHOPPING = re.compile(
    r"\b(?:order|bought|buy|purchas|paid|refund|credit|voucher|customer|complain)|[订訂][单單]|[买買退]|[顾顧]客|客[户戶]",
    re.I,
)
IN_WORDS = "|".join(word for word in NUMBER_WORDS if word.isascii() and word != "one")
OTHER_NUMBER = re.compile(
    rf"(?:\d|\b(?:{IN_WORDS}|hundred|thousand)\b)"
    r"(?![\d.,]{0,12} ?(?:days?|weeks?|months?|times|st|nd|rd|th|[天周週次号號月日]))"
    r"|[一二两兩三四五六七八九十百千万萬] ?(?:[元块塊件]|美[元金])|(?:退款?|[补補][偿償]?)[二两兩三四五六七八九十百千]",
    re.IGNORECASE,
)
A_PART = re.compile(
    r"\b(?:partial\w*|part|half|some|shipping|postage|percent|one of|except|apart from|minus|less)\b"
    r"|%|一半|部分|[运運][费費]|除了|扣[除掉]",
    re.IGNORECASE,
)
# The answer to "How much?" that overrules whatever came before.
ALL_OF_IT = re.compile(
    r"\n(?:(?:in |the )?(?:all|full|whole|everything|rest)\b|全[部额額]?)[^\n\d]{0,20}$", re.IGNORECASE
)


def about_order(tool: str, context: Context, message: str) -> Guess | None:
    if DONT.search(message):
        return None
    if not (named := mentions.order_ids(message)):
        if addresses := mentions.addresses(message):
            return Guess(FindOrders.name, {"email": addresses[0]})
        return Guess(tool, question=Notice(t("Which order is it? Please give me its number.")))
    typed = named[0]
    arguments = {"order_id": typed.upper() if re.fullmatch(r"[A-Za-z]{1,4}-\d+", typed) else typed}
    if tool == GetOrder.name:
        return Guess(tool, arguments)
    rest = "" if ALL_OF_IT.search(message) else message.replace(typed, " ")
    if amount := _amount(rest):
        arguments["amount"] = mentions.figure(amount["amount"])
        if currency := next((code for code, sign in CURRENCIES.items() if re.search(sign, amount[0], re.I)), None):
            arguments["currency"] = currency
    elif tool == GrantCredit.name or A_PART.search(rest) or OTHER_NUMBER.search(rest):  # never all by mistake
        return Guess(tool, arguments, Notice(t("How much should it be?"), private=True))
    return Guess(tool, {"amount": REST, "because": message.partition("\n")[0]} | arguments)


def by_address(context: Context, message: str) -> Call | None:
    """Return a search for the orders of a customer whom the message names, as the last guess at it."""
    addresses = mentions.addresses(message)
    return Call(FindOrders.name, {"email": addresses[0]}) if addresses and SHOPPING.search(message) else None


def _amount(text: str) -> re.Match[str] | None:
    """Return the amount in the last line that has any, unless it has two, as "they paid $129, give 20 back" does."""
    for line in reversed(re.split("(?=\n)", text)):
        if found := [match for pattern in AMOUNTS for match in re.finditer(pattern, line, re.IGNORECASE)]:
            return found[0] if len({match["amount"] for match in found}) == 1 else None
    return None


INTENTS = Intent.read(
    Path(__file__).with_name("intents.toml"),
    **{tool.name: partial(about_order, tool.name) for tool in (RefundOrder, GrantCredit, GetOrder)},
)
