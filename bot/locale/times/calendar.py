"""Reads a day or a time from a phrase in English or Chinese.

The result decides a real booking, so a phrase is understood completely or not at all. A language's grammar (`english`,
`chinese`) cuts the phrase into `TimeParts`, and this file places those on the calendar, in the person's time zone.
"""

import unicodedata
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from bot.locale.times import chinese, english
from bot.locale.times.days import DAY_PARTS, named_day
from bot.locale.times.grammar import NIGHT, TimeParts, Unclear
from bot.locale.times.hours import DAY, HOUR, end_minute, start_minute

MAX_CHARACTERS = 120


@dataclass(frozen=True)
class When:
    """The day or time that a phrase means. Its times are aware, in the zone of `now`, and never before `now`."""

    day: date | None = None  # where one was named, or follows from the time
    start: datetime | None = None  # None for "tomorrow" or "Friday afternoon"
    end: datetime | None = None  # only where an end or a length was given
    length: timedelta | None = None  # a length with no start: "for 2 hours"
    window: tuple[datetime, datetime] | None = None  # with no start: what is left of the day or part of day named


def read_when(text: str, now: datetime) -> When | None:
    """Return the one meaning of all of `text` that lies after the aware `now`, or None if there is any doubt."""
    if now.tzinfo is None:
        raise ValueError("now needs a time zone")
    try:
        return on_calendar(parts_of(text), now)
    except Unclear:
        return None


def parts_of(text: str) -> TimeParts:
    """Return what all of the text says about a time, or raise `Unclear`."""
    if len(text) > MAX_CHARACTERS:
        raise Unclear
    text = unicodedata.normalize("NFKC", text).lower().translate(str.maketrans("–—−~〜’,、", "-----'  "))
    text = " ".join(text.split()).rstrip(".。!? ")
    return english.read(text) if text.isascii() else chinese.read(text)


def on_calendar(parts: TimeParts, now: datetime) -> When:
    """Return the one time after `now` that the parts mean, or raise `Unclear`."""
    day, length = named_day(parts, now.date()), parts.get("length")
    if length is not None and (not length or length % timedelta(minutes=1)):
        raise Unclear
    if "delay" in parts:
        start = _after_delay(parts, day, now)
    elif "start" in parts:
        start = _at_clock_time(parts, day, now)
    else:
        return _without_start(parts, day, now)
    end = _after(start, length) if length else None
    if "end" in parts:
        named_end = _end(parts, start)
        if end and end.timestamp() != named_end.timestamp():
            raise Unclear
        end = named_end
    return When(start.date(), start, end)


def _after_delay(parts: TimeParts, day: date | None, now: datetime) -> datetime:
    to_whole_minute = -timedelta(seconds=now.second, microseconds=now.microsecond) % timedelta(minutes=1)
    start = _after(now, to_whole_minute + parts["delay"])
    if parts.keys() & {"start", "period"} or day not in (None, start.date()):
        raise Unclear
    return start


def _at_clock_time(parts: TimeParts, day: date | None, now: datetime) -> datetime:
    minute = start_minute(parts)
    if minute >= DAY:
        # "Friday at midnight" may be either end of Friday; in the small hours, "tonight" may be either night.
        names_the_night = parts.get("period") == NIGHT or parts["start"].hour == 24
        if (day and not names_the_night) or (day in (None, now.date()) and now.hour < 5):
            raise Unclear
    start = _wall_time(day or now.date(), minute, now)
    if start.timestamp() < now.timestamp():
        raise Unclear
    return start


def _end(parts: TimeParts, start: datetime) -> datetime:
    minute = end_minute(start.hour * HOUR + start.minute, parts["end"])
    order = list(parts)
    if minute > DAY and DAY_PARTS.intersection(order[order.index("end") :]) and parts.get("period") != NIGHT:
        raise Unclear  # in "10pm to 2am on Friday", Friday may be the day of either end
    return _wall_time(start.date(), minute, start)


def _without_start(parts: TimeParts, day: date | None, now: datetime) -> When:
    period = parts.get("period")
    if "end" in parts or not parts:
        raise Unclear
    if not day and not period:
        return When(length=parts["length"])
    day = day or now.date()
    midnight = datetime.combine(day, time(), now.tzinfo)
    opens, closes = (_after(midnight + timedelta(hours=hour)) for hour in (period.window if period else (0, 24)))
    if closes.timestamp() <= now.timestamp():
        raise Unclear
    return When(day, length=parts.get("length"), window=(max(opens, now, key=datetime.timestamp), closes))


def _wall_time(day: date, minute: int, local: datetime) -> datetime:
    moment = datetime.combine(day, time(), local.tzinfo) + timedelta(minutes=minute)
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():  # skipped or repeated by a clock change
        raise Unclear
    return moment


def _after(moment: datetime, elapsed: timedelta = timedelta()) -> datetime:
    """Return the moment plus elapsed time, which differs from wall-clock time across a clock change."""
    return (moment.astimezone(UTC) + elapsed).astimezone(moment.tzinfo)
