"""Recognises a plain sum without the model, in English and both Chinese scripts."""

import re

from bot.sdk import Call, Context, Refusal
from bot.sdk.text import bare
from bot.skills.calculator import notation

ASKING = re.compile(
    r"(?:(?:tell me|know) )?(?:what(?: is|'?s)|how much is|calculate|calc|compute|work out):? (.+)"
    r"|(?:tell me|know) what (.+) is|(?:[计計]算|算)(?:一下)?[: ]*+(.+?)(?:等[于於]|是)?(?:多少|[几幾])?"
    r"|(.+?) ?(?:(?:等[于於]|是)?多少|等[于於][几幾]|=)"
)
FIGURE = r"(\d[\d,]*(?:\.\d+)?)"
SPELLINGS = {
    r" ?per ?cent\b": "%",
    rf"^{FIGURE}% off(?: of)? {FIGURE}$": r"\2 - \1%",
    rf"(?<![\d,.]){FIGURE} ?的 ?{FIGURE}%": r"\2% of \1",
    rf"^(?:the )?square root of {FIGURE}$": r"sqrt(\1)",
    rf"^{FIGURE} ?的平方根$": r"sqrt(\1)",
    rf"^(?:the )?sum of {FIGURE} (?:and|plus) {FIGURE}$": r"\1 + \2",
    r" plus | ?加上? ?": " + ",
    r" minus | ?[减減]去? ?": " - ",
    r" (?:times|multiplied by) | ?乘[以上]? ?": " × ",
    r" divided by | ?除以 ?": " ÷ ",
    r" to the power of ": " ^ ",
    r" squared\b": "²",
}
OPERATION = re.compile(r"[\d)%] ?(?:[-+*/^x²³]|% ?\d|of|mod)|[a-z]\(")
# Dates, hours, ranges, telephone numbers and "24/7" are written like sums, and so is "+1".
NOT_A_SUM = re.compile(r"\+?[\d ()]+(?:[-/.][\d ()]+)*|\d+x\d+")


def understand(context: Context, message: str) -> Call | None:
    text = bare(message).translate({wide: plain for wide, plain in notation.TO_ASCII.items() if wide > 0xFF00}).lower()
    asked = ASKING.fullmatch(text)
    expression = next(filter(None, asked.groups())) if asked else text
    for words, sign in SPELLINGS.items():
        expression = re.sub(words, sign, expression)
    plain = expression.translate(notation.TO_ASCII)
    if not OPERATION.search(plain) or re.search(r"[\d)][!！]", message):  # 5! is a factorial
        return None
    is_meant = asked and (" " in plain or re.fullmatch(r"(?!24/7$)[\d.]+[-/x][\d.]+", plain))
    if NOT_A_SUM.fullmatch(expression) and not is_meant:
        return None
    try:
        notation.parse(expression)
    except Refusal:
        return None
    return Call("calculate", {"expression": expression})
