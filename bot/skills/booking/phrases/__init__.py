"""Answers ordinary requests about booking with no model."""

from datetime import datetime, time, timedelta

from sqlmodel import col

from bot.locale import t
from bot.locale.times import When
from bot.skills.booking import bookings, offers, slots
from bot.skills.booking.phrases.reading import Reading, read
from bot.skills.booking.phrases.wording import Aim
from bot.skills.booking.slots import USUAL_LENGTH, Slot
from bot.skills.booking.wishes import Wish
from bot.workflow.context import Context
from bot.workflow.notices import Call, Line, Notice
from models.bookings import Booking, Status


def understand(context: Context, message: str) -> Call | Notice | None:
    reading = read(context, message)
    if reading is None:
        return None
    if reading.aim is Aim.BOOK:
        return _book(context, reading)
    if reading.aim in (Aim.FREE, Aim.FREE_TIMES):
        return _look(context, reading)
    if reading.attendees or reading.when.length:
        return None
    if reading.aim is Aim.CANCEL:
        return _cancel(context, reading)
    period = _slot(reading.when) or _window(reading.when)
    return Call("list_bookings", period.written(context.actor.zone) if period else {})


def _book(context: Context, reading: Reading) -> Call | Notice:
    when, kind = reading.when, reading.kind or "room"
    length = when.length or USUAL_LENGTH
    wish = Wish(reading.resource, kind, _slot(when), _window(when), length, reading.title, reading.attendees)
    return wish.call(context) if wish.resource and wish.slot else offers.ask(context, wish)


def _look(context: Context, reading: Reading) -> Call | None:
    when, now = reading.when, context.local_now.replace(second=0, microsecond=0)
    if (when.length and when.window) or (reading.resource and reading.attendees):
        return None
    midnight = datetime.combine(now.date() + timedelta(days=1), time(), now.tzinfo)
    unsaid = Slot(now, midnight) if reading.aim is Aim.FREE_TIMES else Slot.lasting(now, when.length or USUAL_LENGTH)
    period = (_slot(when) or _window(when) or unsaid).written(context.actor.zone)
    if reading.resource:
        return Call("get_availability", {"resource_id": reading.resource.id, **period})
    wanted = {"kind": reading.kind, "capacity": reading.attendees}
    return Call("search_resources", {name: value for name, value in wanted.items() if value} | period)


def _cancel(context: Context, reading: Reading) -> Call | Notice | None:
    when = reading.when
    period = _slot(when) or _window(when)
    since, until = (period.start, period.end) if period else (context.now, None)
    of_resource = [col(Booking.resource_id) == reading.resource.id] if reading.resource else []
    found = slots.own(context, since, until, *of_resource, limit=offers.CHOICES + 1)
    if not found:
        return Notice(t("You have no such booking to cancel."))
    # A time that is not the booking's own may mean a part of it, or another booking, so then the person chooses.
    meant = [one for one, _ in found if when.start in (None, one.start) and when.end in (None, one.end)]
    if len(meant) == 1 and meant[0].status == Status.CONFIRMED:
        return Call("cancel_booking", {"booking_id": meant[0].id})
    lines = [
        Line(
            t(
                "{resource}, {when}",
                resource=resource.name,
                when=bookings.span(context, resource, bookings.slot_of(one)),
            ),
            [bookings.way_out(one)],
        )
        for one, resource in found[: offers.CHOICES]
    ]
    more = [t("There are more. Name a day to see its bookings.")] if len(found) > len(lines) else []
    return Notice(t("Which booking would you like to cancel?"), lines=lines, small_print=more)


def _slot(when: When) -> Slot | None:
    if when.start is None:
        return None
    return Slot(when.start, when.end) if when.end else Slot.lasting(when.start)


def _window(when: When) -> Slot | None:
    return Slot(when.window[0].replace(second=0, microsecond=0), when.window[1]) if when.window else None
