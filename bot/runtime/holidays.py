"""Reads the days off in an iCalendar file."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, cast

from bot.config.hours import Period
from bot.runtime.files import Unreadable, decode

if TYPE_CHECKING:
    from icalendar import Component

FIRST_DAY, LAST_DAY = date(2020, 1, 1), date(2070, 1, 1)  # between which a repeating holiday is worked out
MAX_BYTES, MAX_HOLIDAYS, READING_SECONDS = 5_000_000, 10_000, 10
LONGEST = timedelta(days=100)
ONE_DAY = timedelta(days=1)
TIMES = ("DTSTART", "DTEND", "DURATION", "RRULE", "RDATE", "EXDATE", "RECURRENCE-ID")
APPLES_MARK = "X-APPLE-SPECIAL-DAY"
UNREADABLE = (ValueError, TypeError, LookupError, AttributeError, OverflowError)


def read_holidays(path: Path) -> Sequence[Period]:
    """Return the file's holidays in no order, or raise `Unreadable`. Whole days have no time zone."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise Unreadable("there is no such file; correct the path, which counts from the config's folder") from None
    except OSError as error:
        raise Unreadable(f"it cannot be opened ({error.strerror})") from None
    if len(data) > MAX_BYTES:
        raise Unreadable(f"it is over {MAX_BYTES // 1_000_000} MB; export a calendar that holds only the holidays")
    return _parsed(data)


def written(holiday: Period) -> str:
    """Return the holiday as an admin would write it."""
    start, end = holiday
    if start.tzinfo or start.time() != time() or end.time() != time():
        return f"{start:%Y-%m-%d %H:%M} to {end:%Y-%m-%d %H:%M %Z}".strip()
    return f"{start:%Y-%m-%d}" if end - start == ONE_DAY else f"{start:%Y-%m-%d} to {end - ONE_DAY:%Y-%m-%d}"


@lru_cache(maxsize=16)  # each save of the config asks for every file again
def _parsed(data: bytes) -> Sequence[Period]:
    from bot.runtime.isolation import read_isolated  # an office with no holidays never loads it

    if not (found := read_isolated(_holidays_in, data, seconds=READING_SECONDS)):
        raise Unreadable(f"it has no day off from {FIRST_DAY.year} on; export the calendar that holds them")
    return found


def _holidays_in(data: bytes) -> Iterator[Period]:
    import recurring_ical_events

    count = 0
    for calendar in _calendars(data):
        events = calendar.walk("VEVENT")
        _set_apart(events)
        has_apples_marks = any(APPLES_MARK in event for event in events)
        for event in events:
            _check(event)
        try:
            occurrences = recurring_ical_events.of(calendar).between(FIRST_DAY, LAST_DAY)
        except UNREADABLE:
            raise Unreadable("the dates of a repeating event cannot be read; check each RRULE and EXDATE") from None
        if (count := count + len(occurrences)) > MAX_HOLIDAYS:
            raise Unreadable("an event repeats too often for a holiday; weekly days off go in `working_hours`")
        for event in occurrences:
            if _is_day_off(calendar, event, has_apples_marks):
                yield _period(event)


def _calendars(data: bytes) -> Sequence[Component]:
    from icalendar import Calendar

    if data.startswith(b"PK"):
        raise Unreadable("it is a ZIP archive; unpack it, and name the ICS file in it")
    lines = decode(data)[0].replace("\r", "\n").split("\n") if data.strip() else []
    text = "\n".join(line.rstrip() for line in lines if line.strip()).strip()  # as editing by hand may leave spaces
    if "BEGIN:VCALENDAR" not in text.upper():
        raise Unreadable("it is not an iCalendar file; export the calendar as ICS")
    if not text.upper().endswith("END:VCALENDAR"):
        raise Unreadable("it does not end with END:VCALENDAR, and may be cut short; export it again")
    try:
        with warnings.catch_warnings(action="ignore"):
            calendars = list(Calendar.from_ical(text.encode(), multiple=True))
    except UNREADABLE as error:
        raise Unreadable(f"it is damaged ({str(error)[:200]}); export it again") from None
    if sum(len(calendar.walk("VEVENT")) for calendar in calendars) != text.upper().count("BEGIN:VEVENT"):
        raise Unreadable("it is damaged, with a BEGIN or an END missing; export it again")
    return calendars


