"""Parses the dates and times in a table's cells. Nothing is guessed: a date that could mean two days is asked about."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import NamedTuple

from dateutil import parser

from bot.runtime.importing.report import FileLocation, RowError, quoted
from bot.skills.booking.importing import values

EXCEL_EPOCH = date(1899, 12, 30)
EXCEL_DAYS = range(25_569, 110_000)  # 1970 to 2200
YEARS_AROUND = 2  # a day falls on the same weekday at most once in five years

SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in {
        r"(?<!\d)(\d+) ?年 ?(\d+) ?月 ?(\d+) ?[日号號]": r"\1-\2-\3 ",
        r"\(?(?:星期|周|週)\w\)?|\b(?:at|uhr)\b|@| [-–] ": " ",
        r"(?<=\d)[点點]半": ":30",
        r"(?<=\d)[点點](\d\d)分?": r":\1",
        r"(?<=\d)[点點]": ":00",
        r"\b(?:12 )?noon\b": "12:00",
        r"晚上 ?12:00": " 24:00",
        r"(?:上午|早上|凌晨|中午(?= ?11)) ?([\d:]+)": r" \1 am",
        r"(?:中午|下午|傍晚|晚上) ?([\d:]+)": r" \1 pm",
        r"(^| )(\d{1,2})[.h](\d\d)(?= ?[ap]\.?m| *$)": r"\1\2:\3",
        r"(?<=\d)t(?=\d)": " ",
    }.items()
]
CLOCK = re.compile(
    r"(?<![\d:+])(?P<hour>\d{1,2})(?=:\d\d| ?[ap]\.?m\b)(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?)?"
    r"(?: ?(?P<half>[ap])\.?m\b\.?)?"
    r"(?: ?\(?(?P<zone>(?:utc|gmt)? ?[+-]\d\d?(?::?\d\d)?|[a-z]+/[\w/+-]{1,40}|z|utc|[a-z]{2,3}t)\)?$)?"
)
OFFSET = re.compile(r"(?:utc|gmt)? ?([+-])(\d\d?):?(\d\d)?")
YEAR_FIRST = re.compile(r"\d{4}")
SWAPPABLE = re.compile(r"(?<![\d:./-])(\d{1,2})([./-]) ?(\d{1,2})(?:\2 ?(\d{4}|\d\d))?(?![\d:/-])")
TWO_DEFAULTS = [datetime.combine(day, time.min) for day in (date(2004, 1, 1), date(2008, 3, 3))]
WORDS = parser.parserinfo()

HALF_DAY = timedelta(hours=12)
HALF_WORDS = "上午|早上|凌晨|中午|下午|傍晚|晚上"
HALF = re.compile(rf"(?<![a-z/])[ap]\.?m\b|{HALF_WORDS}|\bnoon")
MINUTES = r"[:.h]\d\d(?::\d\d)?|[点點](?:半|\d\d分?)?"
ONE_CLOCK = rf"(?:(?:{HALF_WORDS}) ?)?(?:\d\d?(?:{MINUTES})?(?: ?[ap]\.?m\.?)?|noon)"
FROM_TO = re.compile(rf"(?<![\d:./-])({ONE_CLOCK}) ?(?:[-–—~〜到至]|to|bis) ?({ONE_CLOCK})(?: uhr)?$")


class OrderUnknown(Exception):
    """No date settles whether the day comes first. Its arguments are a doubtful cell's location and text."""


class DateParts(NamedTuple):
    """As much of a date and time as one cell gives."""

    day: date | None = None
    clock: timedelta | None = None  # since midnight, so that 24:00 is one
    zone: tzinfo | None = None


def is_day_first(cells: Iterable[tuple[FileLocation, str]]) -> bool:
    """Return whether the file's dates have the day before the month, or raise `OrderUnknown`.

    The first date that can be read only one way settles it. Dates with dots have the day first.
    """
    doubtful = None
    for location, text in cells:
        if not YEAR_FIRST.match(text) and (found := SWAPPABLE.search(_without_clock(text)[0])):
            first, second = int(found[1]), int(found[3])
            if (first > 12) != (second > 12):
                return first > 12
            if first != second and first <= 12 and found[2] != ".":
                doubtful = doubtful or (location, text)
    if doubtful:
        raise OrderUnknown(*doubtful)
    return True


def split_range(text: str) -> tuple[str, str] | None:
    """Return the start, with any date before it, and the end of a range such as "2-3pm"."""
    found = FROM_TO.search(text := values.folded(text))
    if not found or (found[1].isdigit() and found[2].isdigit()):  # "9-10" may be a date
        return None
    start, end = (f"{clock}:00" if clock.isdigit() else clock for clock in found.groups())
    return text[: found.start()] + start, end


@lru_cache(maxsize=4096)
def says_half(text: str) -> bool:
    """Return whether the time says which half of the day it is in, as "2 pm" does."""
    return bool(HALF.search(values.folded(text)))


