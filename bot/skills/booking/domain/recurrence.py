"""The part of RFC 5545's RRULE that offices use: parsing it, and listing the days that it gives."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from typing import Self

from dateutil import rrule

from bot.sdk import Refusal, t

ONCE = "once"  # a form's select cannot always be emptied, so not repeating is an option too
WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
WORKING_WEEK = tuple((day, 0) for day in range(5))

_WEEKDAY, _MONTHDAY = f"(\\+?[1-5]|-1)?({'|'.join(WEEKDAYS)})", r"(\+?(0?[1-9]|[12]\d|3[01])|-1)"
_PARTS = {
    "FREQ": "DAILY|WEEKLY|MONTHLY",
    "INTERVAL": r"[1-9]\d?",
    "COUNT": r"[1-9]\d{0,11}",
    "UNTIL": r"2[01]\d\d-?\d\d-?\d\d(T\d\d:?\d\d:?\d\dZ?)?",
    "BYDAY": f"{_WEEKDAY}(,{_WEEKDAY})*",
    "BYMONTHDAY": f"{_MONTHDAY}(,{_MONTHDAY})*",
    "BYSETPOS": r"\+?[1-5]|-1",
    "WKST": "|".join(WEEKDAYS),
}


@dataclass(frozen=True)
class Recurrence:
    frequency: str
    interval: int = 1
    weekdays: tuple[tuple[int, int], ...] = ()  # (0 for Monday, which one of the month or 0 for each)
    monthdays: tuple[int, ...] = ()  # -1 is the last
    count: int | None = None
    until: date | None = None  # it is included
    week_start: int = 0

    @classmethod
    def parse(cls, written: str, start: datetime) -> Self:
        """Return the rule that an RRULE states, or refuse it. `start` is in the series' own time zone."""
        parts = _parts(written)
        days = re.findall(_WEEKDAY, parts.get("BYDAY", ""))
        rule = cls(
            parts["FREQ"],
            int(parts.get("INTERVAL", 1)),
            tuple(sorted({(WEEKDAYS.index(day), int(nth or parts.get("BYSETPOS", 0))) for nth, day in days})),
            tuple(sorted({int(day) for day in parts.get("BYMONTHDAY", "").split(",") if day})),
            int(parts["COUNT"]) if "COUNT" in parts else None,
            _last_day(parts["UNTIL"], start) if "UNTIL" in parts else None,
            WEEKDAYS.index(parts.get("WKST", "MO")),
        )
        if rule.weekdays and (rule.frequency, rule.interval) == ("DAILY", 1):
            rule = replace(rule, frequency="WEEKLY")
        if not rule._is_supported() or ("BYSETPOS" in parts and [nth for nth, _ in days] != [""]):
            reason = t("Weekdays go with a weekly series. A monthly one goes by its weekday, or else by its date.")
            raise Refusal(reason, field="repeat")
        return rule

    def as_rrule(self) -> str:
        parts = {
            "FREQ": self.frequency,
            "INTERVAL": self.interval > 1 and self.interval,
            "BYDAY": ",".join(f"{nth or ''}{WEEKDAYS[day]}" for day, nth in self.weekdays),
            "BYMONTHDAY": ",".join(map(str, self.monthdays)),
            "COUNT": self.count,
            "UNTIL": self.until and f"{self.until:%Y%m%d}",
            "WKST": self.week_start and WEEKDAYS[self.week_start],
        }
        return ";".join(f"{name}={value}" for name, value in parts.items() if value)

    def days(self, since: date) -> Iterator[date]:
        """Yield the days of the series from `since` on. A month that lacks the day, such as the 31st, is left out."""
        rule = rrule.rrule(
            getattr(rrule, self.frequency),
            datetime.combine(since, time()),
            self.interval,
            self.week_start,
            self.count,
            byweekday=[rrule.weekday(day, nth or None) for day, nth in self.weekdays] or None,
            bymonthday=self.monthdays or None,
        )
        for moment in rule:
            if self.until and moment.date() > self.until:
                return
            yield moment.date()

    def _is_supported(self) -> bool:
        """Return False for mixtures that are hard to put into words, and may keep dateutil searching for seconds."""
        if self.frequency == "MONTHLY":
            return not (self.weekdays and self.monthdays) and len({bool(nth) for _, nth in self.weekdays}) < 2
        by_weekday = self.frequency == "WEEKLY" and not any(nth for _, nth in self.weekdays)
        return not self.monthdays and (by_weekday or not self.weekdays)


def _parts(written: str) -> dict[str, str]:
    parts: dict[str, str] = {}
    for part in filter(None, "".join(written.upper().split()).removeprefix("RRULE:").split(";")):
        name, _, value = part.partition("=")
        if name in parts or name not in _PARTS or not re.fullmatch(_PARTS[name], value, re.ASCII):
            raise _unusable(part)
        parts[name] = value
    if "FREQ" not in parts:
        raise _unusable(written)
    return parts


def _unusable(part: str) -> Refusal:
    reason = t("A series repeats daily, weekly or monthly, and I can't use “{part}” in it.", part=part)
    return Refusal(reason, field="repeat")


def _last_day(until: str, start: datetime) -> date:
    """Return the last day that UNTIL allows.

    A date's first or last second stands for that whole day in any zone, since "until Friday" includes Friday.
    """
    try:
        moment = datetime.fromisoformat(until)
    except ValueError:
        raise _unusable(f"UNTIL={until}") from None
    if moment.time() in (time(), time(23, 59, 59)):
        return moment.date()
    local = moment.astimezone(start.tzinfo) if moment.tzinfo is UTC else moment
    return local.date() - timedelta(days=local.time() < start.time())