def _set_apart(events: Sequence[Component]) -> None:
    """Give events that share a UID one each, as hand-made files need. Only a higher SEQUENCE replaces an event."""
    seen = set()
    for number, event in enumerate(events):
        if "RECURRENCE-ID" not in event:
            if (identity := (str(event.get("UID")), str(event.get("SEQUENCE", 0)))) in seen:
                event["UID"] = str(number)
            seen.add(identity)


def _check(event: Component) -> None:
    """Refuse what the libraries would pass over, or mend by a guess."""
    for name, error in event.errors:
        if name in TIMES or (name is None and any(word in str(error) for word in TIMES)):
            raise _fault(event, f"its {name or 'date'} cannot be read")
    if repeated := [name for name in ("DTSTART", "DTEND", "DURATION") if isinstance(event.get(name), list)]:
        raise _fault(event, f"it has {repeated[0]} twice")
    if "DTSTART" not in event:
        raise _fault(event, "it has no DTSTART")
    rules = event.get("RRULE", [])
    for rule in rules if isinstance(rules, list) else [rules]:
        if rule.get("FREQ", [""])[0] not in ("YEARLY", "MONTHLY", "WEEKLY", "DAILY"):
            raise _fault(event, "its RRULE needs a FREQ from DAILY to YEARLY")
        if rule["FREQ"][0] == "DAILY" and not {"COUNT", "UNTIL"} & rule.keys():
            raise _fault(event, "it repeats daily with no end")
    if "DTEND" in event and _wall_clock(_time(event, "DTEND")) < _wall_clock(_time(event, "DTSTART")):
        raise _fault(event, "it ends before it starts")


def _is_day_off(calendar: Component, event: Component, has_apples_marks: bool) -> bool:
    if "CANCELLED" in str(event.get("STATUS")).upper() or str(calendar.get("METHOD")).upper() == "CANCEL":
        return False
    if has_apples_marks:  # its calendar for China also has festivals, and the working days that make up for holidays
        return str(event.get(APPLES_MARK)) == "WORK-HOLIDAY"
    # Google lists observances such as Valentine's Day too. In each language, they say which setting hides them.
    lines = str(event.get("DESCRIPTION", "")).splitlines()[1:]
    return not any("Google" in line and ">" in line and "<" not in line for line in lines)


def _period(event: Component) -> Period:
    start, end = _time(event, "DTSTART"), _time(event, "DTEND")
    first, last = _wall_clock(start), _wall_clock(end)
    if last.time() >= time(23, 59):
        last = datetime.combine(last.date() + ONE_DAY, time())
    if last - first > LONGEST:
        raise _fault(event, f"it lasts over {LONGEST.days} days")
    if first.time() == last.time() == time():  # whole days, even if they are written as times, as Outlook may
        return first, max(last, first + ONE_DAY)
    return _moment(start), _moment(end)


def _time(event: Component, name: str) -> date:
    """Return a property's value: a `date` for a whole day, or else a `datetime`."""
    return cast(date, event.decoded(name))


def _moment(when: date) -> datetime:
    return when.astimezone(UTC) if isinstance(when, datetime) and when.tzinfo else _wall_clock(when)


def _wall_clock(when: date) -> datetime:
    return when.replace(tzinfo=None) if isinstance(when, datetime) else datetime.combine(when, time())


def _fault(event: Component, why: str) -> Unreadable:
    return Unreadable(f"the event “{str(event.get('SUMMARY', ''))[:60]}” is wrong: {why}; correct it, or take it out")
