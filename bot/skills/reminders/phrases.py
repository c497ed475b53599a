"""Recognises the plain ways to ask for a reminder, in English and both Chinese scripts."""

import re
from collections.abc import Iterator
from datetime import datetime

from bot.sdk import Call, Context
from bot.sdk.text import NUMBER_WORDS, bare, read_when
from bot.skills.reminders.listing import ListReminders
from bot.skills.reminders.writing import SetReminder, check_is_ahead

LIST = re.compile(
    r"(?:(?:show|list)(?: me)? |what are )?my reminders|(?:(?:show|list) )?reminders"
    r"|(?:查看|列出)?我的提醒(?:事[项項])?",
    re.IGNORECASE,
)
TIME_FIRST = re.compile(r"remind me (?P<when>.{1,60}?) (?:to|about|that) (?P<text>\D.*)", re.IGNORECASE)
TIME_LAST = re.compile(r"remind me (?:to|about) (.+)", re.IGNORECASE)
TIME_BEGINS = re.compile(r",? (?=(?:at|in|on|today|tonight|tomorrow|this|next) )", re.IGNORECASE)
CHINESE = re.compile(r"(?P<before>.{0,30}?)(?:[记記]得)?提醒我[,， ]?(?P<after>.+)")
CHINESE_TIME_ENDS = re.compile(r"(?<=[点點时時半分钟鐘刻整后後\d])[,， ]?(?![\d一二三四五十的前之到至以左])")
# Signs that the time is part of what is to be done, that more of it is left in the text, or of a second request.
DOUBT = re.compile(
    r"[;?；？]|\b(?:every|daily|weekly|today|tonight|tomorrow|(?:mon|tues|wednes|thurs|fri|satur|sun)days?|then|if|when)\b"
    r"|\band (?:book|add|cancel|remind|also)\b|\b(?:is|are|starts|begins|ends|by|before|after|from|until)$"
    rf"|^(?:{'|'.join(word for word in NUMBER_WORDS if word.isascii())}) (?:to|about|that)\b"  # "ten to five to leave"
    r"|每|[今明后後][天晚早]|[周週期拜][一二三四五六日天]|然[后後]|如果|[吗嗎]$",
    re.IGNORECASE,
)


def understand(context: Context, message: str) -> Call | None:
    if LIST.fullmatch(bare(message)):
        return Call(ListReminders.name)
    for when, text in _splits(message):
        if at := _moment(context, when):
            if DOUBT.search(text):
                return None
            check_is_ahead(context, text, at)
            return Call(SetReminder.name, {"text": text, "at": at.isoformat()})
    return None


def _splits(message: str) -> Iterator[tuple[str, str]]:
    """Yield the ways to cut the request into a time and a text, the longest time first."""
    request = bare(message, ends_in_free_text=True)
    if match := TIME_FIRST.fullmatch(request):
        yield match["when"], match["text"]
    if match := TIME_LAST.fullmatch(bare(message)):
        yield from ((match[1][cut.end() :], match[1][: cut.start()]) for cut in TIME_BEGINS.finditer(match[1]))
    if match := CHINESE.fullmatch(request):
        before, after = match["before"].removesuffix("的時候").removesuffix("的时候"), match["after"]
        for cut in reversed(list(CHINESE_TIME_ENDS.finditer(after, 0, len(after) - 1))):
            yield before + after[: cut.start()], after[cut.end() :]
        yield before, after


def _moment(context: Context, words: str) -> datetime | None:
    """Return the one moment that the words name. It may be earlier today, which is then refused by name."""
    now = context.local_now
    when = read_when(words, now) or read_when(words, now.replace(hour=0, minute=0, second=0, microsecond=0))
    return when.start if when and not when.end else None
