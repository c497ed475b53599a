"""Finds order numbers, addresses and sums of money in free text."""

import re

# An order's number must contain a digit, so that no ordinary word is taken for one.
NUMBER = r"#?(?P<order_id>(?=[a-z_-]{0,63}[0-9])[a-z0-9][a-z0-9_-]{0,63})(?![a-z0-9_-])"
ADDRESS = r"(?<![a-z0-9._%+'-])[a-z0-9_][a-z0-9._%+'-]{0,63}@[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){1,6}"
ORDERS = (
    r"(?<![a-z0-9_-])(?P<order_id>(?:pi|ch|py)_[a-z0-9]{14,60})",  # Stripe's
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


def order_ids(text: str) -> list[str]:
    """Return all that may be an order's number, the likeliest first."""
    text = re.sub(ADDRESS, " ", text, flags=re.IGNORECASE)
    found = (match["order_id"] for pattern in ORDERS for match in re.finditer(pattern, text, re.IGNORECASE))
    return list(dict.fromkeys(found))


def addresses(text: str) -> list[str]:
    return list(dict.fromkeys(re.findall(ADDRESS, text, re.IGNORECASE)))


def figure(written: str) -> str:
    """Return an amount that matched `AMOUNT` as a plain decimal."""
    return re.sub(r",(?=\d{3})", "", written).replace(",", ".")
