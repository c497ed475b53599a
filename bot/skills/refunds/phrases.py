"""Understands plain requests about an order with no model. A phrase must use up the whole message."""

import re
import unicodedata

from babel.numbers import is_currency

from bot.sdk import Call, Context
from bot.skills.refunds.tools.credit import GrantCredit
from bot.skills.refunds.tools.look_up import GetOrder
from bot.skills.refunds.tools.payout import REST
from bot.skills.refunds.tools.refund import RefundOrder

# It holds a digit, so that no ordinary word passes for one.
NUMBER = r"#?(?P<order_id>(?=[a-z_-]*[0-9])[a-z0-9][a-z0-9_-]{0,63})(?![a-z0-9_-])"
ORDER = rf"(?:the )?order (?:number |no\. ?)?{NUMBER}"
ORDER_ZH = rf"[订訂][单單][号號]? ?{NUMBER} ?"
# No sign such as $ or 元, which several currencies share; and no 1,200 or 1.200, which people read in two ways.
SUM = r"(?P<amount>[0-9]{1,9}(?:\.[0-9]{1,2})?)(?: ?(?P<currency>(?-i:[A-Z]{3})))?"

REFUND_ZH, CREDIT_ZH = "(?:退款|退)", "(?:抵用金|[购購]物金|代金券|[额額]度)"
GRANT_ZH = "(?:[发發]放?|[补補][偿償])"

ENGLISH = {
    RefundOrder.name: (
        rf"(?:fully )?refund {ORDER}(?: in full)?",
        rf"refund (?=[a-z]+-[0-9]){NUMBER}(?: in full)?",  # SO-1042 can be no amount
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
}
LANGUAGES = (
    (ENGLISH, r"(?:(?:can|could) you )?(?:please,? )?", r"(?:,? please)?(?:,? because (?P<because>.+))?"),
    (CHINESE, r"(?:[请請]|麻[烦煩])?(?:[帮幫]我)?", r"(?:[, ]*(?:因[为為]|原因[是:]) ?(?P<because>.+))?"),
)
ASKS = re.compile(r"(can|could) you ", re.IGNORECASE)
# What follows "because" may go on to change the request, or to make another.
SAYS_MORE = re.compile(r"\b(but|only|half|also|then|refund|credit)\b|[a-z]-\d|[但只也再退]|一半", re.IGNORECASE)


def understand(context: Context, message: str) -> Call | None:
    text = " ".join(unicodedata.normalize("NFKC", message).split()).rstrip(".!。 ")
    wonders = text.endswith("?") and not ASKS.match(text)
    for phrases, opening, ending in LANGUAGES:
        for tool, patterns in phrases.items():
            for pattern in patterns:
                if match := re.fullmatch(opening + pattern + ending, text.rstrip("? "), re.IGNORECASE):
                    return _call(tool, {name: value for name, value in match.groupdict().items() if value}, wonders)
    return None


def _call(tool: str, said: dict[str, str], wonders: bool) -> Call | None:
    if tool == GetOrder.name:
        return None if "because" in said else Call(tool, said)
    no_currency = "currency" in said and not is_currency(said["currency"])
    unsure = no_currency or SAYS_MORE.search(said.get("because", ""))
    return None if wonders or unsure else Call(tool, {"amount": REST} | said)
