"""Booking's part of the morning briefing."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta

from bot.sdk import Context, Line, Notice, t
from bot.skills.booking import slots
from bot.skills.booking.tools.listing import worded

LISTED = 10


def today(context: Context) -> Iterator[Notice]:
    midnight = datetime.combine(context.local_now.date() + timedelta(days=1), time(), context.actor.zone)
    if found := slots.own(context, context.now, midnight, limit=LISTED + 1):
        lines = [Line(worded(context, *one)) for one in found[:LISTED]]
        more = [Line(t("There are more. Name a day to see its bookings."))] if len(found) > LISTED else []
        yield Notice(t("Today's bookings"), lines=lines + more)
