"""Bookings that repeat: the slots of a series, and a series in words. Its bookings share a `series_id`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import islice, pairwise
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

from bot.sdk import Button, Context, Day, Fact, Listing, Part, Refusal, plural, t
from bot.skills.booking.domain import resources
from bot.skills.booking.domain.recurrence import WORKING_WEEK, Recurrence
from bot.skills.booking.domain.slots import Period, Slot
from models.bookings import Resource

MAX_BOOKINGS, MAX_YEARS = 400, 5
MOST_BY_SILENCE = 10  # bookings that a card may make or change when nobody answers it
HORIZON = relativedelta(years=1, days=-1)  # of a series that names no end
DATES_NAMED, REASONS_NAMED = 60, 6
DAY_NAMES = (t("Monday"), t("Tuesday"), t("Wednesday"), t("Thursday"), t("Friday"), t("Saturday"), t("Sunday"))


def zone_for(context: Context, resource: Resource, start: datetime) -> ZoneInfo:
    """Return the time zone in which a series repeats.

    That is the resource's, unless the start is on another day there, which would lose the person's "Monday".
    """
    there, here = resources.zone_of(context, resource), context.actor.zone
    return there if start.astimezone(there).date() == start.astimezone(here).date() else here


def expand(rule: Recurrence, first: Slot, zone: ZoneInfo) -> list[Slot]:
    """Return the slots of a series, or refuse one that is empty, too long or overlaps itself."""
    since = first.start.astimezone(zone).date()
    bounded = rule if rule.count or rule.until else replace(rule, until=since + HORIZON)
    days = list(islice(bounded.days(since), MAX_BOOKINGS + 1))
    field = "until" if rule.until else "repeat"
    if not days:
        raise Refusal(t("No day from the start on fits this series."), field=field)
    if len(days) > MAX_BOOKINGS or days[-1] > since + relativedelta(years=MAX_YEARS):
        reason = t(
            "A series can have at most {most} bookings, within {years} years.", most=MAX_BOOKINGS, years=MAX_YEARS
        )
        raise Refusal(reason, field=field)
    found = [on_day(first, day, zone) for day in days]
    check_no_overlap(found)
    return found


def on_day(slot: Slot, day: date, zone: ZoneInfo) -> Slot:
    """Return the slot with the same local hours on another day.

    As in RFC 5545, a start that the clocks skip moves on by the gap, and one that they repeat is the first of the two.
    Either way the booking keeps its length.
    """
    start, end = slot.start.astimezone(zone), slot.end.astimezone(zone)
    shift = day - start.date()
    if shift == timedelta():
        return slot
    start, end = start + shift, end + shift
    moved = Slot(start, end)
    is_plain = start.utcoffset() == start.replace(fold=1).utcoffset() and moved.start < moved.end
    return moved if is_plain else Slot.lasting(start, slot.length)


def check_no_overlap(slots: list[Slot]) -> None:
    if any(one.overlaps(other) for one, other in pairwise(sorted(slots, key=lambda slot: slot.start))):
        raise Refusal(t("Each booking of a series must end before the next one starts."), field="end")


def check_still_possible(refused: Mapping[Slot, Part], zone: ZoneInfo, retry: Button) -> None:
    """Refuse to commit a series if some of the dates on its card have since become impossible."""
    for dates, why in by_reason(refused, zone):
        reason = t("Since the card was shown, this has become impossible for {dates}. {why}", dates=dates, why=why)
        raise Refusal(reason, field="start", buttons=[retry])


def pattern(rule: Recurrence, since: date | None = None) -> Part:
    """Return the rule in words. With `since`, they also name the day that the rule takes from its start."""
    every = {
        "DAILY": plural("Every day", "Every {count} days", rule.interval),
        "WEEKLY": plural("Every week", "Every {count} weeks", rule.interval),
        "MONTHLY": plural("Every month", "Every {count} months", rule.interval),
    }[rule.frequency]
    if rule.weekdays == WORKING_WEEK and rule.interval == 1:
        return t("Every weekday")
    if rule.weekdays:
        return t("{every}, on {days}", every=every, days=Listing([_weekday(*day) for day in rule.weekdays]))
    if rule.frequency == "WEEKLY" and since:
        return t("{every}, on {days}", every=every, days=DAY_NAMES[since.weekday()])
    if rule.frequency == "MONTHLY" and (numbers := rule.monthdays or ([since.day] if since else [])):
        days: list[Part] = [t("day {number}", number=day) if day > 0 else t("the last day") for day in numbers]
        return t("{every}, on {days}", every=every, days=Listing(days))
    return every


def facts(rule: Recurrence, since: date, booked: Sequence[Slot], zone: ZoneInfo) -> list[Fact]:
    """Return what a card says of a series: how it repeats, its last day, and any surprise."""
    found = [Fact(t("Repeats"), pattern(rule, since)), last_day_fact(booked, zone)]
    if not (rule.count or rule.until):
        found.append(Fact(t("End"), t("None was given, so the series is booked for one year."), wide=True))
    by_date = rule.frequency == "MONTHLY" and not rule.weekdays and max(rule.monthdays or [since.day]) > 28
    if by_date or any(nth == 5 for _, nth in rule.weekdays):
        found.append(Fact(t("Short months"), t("A month without that day is left out."), wide=True))
    return found


def last_day_fact(booked: Sequence[Period], zone: ZoneInfo) -> Fact:
    return Fact(t("Last day"), _day(booked[-1], zone))


def by_reason(refused: Mapping[Slot, Part], zone: ZoneInfo) -> Iterator[tuple[Part, Part]]:
    """Yield the refused dates in words, grouped by reason, each group with its reason."""
    groups: dict[str, list[Slot]] = {}
    for slot in sorted(refused, key=lambda one: one.start):
        groups.setdefault(repr(refused[slot]), []).append(slot)
    ordered = list(groups.values())
    for group in ordered[:REASONS_NAMED]:
        yield _dates(group, zone), refused[group[0]]
    if rest := sorted((slot for group in ordered[REASONS_NAMED:] for slot in group), key=lambda one: one.start):
        yield _dates(rest, zone), t("They are taken, or the office's rules don't allow them.")


def _dates(slots: Sequence[Slot], zone: ZoneInfo) -> Part:
    named: list[Part] = [_day(slot, zone) for slot in slots[:DATES_NAMED]]
    if more := len(slots) - len(named):
        named.append(t("{count} more up to {last}", count=more, last=_day(slots[-1], zone)))
    return Listing(named)


def _day(period: Period, zone: ZoneInfo) -> Day:
    return Day(period.start.astimezone(zone).date())


def _weekday(day: int, nth: int) -> Part:
    name = DAY_NAMES[day]
    return {
        0: name,
        1: t("the first {weekday}", weekday=name),
        2: t("the second {weekday}", weekday=name),
        3: t("the third {weekday}", weekday=name),
        4: t("the fourth {weekday}", weekday=name),
        5: t("the fifth {weekday}", weekday=name),
        -1: t("the last {weekday}", weekday=name),
    }[nth]
