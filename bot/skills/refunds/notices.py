"""The notice to the customer: someone's own words or a fixed template, and Steward's sentence on what was paid."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from unicodedata import normalize

from babel.numbers import get_currency_precision, get_currency_symbol, is_currency

from bot.sdk import Context, FormField, Money, Part, Refusal, t
from bot.sdk.text import NUMBER_WORDS
from bot.skills.refunds import mentions
from bot.skills.refunds.orders import Order
from bot.skills.refunds.settings import REFUND, RefundsSettings

LONGEST = 2000  # characters, so that a card always shows a notice whole
# Looser than `mentions.AMOUNT`, since a notice is in the customer's language and their way of writing numbers.
FIGURE = r"(?<![\d.,])(?P<amount>\d{1,9}(?:[.,'’ ]\d{3}){0,3}(?:[.,]\d\d?)?)(?![.,]?\d)"
CODE = r"(?P<code>(?-i:[A-Z]{3}))"
SIGN = r"(?P<sign>[$€£¥₩₹₪₫₺₱฿])"
# A figure is a sum if it has a currency, or stands beside a word such as "refunded" and counts nothing else.
SUMS = (
    rf"{SIGN} ?{FIGURE}",
    rf"{FIGURE} ?{SIGN}(?! ?\d)",
    rf"(?<![a-z]){CODE} ?{FIGURE}",
    rf"{FIGURE} ?{CODE}(?![a-z])",
    rf"{FIGURE} ?(?:[元块塊円圓]|美[元金]|(?:dollar|euro|pound|yen|franc|peso|rupee|kr|zł|back)s?\b)",
    rf"(?:\b(?:refund(?:ed|ing)?|credit(?:ed|ing)?|sum|amount|total)(?: you| of| is| for)?"
    rf"|退[款还還回]?|[补補][偿償]) ?{FIGURE}"
    r"(?! ?(?:[%天件个個]|(?:[-–~至到]|to) ?\d|(?!(?:to|on|for|from|in|as|and|is|has|will|today|now)\b)[a-z]))",
)
IN_WORDS = re.compile(
    rf"\b(?:{'|'.join(word for word in NUMBER_WORDS if word.isascii())}|[a-z]{{3,5}}ty|hundred|thousand) "
    r"(?:dollar|euro|pound|buck|yen)s?\b|[一二两兩三四五六七八九十百千万萬](?:元|[块塊][钱錢]|美[元金])",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Letter:
    subject: str
    body: str


def compose(context: Context, scenario: str, order_id: str, amount: Money, words: str) -> Letter:
    """Return the mail. With no `words`, it is the fixed template."""
    subject: Part
    if scenario == REFUND.name:
        subject = t("Your refund")
        paid = t(
            "We have refunded {amount} on your order {order}. "
            "It goes back the way that you paid, and may take some days to show.",
            amount=amount,
            order=order_id,
        )
    else:
        subject = t("Your store credit")
        paid = t("We have given you a store credit of {amount} for your order {order}.", amount=amount, order=order_id)
    parts: list[Part] = [words, paid] if words else [t("Hello,"), paid, t("Thank you for your patience.")]
    mail = context.settings(RefundsSettings).mail
    language = (mail and mail.language) or context.config.language
    return Letter(context.render(subject, language), "\n\n".join(context.render(part, language) for part in parts))


def check_sums(words: str, amount: Money, order: Order) -> None:
    """Refuse words that name a sum other than the one to be paid. Beside that one, they may name the order's price."""
    if IN_WORDS.search(words):
        raise Refusal(t("Please write any sum in the notice in figures, or leave it out."), field="notice")
    without_id = re.sub(rf"(?<![\d.,]){re.escape(order.id)}(?![.,]?\d)", " ", normalize("NFKC", words))
    named = dict(_sums(without_id, amount.currency))
    allowed = {amount.amount, order.paid} if amount.amount in named.values() else {amount.amount}
    if wrong := next((written for written, value in named.items() if value not in allowed), None):
        why = t(
            "The notice says {sum}, but the amount is {amount}. Please correct it, or leave the sum out.",
            sum=wrong,
            amount=amount,
        )
        raise Refusal(why, field="notice")


def fields(words: str, *, is_sent: bool = True) -> list[FormField]:
    """Return the inputs by which a person words the notice, or does without one."""
    hint = t("Steward adds a sentence with the amount. Leave this empty for the standard text.")
    return [
        FormField("notice", t("Words for the customer"), "long_text", words, optional=True, hint=hint),
        FormField("tell_customer", t("Mail the customer"), "switch", is_sent),
    ]


def _sums(words: str, currency: str) -> Iterator[tuple[str, Decimal | None]]:
    """Yield each sum as it is written, with its value, or with None if it is in another currency."""
    for match in (match for pattern in SUMS for match in re.finditer(pattern, words, re.IGNORECASE)):
        if (code := match.groupdict().get("code")) and not is_currency(code):
            continue
        named = {code for code, sign in mentions.CURRENCIES.items() if re.search(sign, match[0], re.IGNORECASE)}
        *groups, last = re.split("[.,'’ ]", match["amount"])
        has_fraction = groups and (len(last) < 3 or get_currency_precision(currency) == 3)  # 1,200 and 1.200 are alike
        value = Decimal(f"{''.join(groups)}{'.' if has_fraction else ''}{last}")
        signs = {match.groupdict().get("sign"), *re.findall(SIGN, get_currency_symbol(currency, "en"))} - {None}
        yield match[0].strip(), value if named | {code or currency} == {currency} and len(signs) < 2 else None