def in_nearest_half(clock: timedelta, other: timedelta, *, is_start: bool) -> timedelta:
    """Return one end of a range, in the half of the day that makes the range shortest: 11:00-1:00 PM is two hours."""
    if not timedelta(hours=1) <= clock < timedelta(hours=13):
        return clock
    length = ((other - clock) if is_start else (clock - other)) % HALF_DAY or HALF_DAY
    return ((other - length) if is_start else (other + length)) % (2 * HALF_DAY)


@dataclass
class DateParser:
    """Parses the date cells of one file."""

    day_first: bool
    today: date
    year_was_missing: bool = False
    _days: dict[str, date] = field(default_factory=dict)

    def read(self, name: str, text: str) -> DateParts:
        try:
            return self._parts(text) if text else DateParts()
        except RowError as cause:
            raise RowError(f"{name} {quoted(text)}: {cause}") from None
        except (ValueError, ArithmeticError):
            raise RowError(f"{name} {quoted(text)} is no date or time; write it as in 2030-01-31 14:00") from None

    def _parts(self, text: str) -> DateParts:
        if re.fullmatch(r"0|0[.,]\d{3,}|0[.,]\d|\d{5}(?:[.,]\d+)?", text):
            return _from_excel(float(text.replace(",", ".")))
        if re.fullmatch(r"\d{10}(?:000)?", text):  # Unix time, as in MRBS's own tables
            return _parts_of(datetime.fromtimestamp(int(text[:10]), UTC))
        with suppress(ValueError):
            moment = datetime.fromisoformat(text)
            return _parts_of(moment) if text[10:] else DateParts(moment.date())
        rest, clock = _without_clock(text)
        if rest and rest not in self._days:
            self._days[rest] = self._day(rest)
        day = self._days.get(rest)
        return DateParts(day, _since_midnight(clock), _zone(clock["zone"])) if clock else DateParts(day)

    def _day(self, text: str) -> date:
        weekday = next((day for word in re.findall("[a-z]+", text) if (day := WORDS.weekday(word)) is not None), None)
        if found := SWAPPABLE.search(text):
            if re.search(r"\d", text.replace(found[0], "")):
                raise ValueError(text)
            day, month = (int(found[at]) for at in ((1, 3) if self.day_first else (3, 1)))
            if month > 12 >= day:
                order = "day" if self.day_first else "month"
                raise RowError(f"it cannot have the {order} first, as the file's other dates do")
            year = int(f"20{found[4]}"[-4:]) if found[4] else None
        else:  # dateutil fills in what is missing, which shows when it is given two defaults
            one, other = (parser.parse(text, default=default) for default in TWO_DEFAULTS)
            if (one.month, one.day) != (other.month, other.day) or one.time() != time.min:
                raise ValueError(text)
            day, month, year = one.day, one.month, one.year if one.year == other.year else None
        return date(year, month, day) if year else self._nearby(month, day, weekday)

    def _nearby(self, month: int, day: int, weekday: int | None) -> date:
        """Return the date in the nearby year in which it has this weekday. LibreBooking writes "Mon, 1/07"."""
        for year in range(self.today.year - YEARS_AROUND, self.today.year + YEARS_AROUND + 1):
            with suppress(ValueError):
                if date(year, month, day).weekday() == weekday:
                    self.year_was_missing = True
                    return date(year, month, day)
        raise RowError("it has no year; write it as in 2030-01-31")


def _without_clock(text: str) -> tuple[str, re.Match[str] | None]:
    text = values.folded(text)
    for pattern, replacement in SPELLINGS:
        text = pattern.sub(replacement, text)
    clock = CLOCK.search(text := " ".join(text.split()))
    return (text.replace(clock[0], " ", 1) if clock else text).strip(" ,"), clock


def _since_midnight(clock: re.Match[str]) -> timedelta:
    hour, minute, second = (int(clock[name] or 0) for name in ("hour", "minute", "second"))
    if clock["half"] and hour <= 12:
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    if (hour, minute, second) > (24, 0, 0) or max(minute, second) > 59:
        raise ValueError(clock[0])
    return timedelta(hours=hour, minutes=minute, seconds=second)


def _zone(text: str | None) -> tzinfo | None:
    if not text:
        return None
    if offset := OFFSET.fullmatch(text):
        return timezone(timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0)) * int(f"{offset[1]}1"))
    return UTC if text == "z" else values.zone(text)


def _from_excel(days: float) -> DateParts:
    whole, minutes = divmod(round(days * 1440), 1440)
    if days < 1:
        return DateParts(clock=timedelta(days=whole, minutes=minutes))
    if whole not in EXCEL_DAYS:
        raise ValueError(days)
    return DateParts(EXCEL_EPOCH + timedelta(whole), timedelta(minutes=minutes) if minutes else None)


def _parts_of(moment: datetime) -> DateParts:
    clock = timedelta(hours=moment.hour, minutes=moment.minute, seconds=moment.second)
    return DateParts(moment.date(), clock, moment.tzinfo)
