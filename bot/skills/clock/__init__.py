"""The clock skill, which tells the date and the time in any zone or large city."""

import re

from bot.sdk import Call, Context, Skill, t
from bot.sdk.text import bare
from bot.skills.clock.intents import INTENTS
from bot.skills.clock.tool import GetTime, time_in

NOW = r"(?: (?:right now|now|currently|today))?"
WHAT = r"(?:(?:current|local|today's) )?(?:time|date)"
SENTENCES = (
    rf"(?:(?:tell me|let me know|know) )?(?:what (?:time|day|date|day of the week) (?:is it|it is)"
    rf"|(?:what(?: is|'?s) )?(?:the {WHAT}|today's date|current time)|what day is today)"
    rf"{NOW}(?: in (?P<place>.+?))?{NOW}",
    r"(?:[现現]在)?(?P<place>.*?)(?:[时時][间間])?(?:[现現]在)?是?[几幾][点點][钟鐘]?了?",
    r"今天是?(?:[几幾]月)?(?:[几幾][号號日]|(?:星期|[周週]|[礼禮]拜)[几幾])",
)


def understand(context: Context, message: str) -> Call | None:
    """Recognise a question about the time or the date, in English and both Chinese scripts."""
    text = bare(message).lower()
    match = next(filter(None, (re.fullmatch(sentence, text) for sentence in SENTENCES)), None)
    if match is None or text in ("the time", "the date"):  # on their own, these answer some other question
        return None
    return time_in(place) if (place := match.groupdict().get("place")) else Call(GetTime.name)


skill = Skill(
    "clock", tools=[GetTime()], phrases=[understand], intents=INTENTS, examples=[t("what time is it in Tokyo?")]
)
