"""Weekly opening hours, written as `Mon-Fri 9:00-18:00` or as a list of such lines."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import PlainValidator

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
ALL_DAY = timedelta(hours=24)
LINE = re.compile(r"([a-z][a-z,\- ]*)?(\d\d?)(?:[:.]([0-5]\d))? ?- ?(\d\d?)(?:[:.]([0-5]\d))?")
MEND = "write days and hours on the 24-hour clock, such as `Mon-Fri 9:00-18:00` or `Sat, Sun 10:00-14:00`"

Period = tuple[datetime, datetime]


@dataclass(frozen=True)
class WeeklyHours:
    written: str
    periods: tuple[tuple[int, timedelta, timedelta], ...]  # a weekday, and the opening and closing times on it

    def after(self, moment: datetime, length: timedelta, zone: ZoneInfo) -> datetime:
        """Return the moment when `length` of open time has passed since `moment`. It is always in open hours."""
        return time_after(self.open_from(moment, zone), length)

    def covers(self, start: datetime, end: datetime, zone: ZoneInfo) -> bool:
        """Return whether it is open for the whole time from `start` to `end`."""
        return self.after(start, end - start - timedelta.resolution, zone) < end

    def open_from(self, moment: datetime, zone: ZoneInfo) -> Iterator[Period]:
        """Yield each open period from `moment` on, in UTC and without overlaps. It never ends."""
        reached = moment.astimezone(UTC)
        # From yesterday, whose shift may still run.
        midnight = datetime.combine(moment.astimezone(zone).date(), time(), zone) - ALL_DAY
        while True:
            for weekday, opens, closes in self.periods:
                if weekday == midnight.weekday():
                    start, end = max(reached, (midnight + opens).astimezone(UTC)), (midnight + closes).astimezone(UTC)
                    if start < end:
                        yield start, end
                        reached = end
            midnight += ALL_DAY


def time_after(periods: Iterable[Period], length: timedelta) -> datetime:
    """Return the moment at which that much of these endless periods has passed."""
    for start, end in periods:
        if length < end - start:
            return start + length
        length -= end - start
    raise AssertionError("the weeks never end")


def parse_hours(value: object) -> WeeklyHours:
    if isinstance(value, WeeklyHours):
        return value
    if isinstance(value, Mapping):
        value = [f"{days} {hours}" for days, hours in value.items()]
    lines = [str(line) for line in (value if isinstance(value, list | tuple) else [value])]
    if not lines:
        raise ValueError(MEND)
    return WeeklyHours("; ".join(lines), tuple(sorted(period for line in lines for period in _periods(line))))


def _periods(line: str) -> Iterator[tuple[int, timedelta, timedelta]]:
    match = LINE.fullmatch(" ".join(line.lower().replace("–", "-").split()))
    if not match:
        raise ValueError(MEND)
    opens, closes = (timedelta(hours=int(match[at]), minutes=int(match[at + 1] or 0)) for at in (2, 4))
    # `9-5` is refused: it surely ends in the afternoon, but would be read as a night shift.
    if opens >= ALL_DAY or closes > ALL_DAY or (closes <= opens < ALL_DAY / 2):
        raise ValueError(MEND)
    for weekday in _weekdays(match[1] or "mon-sun"):
        yield weekday, opens, closes if closes > opens else closes + ALL_DAY


def _weekdays(written: str) -> Iterator[int]:
    for days in written.replace(" ", "").split(","):
        first, _, last = days.partition("-")
        start, end = _weekday(first), _weekday(last or first)
        yield from ((start + step) % 7 for step in range((end - start) % 7 + 1))


def _weekday(name: str) -> int:
    for number, day in enumerate(DAYS):
        if len(name) >= 3 and day.startswith(name):
            return number
    raise ValueError(MEND)


WrittenHours = Annotated[WeeklyHours, PlainValidator(parse_hours)]
