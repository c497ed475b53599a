"""Answers ordinary requests about booking with no model."""

from datetime import datetime, time, timedelta

from bot.sdk import Call, Context, Notice
from bot.sdk.text import When
from bot.skills.booking import offers
from bot.skills.booking.phrases import changes
from bot.skills.booking.phrases.reading import Reading, read
from bot.skills.booking.phrases.wording import Aim
from bot.skills.booking.slots import USUAL_LENGTH, Slot
from bot.skills.booking.wishes import Wish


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
    period = _slot(reading.when) or _window(reading.when)
    if reading.aim is Aim.CANCEL:
        return changes.cancel(context, reading, period)
    if reading.aim is not Aim.LIST:
        return changes.change(context, reading, period)
    return Call("list_bookings", period.written(context.actor.zone) if period else {})


def _book(context: Context, reading: Reading) -> Call | Notice:
    when, kind = reading.when, reading.kind or "room"
    length = when.length or USUAL_LENGTH
    wish = Wish(reading.resource, kind, _slot(when), _window(when), length, reading.title, reading.attendees)
    if reading.repeat:
        first = wish.call(context)
        return Call(first.tool, {**first.arguments, "repeat": reading.repeat})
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


def _slot(when: When) -> Slot | None:
    if when.start is None:
        return None
    return Slot(when.start, when.end) if when.end else Slot.lasting(when.start)


def _window(when: When) -> Slot | None:
    return Slot(when.window[0].replace(second=0, microsecond=0), when.window[1]) if when.window else None
