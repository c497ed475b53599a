"""Puts a series on the calendar, by the clock on the wall."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import islice, pairwise
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

from bot.sdk import Context, Refusal, t
from bot.skills.booking import resources
from bot.skills.booking.series.recurrence import Recurrence
from bot.skills.booking.slots import Slot
from models.bookings import Resource

MOST, MOST_YEARS = 400, 5
HORIZON = relativedelta(years=1, days=-1)  # of a series that names no end


def clock(context: Context, resource: Resource, start: datetime) -> ZoneInfo:
    """The resource's own, unless it is another day there, when the person's "Monday" would be lost."""
    there, here = resources.zone_of(context, resource), context.actor.zone
    return there if start.astimezone(there).date() == start.astimezone(here).date() else here


def bounded(rule: Recurrence, since: date) -> Recurrence:
    return rule if rule.count or rule.until else replace(rule, until=since + HORIZON)


def expand(rule: Recurrence, first: Slot, zone: ZoneInfo) -> list[Slot]:
    since = first.start.astimezone(zone).date()
    days = list(islice(bounded(rule, since).days(since), MOST + 1))
    field = "until" if rule.until else "repeat"
    if not days:
        raise Refusal(t("No day from the start on fits this series."), field=field)
    if len(days) > MOST or days[-1] > since + relativedelta(years=MOST_YEARS):
        reason = t("A series can have at most {most} bookings, within {years} years.", most=MOST, years=MOST_YEARS)
        raise Refusal(reason, field=field)
    found = [on_day(first, day, zone) for day in days]
    check_apart(found)
    return found


def on_day(slot: Slot, day: date, zone: ZoneInfo) -> Slot:
    """The same hours on another day.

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


def check_apart(slots: list[Slot]) -> None:
    if any(one.overlaps(other) for one, other in pairwise(sorted(slots, key=lambda slot: slot.start))):
        raise Refusal(t("Each booking of a series must end before the next one starts."), field="end")
