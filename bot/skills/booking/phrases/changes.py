"""Requests to change a booking that has been made: which one is meant, and what becomes of it."""

from datetime import datetime, timedelta
from typing import Any

from sqlmodel import col

from bot.sdk import Button, Call, Context, Line, Notice, OpenForm, Part, t
from bot.sdk.text import When, read_when
from bot.skills.booking import bookings, offers, slots
from bot.skills.booking.phrases.days import names_no_day, read_on, whole_day
from bot.skills.booking.phrases.reading import Reading
from bot.skills.booking.phrases.wording import Aim
from bot.skills.booking.slots import Slot
from models.bookings import Booking, Status


def cancel(context: Context, reading: Reading, period: Slot | None) -> Call | Notice:
    found = _candidates(context, reading, period)
    if not found:
        return Notice(t("You have no such booking to cancel."))
    if (meant := _meant(found, reading.when)) and meant.status == Status.CONFIRMED:
        return Call("cancel_booking", {"booking_id": meant.id})
    return _choice(
        context, t("Which booking would you like to cancel?"), [(one, bookings.way_out(one)) for one in found]
    )


def change(context: Context, reading: Reading, period: Slot | None) -> Call | Notice | None:
    if (
        reading.target
        and not read_when(reading.target, context.local_now)
        and not names_no_day(reading.target, context.local_now)
    ):
        return None
    found = _candidates(context, reading, period, col(Booking.status) == Status.CONFIRMED)
    under_way = [one for one in found if one.start <= context.now]
    if reading.aim is Aim.END or (under_way and period is None and reading.aim is not Aim.MOVE):
        found = under_way
    if not found:
        ending = reading.aim is Aim.END
        return Notice(t("You have no such booking under way.") if ending else t("You have no such booking to change."))
    if reading.aim is Aim.MOVE and not (reading.target or reading.destination):
        moves = [(one, Button(t("Move"), OpenForm("move_booking", {"booking_id": one.id}))) for one in found]
        return _choice(context, t("Which booking would you like to move?"), moves)
    if meant := _meant(found, reading.when):
        return _call(context, reading, meant)
    offered = [(one, Button(t("This one"), call)) for one in found if (call := _call(context, reading, one))]
    return _choice(context, t("Which booking do you mean?"), offered) if offered else None


def _candidates(context: Context, reading: Reading, period: Slot | None, *conditions: Any) -> list[Booking]:
    since, until = (period.start, period.end) if period else (context.now, None)
    of_resource = [col(Booking.resource_id) == reading.resource.id] if reading.resource else []
    return [one for one, _ in slots.own(context, since, until, *of_resource, *conditions, limit=offers.CHOICES + 1)]


def _meant(found: list[Booking], when: When) -> Booking | None:
    """A time that is not the booking's own may mean a part of it, or another booking, so then the person chooses."""
    meant = [one for one in found if when.start in (None, one.start) and when.end in (None, one.end)]
    return meant[0] if len(meant) == 1 else None


def _choice(context: Context, question: Part, offered: list[tuple[Booking, Button]]) -> Notice:
    lines = []
    for booking, button in offered[: offers.CHOICES]:
        resource = bookings.resource_of(context, booking)
        when = bookings.span(context, resource, bookings.slot_of(booking))
        lines.append(Line(t("{resource}, {when}", resource=resource.name, when=when), [button]))
    more = [t("There are more. Name a day to see its bookings.")] if len(offered) > len(lines) else []
    return Notice(question, lines=lines, small_print=more)


def _call(context: Context, reading: Reading, booking: Booking) -> Call | None:
    if reading.aim is Aim.END:
        return Call("end_booking", {"booking_id": booking.id})
    wanted: dict[str, Any] | None
    if reading.destination:
        wanted = {"resource_id": reading.destination.id}
    elif reading.aim is Aim.MOVE:
        wanted = _moved(context, booking, reading.target)
    elif reading.aim is Aim.EXTEND_UNTIL:
        wanted = _extended_until(context, booking, reading.target)
    else:
        when = read_when(reading.target or f"{bookings.USUAL_EXTENSION} minutes", context.local_now)
        length = when.length if when and not when.day else None
        wanted = {"extend_minutes": length // timedelta(minutes=1)} if length else None
    return Call("move_booking", {"booking_id": booking.id, **wanted}) if wanted else None


def _moved(context: Context, booking: Booking, target: str) -> dict[str, str] | None:
    """A time alone keeps the day, and a day alone keeps the time."""
    now, zone = context.local_now, context.actor.zone
    old = booking.start.astimezone(zone)
    when = read_on(old.date(), target, now) if names_no_day(target, now) else read_when(target, now)
    day = whole_day(when, now)
    start = datetime.combine(day, old.time(), zone) if day else when and when.start
    if not (when and start):
        return None
    return (Slot(start, when.end) if when.end else Slot.lasting(start, bookings.slot_of(booking).length)).written(zone)


def _extended_until(context: Context, booking: Booking, target: str) -> dict[str, str] | None:
    when = read_on(booking.end.astimezone(context.actor.zone).date(), target, context.local_now)
    if not (when and when.start) or when.end or when.start <= booking.end:
        return None
    return {"end": when.start.isoformat()}
