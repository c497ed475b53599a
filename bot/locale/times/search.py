"""Finds a day or a time anywhere in a sentence, and settles doubts in the likeliest way. That is for guesses only."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import groupby
from typing import cast

from bot.locale.times import english
from bot.locale.times.calendar import When, on_calendar, parts_of
from bot.locale.times.days import DAY_PARTS
from bot.locale.times.grammar import PM, TimeParts, Unclear

MOST_TOKENS, MOST_TRIES = 24, 150  # in one phrase; and readings tried in one message
# The 一下 that softens a request is one token, or it would turn next week into the week after.
TOKEN = re.compile(r"[a-z\d]{1,40}(?:[:./'’-][a-z\d]{1,20}){0,6}|(?<![周週期拜])一下(?!午)|\S", re.IGNORECASE)
TIME_WORD = re.compile(
    rf"[^\d\s]{{0,9}}\d.*|(?:{english.MONTH}|{english.WEEKDAY}|{english.PERIOD}|{english.NUMBER}"
    r"|today|tomm?orr?ow|tmrw?|tmw|tomoz|toni(?:ght|te)|now|right|away|asap|later|noon|midday|midnight|arvo|lunch(?:time)?"
    r"|[ap]\.?m|o['’]?clock|half|quarter|past|hours?|hrs?|minutes?|mins?|days?|weeks?|month|year|sharp|ish|couple|long"
    r"|an?|the|on|for|of|at|in|from|to|until|till?|thr(?:u|ough)|between|and|this|next|(?:up)?coming|after|before|by"
    r"|around|about|like|say|maybe|roughly|starting|all|whole|thing|end|eod|cob)(?:['’]s|-?ish|-\w+)?"
    r"|[-–—~〜@,，、:：(（)）在于於从從今明后後大天日儿兒这這本下上个個周週星期礼禮拜年月号號早晚午中凌晨清傍夜间間"
    r"点點时時钟鐘头頭半整刻分小到至直左右开開始起现現马馬立即过過以之的共用班前全零一二三四五六七八九十两兩]",
    re.IGNORECASE,
)
# What people say for a time that the exact grammar has no single meaning for.
LOOSELY = {
    r"-?ish\b|['’]s\b|\b(?:like|say|maybe|roughly) ": "",
    r"\btomoz\b": "tomorrow",
    r"\bafter lunch\b|\b(?<!this )arvo\b": "afternoon",
    r"\barvo\b": "afternoon",
    r"\bbefore lunch\b": "morning",
    r"\bat lunch\b|\b(?:at )?lunchtime\b": "at noon",
    r"\bfirst thing\b": "at 9 am",
    r"\b(?:the )?end of (?:the )?day\b|\b(?:eod|cob)\b": "5 pm",
    r"\b(?:the )?end of (?:the )?week\b": "friday",
    r"\b(?:for )?(?:all|the whole|the(?= day$)) day\b": "9 am to 5 pm",
    r"\b(?:for )?(?:all|the whole) morning\b": "9 am to noon",
    r"\b(?:for )?(?:all|the whole) afternoon\b": "1 pm to 5 pm",
    r"\basap\b": "now",
    r"\ba couple (?:of )?": "2 ",
    rf"\bhalf (?=(?:\d\d?|{english.HOUR_WORD})\b)": "half past ",
    r"\b(?:by|before|after) (?=\d|noon)": "at ",
    r"^(?:by|before) ": "",
    r"(?<!from )\b(?:at )?(?=(?:five|ten|5|10) (?:to|till?) )": "from ",
    r"^((?:until|till?) \d\d?)$": r"\1:00",
    r"(?<=[今明])[儿兒]个?": "天",
    r"一大?早": "早上9点",
    r"下班前?": "下午5点",
    r"一?整天|全天": "9点到17点",
    r"(?<=[^分钟鐘时時])[之以]?前$": "",
}
# These read as a time, and are seldom meant as one. Each is matched with the start of what follows it, after a ¦.
NOT_A_TIME = (
    rf"(?:(?:on|for|of) )?(?:the )?(?:(?:{english.NUMBER})(?: one)?|\d+)¦",  # "the second one"
    r".{0,120}(?:st|nd|rd|th|\d)¦ ?(?:floor|[楼樓层層])",
    r".{0,120}\b(?:the|this|that|next|tomorrow's|\d{1,2}(?:[ap]m|st|nd|rd|th)) one¦",
    r"[早晚]?(?:一[点點时時])?¦",  # "a bit later"
    r"\d+[号號]¦[^的下上早]",  # a room's number
    r"(?:morning|afternoon|evening)¦[,!]|.{0,120}[早上午]¦[好安]",  # greetings
)
RULED_OUT = re.compile(r"\b(?:good|(?<!why )(?<!if )not(?: on| at)?) $", re.IGNORECASE)  # by the words before a time
DAY_AND_MONTH = re.compile(r"(?<![\d:/])(1[0-2]|0?[1-9])/(1[0-2]|0?[1-9])(?![\d:/]| ?(?:an )?h)")  # in either order


@dataclass(frozen=True)
class FoundWhen:
    """The time that a text names, which is empty if it names none, and where its words stand."""

    when: When
    spans: Sequence[tuple[int, int]]
    rest: str  # the text with a space for each of those
    names_day: bool


def find_when(text: str, now: datetime, *, day: date | None = None) -> FoundWhen:
    """Return the likeliest time in the text, on `day` if it names none. A later line overrules an earlier one."""
    known: TimeParts = {}
    spans: list[tuple[int, int]] = []
    when, rest = When(), text
    for start, end, parts in sorted(_phrases(text, now.date()), key=lambda found: -text.count("\n", 0, found[0])):
        is_new = known.keys().isdisjoint(parts) and (DAY_PARTS.isdisjoint(known) or DAY_PARTS.isdisjoint(parts))
        if not is_new and "\n" in text[start : spans[0][0]]:  # the day of "Friday at 2", and then "3pm"
            parts, is_new = _day_of(parts), DAY_PARTS.isdisjoint(known) and "delay" not in known
        if is_new and (placed := _likeliest(known | parts, now, day)):
            known, when = known | parts, placed
            spans.append((start, end))
    for start, end in sorted(spans, reverse=True):
        rest = f"{rest[:start]} {rest[end:]}"
    return FoundWhen(when, sorted(spans), rest, not DAY_PARTS.isdisjoint(known))


def _phrases(text: str, today: date) -> Iterator[tuple[int, int, TimeParts]]:
    """Yield the start, the end and the parts of each stretch that reads as a time, taking the longest at each place."""
    tries = MOST_TRIES
    for is_time, run in groupby(TOKEN.finditer(text), lambda token: bool(TIME_WORD.fullmatch(token[0]))):
        tokens = list(run) if is_time else []
        while tokens:
            first, used = tokens[0].start(), 1
            for count in range(min(len(tokens), MOST_TOKENS), 0, -1):
                last = tokens[count - 1].end()
                if not (text[first].isalnum() and text[last - 1].isalnum()) or "\n" in text[first:last]:
                    continue
                if (tries := tries - 1) < 0:
                    return
                if parts := _read(text, first, last, today):
                    yield first, last, parts
                    used = count
                    break
            del tokens[:used]


def _read(text: str, start: int, end: int, today: date) -> TimeParts | None:
    words = text[start:end].lower()
    is_answer = text[start - 1 : start] == "\n" and not text[end:].strip(" .!?")  # to "When?", where "3" is a time
    if is_answer and re.fullmatch(rf"\d\d?|{english.HOUR_WORD}", words):
        words = f"at {words}"
    elif RULED_OUT.search(text[max(start - 12, 0) : start]) or any(
        re.match(pattern, f"{words}¦{text[end : end + 8].lower()}") for pattern in NOT_A_TIME
    ):
        return None
    words = DAY_AND_MONTH.sub(lambda pair: _sooner(int(pair[1]), int(pair[2]), today).isoformat(), words)
    for loose, exact in LOOSELY.items():
        words = re.sub(loose, exact, words)
    try:
        return parts_of(words)
    except Unclear:
        return None


def _sooner(first: int, second: int, today: date) -> date:
    days = (date(today.year + years, *pair) for years in (0, 1) for pair in ((first, second), (second, first)))
    return min(day for day in days if day >= today)


def _likeliest(parts: TimeParts, now: datetime, day: date | None) -> When | None:
    if day and DAY_PARTS.isdisjoint(parts) and parts.keys() & {"start", "period"}:
        parts = parts | {"days_ahead": (day - now.date()).days}
    if parts.keys() == {"weeks_ahead"}:
        monday = datetime.combine(now.date(), time(), now.tzinfo) + timedelta(parts["weeks_ahead"] * 7 - now.weekday())
        return When(window=(max(monday, now), monday + timedelta(weeks=1)))
    for reading in _readings(parts):
        with suppress(Unclear):
            return on_calendar(reading, now)
    return None


def _readings(parts: TimeParts) -> Iterator[TimeParts]:
    """Yield the parts as they are, and then each other thing that they may mean, the likeliest first."""
    yield parts
    if DAY_PARTS.isdisjoint(parts):  # a time that has passed today
        yield parts | {"period": parts.get("period", PM)} if "end" not in parts else parts
        yield parts | {"days_ahead": 1}
    elif DAY_PARTS.intersection(parts) == {"weekday"}:  # "next Thursday", or "Monday" on a Monday
        plain = parts.copy()
        for weeks in (1, 0) if plain.pop("which", None) == "next" else (0, 1):
            yield plain | {"weeks_ahead": weeks}
        yield plain


def _day_of(parts: TimeParts) -> TimeParts:
    return cast(TimeParts, {name: value for name, value in parts.items() if name in DAY_PARTS | {"which", "length"}})
