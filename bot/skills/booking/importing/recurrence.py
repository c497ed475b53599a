"""How far a series is taken, and how many occurrences that makes, worked out before any is made."""

from collections.abc import Sequence
from datetime import date, datetime, time
from itertools import islice, takewhile
from typing import Any

from dateutil.rrule import rrulestr
from icalendar import Component

from bot.skills.booking.importing import limits
from bot.skills.booking.importing.report import Fault

AS_GOOD_AS_ENDLESS = 10  # years
LAST_DAY = date(2199, 12, 30)


def listed(event: Component, name: str) -> list[Any]:
    """A property's values, whether it is there never, once or several times."""
    found = event.get(name, [])
    return found if isinstance(found, list) else [found]


def time_of(event: Component, name: str) -> date:
    """A day, or a `datetime`."""
    written: Any = event[name]
    moment: date = written.dt
    return moment


def horizon(events: Sequence[Component], today: date) -> date | None:
    """For an endless series, the end of next year: a date that stays put, so that a second import adds nothing."""
    for event in events:
        year = max(today.year, time_of(event, "DTSTART").year)
        for rule in listed(event, "RRULE"):
            until = rule.get("UNTIL")
            if rule and "COUNT" not in rule and (not until or until[0].year > year + AS_GOOD_AS_ENDLESS):
                return date(year + 1, 12, 31)
    return None


def size(events: Sequence[Component], last_day: date) -> int:
    """At most how many occurrences there are."""
    count = sum(len(dates.dts) for event in events for dates in listed(event, "RDATE"))
    for event in events:
        count += (
            sum(_repeats(time_of(event, "DTSTART"), rule, last_day) for rule in listed(event, "RRULE") if rule) or 1
        )
    if count > limits.SERIES_OCCURRENCES:
        raise Fault(f"it repeats more often than the limit of {limits.SERIES_OCCURRENCES:,} occurrences in a series")
    return count


def _repeats(start: date, rule: Any, last_day: date) -> int:
    text = rule.to_ical().decode()
    if rule["FREQ"][0] in ("SECONDLY", "MINUTELY", "HOURLY") or rule.get("INTERVAL", [1])[0] < 1:
        raise Fault(f"its rule {text} repeats too often; the limit is FREQ=DAILY")
    first = start.replace(tzinfo=None) if isinstance(start, datetime) else datetime.combine(start, time.min)
    known = ";".join(part for part in text.split(";") if not part.startswith(("X-", "COUNT=-")))
    starts = takewhile(lambda one: one.date() <= last_day, rrulestr(known, dtstart=first, ignoretz=True))
    return sum(1 for _ in islice(starts, limits.SERIES_OCCURRENCES + 1))
