"""Recognises a plain request about an order without the model. A phrase must match the whole message."""

import re

from babel.numbers import is_currency

from bot.sdk import Call, Context
from bot.sdk.text import normalized
from bot.skills.refunds.lookups import FindOrders, GetOrder
from bot.skills.refunds.mentions import ADDRESS, NUMBER
from bot.skills.refunds.payouts import REST, SUM, GrantCredit, RefundOrder

ORDER = rf"(?:the )?order (?:number |no\. ?)?{NUMBER}"
ORDER_ZH = rf"[订訂][单單][号號]? ?{NUMBER} ?"

REFUND_ZH, CREDIT_ZH = "(?:退款|退)", "(?:抵用金|[购購]物金|代金券|[额額]度)"
GRANT_ZH = "(?:[发發]放?|[补補][偿償])"

ENGLISH = {
    RefundOrder.name: (
        rf"(?:fully )?refund {ORDER}(?: in full)?",
        rf"refund (?=[a-z]+[-_][0-9]){NUMBER}(?: in full)?",  # SO-1042 cannot be an amount
        rf"refund {SUM} (?:on|for|of|to|from) {ORDER}",
        rf"refund {ORDER} (?:by|for|with) {SUM}",
        rf"(?:give|issue) a (?:full )?refund (?:on|for) {ORDER}",
        rf"(?:give|issue) a refund of {SUM} (?:on|for) {ORDER}",
    ),
    GrantCredit.name: (
        rf"(?:give|grant) {ORDER} an? (?:store )?credit of {SUM}",
        rf"(?:give|grant|issue) a (?:store )?credit of {SUM} (?:on|for|to) {ORDER}",
        rf"credit {SUM} (?:on|to) {ORDER}",
        rf"credit {ORDER} (?:by|for|with) {SUM}",
    ),
    GetOrder.name: (rf"(?:(?:show(?: me)?|look up|check|what is the status of) )?{ORDER}",),
    FindOrders.name: (
        rf"(?:(?:show(?: me)?|find|list|look up) )?(?:the |all )?orders? (?:of|for|from|by) (?P<email>{ADDRESS})",
        rf"what (?:did|has) (?P<email>{ADDRESS}) (?:order|buy|bought|ordered)",
    ),
}
CHINESE = {
    RefundOrder.name: (
        rf"(?:全[额額])?{REFUND_ZH} ?{ORDER_ZH}",
        rf"[给給为為把]?{ORDER_ZH}(?:全[额額])?退款",
        rf"[给給为為把]?{ORDER_ZH}{REFUND_ZH} ?{SUM}",
    ),
    GrantCredit.name: (
        rf"[给給为為]?{ORDER_ZH}{GRANT_ZH}? ?{SUM} ?的?{CREDIT_ZH}",
        rf"[给給为為]?{ORDER_ZH}{GRANT_ZH}{CREDIT_ZH} ?{SUM}",
    ),
    GetOrder.name: (rf"(?:查[看询詢]?|看|[显顯]示)?(?:一下)? ?{ORDER_ZH}",),
    FindOrders.name: (rf"(?:查[看询詢找]?|找|列出)?(?:一下)? ?(?P<email>{ADDRESS}) ?的[订訂][单單]",),
}
# Each language's phrases, opening and ending. `bare` is too loose for money: it drops the "?" or 请问 that makes a
# request a question, and it would cut "for me" off a reason.
LANGUAGES = (
    (ENGLISH, r"(?:(?:can|could) you )?(?:please,? )?", r"(?:,? please)?(?:,? because (?P<because>.+))?"),
    (CHINESE, r"(?:[请請]|麻[烦煩])?(?:[帮幫]我)?", r"(?:[, ]*(?:因[为為]|原因[是:]) ?(?P<because>.+))?"),
)
POLITE_REQUEST = re.compile(r"(can|could) you ", re.IGNORECASE)
# What follows "because" may go on to change the request, or to make another.
SECOND_REQUEST = re.compile(r"\b(but|only|half|also|then|refund|credit)\b|[a-z]-\d|[但只也再退]|一半", re.IGNORECASE)


def understand(context: Context, message: str) -> Call | None:
    text = normalized(message).rstrip(".!。 ")
    is_question = text.endswith("?") and not POLITE_REQUEST.match(text)
    for phrases, opening, ending in LANGUAGES:
        for tool, patterns in phrases.items():
            for pattern in patterns:
                if match := re.fullmatch(opening + pattern + ending, text.rstrip("? "), re.IGNORECASE):
                    return _call(tool, {name: value for name, value in match.groupdict().items() if value}, is_question)
    return None


def _call(tool: str, groups: dict[str, str], is_question: bool) -> Call | None:
    if tool in (GetOrder.name, FindOrders.name):
        return None if "because" in groups else Call(tool, groups)
    bad_currency = "currency" in groups and not is_currency(groups["currency"])
    unsure = bad_currency or SECOND_REQUEST.search(groups.get("because", ""))
    return None if is_question or unsure else Call(tool, {"amount": REST} | groups)
