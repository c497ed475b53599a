"""Guesses at loosely worded requests about an order. `intents.toml` has the examples of each kind."""

import re
from functools import partial
from pathlib import Path

from bot.sdk import Context, Guess, Intent, Notice, t
from bot.sdk.text import NUMBER_WORDS
from bot.skills.refunds.phrases import NUMBER
from bot.skills.refunds.tools import REST, GetOrder, GrantCredit, RefundOrder

ORDERS = (
    r"(?<![a-z0-9_-])(?P<order_id>[a-z]{1,10}[-_][a-z_-]{0,10}\d[a-z0-9_-]{0,40})",
    rf"(?:\border(?: number| no\.?| id)?(?: is)?|[订訂]?[单單][号號]?是?|#)[:： ]{{0,2}}{NUMBER}",
    r"(?<![a-z0-9_-])(?P<order_id>[a-z]{1,10}\d{3}[a-z0-9]{0,40})",
    rf"\n{NUMBER}$",  # the answer to "Which order?"
)
AMOUNT = r"(?<![\d.,])(?P<amount>\d{1,3}(?:,\d{3}){1,2}(?:\.\d\d)?|\d{1,9}(?:[.,]\d\d?)?)(?![.,]?\d)"
AMOUNT += r"(?!k\b| ?(?:hundred|thousand|[百千万萬]))"
# The card shows the order's currency, so a sign is passed on only where it names just one.
CURRENCIES = {
    "EUR": "€|eur",
    "GBP": "£|gbp|pound|quid",
    "USD": "usd|美[元金]",
    "TWD": "twd|台[币幣]",
    "CNY": "cny|rmb|人民[币幣]",
}
AMOUNTS = (
    rf"(?:[$€£¥]|\b(?:usd|eur|gbp) ?){AMOUNT}",
    rf"{AMOUNT} ?(?:[$元块塊]|dollar|bucks|{'|'.join(CURRENCIES.values())})",
    rf"(?:\b(?:refund|credit|back|give|them|him|her|of|only|just|amount)"
    rf"|金[额額][是为為:：]?|退[款还還]?|[补補][偿償]?|\n) ?{AMOUNT}"
    # Any other word after it is what it counts, as in "refund 2 flasks".
    r"(?! ?[%天件个個]| ?(?!(?:to|on|for|from|in|as|and|back|because|since|please|instead|only|store|credit)\b)[a-z])",
    rf"{AMOUNT} (?:back|credit|refund|store|off|in)\b",
)
DONT = re.compile(
    r"\b(?:don['’]?t|do not|no need to|never) (?:refund|credit|give)|(?:不[要用必]|[别別]).{0,12}退", re.I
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
    order = next(filter(None, (re.search(pattern, message, re.IGNORECASE) for pattern in ORDERS)), None)
    if order is None:
        return Guess(tool, question=Notice(t("Which order is it? Please give me its number.")))
    typed = order["order_id"]
    arguments = {"order_id": typed.upper() if re.fullmatch(r"[A-Za-z]{1,4}-\d+", typed) else typed}
    if tool == GetOrder.name:
        return Guess(tool, arguments)
    rest = "" if ALL_OF_IT.search(message) else message.replace(typed, " ")
    if amount := _amount(rest):
        arguments["amount"] = re.sub(r",(?=\d{3})", "", amount["amount"]).replace(",", ".")
        if currency := next((code for code, sign in CURRENCIES.items() if re.search(sign, amount[0], re.I)), None):
            arguments["currency"] = currency
    elif tool == GrantCredit.name or A_PART.search(rest) or OTHER_NUMBER.search(rest):  # never all by mistake
        return Guess(tool, arguments, Notice(t("How much should it be?"), private=True))
    return Guess(tool, {"amount": REST, "because": message.partition("\n")[0]} | arguments)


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
