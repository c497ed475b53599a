"""A series in words."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from zoneinfo import ZoneInfo

from bot.sdk import Day, Fact, Listing, Part, plural, t
from bot.skills.booking.series.recurrence import Recurrence
from bot.skills.booking.slots import Slot

DATES_NAMED, REASONS_NAMED = 60, 6
WORKING_WEEK = tuple((day, 0) for day in range(5))
NAMES = (t("Monday"), t("Tuesday"), t("Wednesday"), t("Thursday"), t("Friday"), t("Saturday"), t("Sunday"))


def pattern(rule: Recurrence, since: date | None = None) -> Part:
    """With `since`, it also names the day that the rule takes from its start."""
    every = _every(rule)
    if rule.weekdays == WORKING_WEEK and rule.interval == 1:
        return t("Every weekday")
    if rule.weekdays:
        return t("{every}, on {days}", every=every, days=Listing([_weekday(*day) for day in rule.weekdays]))
    if rule.frequency == "WEEKLY" and since:
        return t("{every}, on {days}", every=every, days=NAMES[since.weekday()])
    if rule.frequency == "MONTHLY" and (numbers := rule.monthdays or ([since.day] if since else [])):
        days: list[Part] = [t("day {number}", number=day) if day > 0 else t("the last day") for day in numbers]
        return t("{every}, on {days}", every=every, days=Listing(days))
    return every


def facts(rule: Recurrence, since: date, booked: Sequence[Slot], zone: ZoneInfo) -> list[Fact]:
    found = [Fact(t("Repeats"), pattern(rule, since)), Fact(t("Dates"), extent(booked, zone))]
    if not (rule.count or rule.until):
        found.append(Fact(t("End"), t("None was given, so the series is booked for one year."), wide=True))
    by_date = rule.frequency == "MONTHLY" and not rule.weekdays and max(rule.monthdays or [since.day]) > 28
    if by_date or any(nth == 5 for _, nth in rule.weekdays):
        found.append(Fact(t("Short months"), t("A month without that day is left out."), wide=True))
    return found


def extent(booked: Sequence[Slot], zone: ZoneInfo) -> Part:
    first, last = _day(booked[0], zone), _day(booked[-1], zone)
    return plural(
        "{count} booking, on {first}", "{count} bookings, {first} to {last}", len(booked), first=first, last=last
    )


def by_reason(obstacles: Mapping[Slot, Part], zone: ZoneInfo) -> Iterator[tuple[Part, Part]]:
    """The dates that share a reason, with that reason."""
    groups: dict[str, list[Slot]] = {}
    for slot in sorted(obstacles, key=lambda one: one.start):
        groups.setdefault(repr(obstacles[slot]), []).append(slot)
    ordered = list(groups.values())
    for group in ordered[:REASONS_NAMED]:
        yield _dates(group, zone), obstacles[group[0]]
    if rest := sorted((slot for group in ordered[REASONS_NAMED:] for slot in group), key=lambda one: one.start):
        yield _dates(rest, zone), t("They are taken, or the office's rules don't allow them.")


def _dates(slots: Sequence[Slot], zone: ZoneInfo) -> Part:
    named: list[Part] = [_day(slot, zone) for slot in slots[:DATES_NAMED]]
    if more := len(slots) - len(named):
        named.append(t("{count} more up to {last}", count=more, last=_day(slots[-1], zone)))
    return Listing(named)


def _day(slot: Slot, zone: ZoneInfo) -> Day:
    return Day(slot.start.astimezone(zone).date())


def _every(rule: Recurrence) -> Part:
    if rule.frequency == "DAILY":
        return plural("Every day", "Every {count} days", rule.interval)
    if rule.frequency == "WEEKLY":
        return plural("Every week", "Every {count} weeks", rule.interval)
    return plural("Every month", "Every {count} months", rule.interval)


def _weekday(day: int, nth: int) -> Part:
    name = NAMES[day]
    return {
        0: name,
        1: t("the first {weekday}", weekday=name),
        2: t("the second {weekday}", weekday=name),
        3: t("the third {weekday}", weekday=name),
        4: t("the fourth {weekday}", weekday=name),
        5: t("the fifth {weekday}", weekday=name),
        -1: t("the last {weekday}", weekday=name),
    }[nth]
