"""What is refused, and what is allowed but worth a second look."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.locale import Duration, Part, plural, t
from bot.skills.booking import bookings, resources, slots
from bot.skills.booking.slots import Slot
from bot.workflow.context import Context
from bot.workflow.refusals import Refusal
from models.bookings import Resource

GRACE = timedelta(minutes=10)  # how far back a booking may start
TIME_TO_CONFIRM = timedelta(minutes=15)  # for a booking that starts at once
SHORTEST, LONGEST = timedelta(minutes=1), timedelta(days=90)
LONG_FOR_A_ROOM = timedelta(hours=12)
USUAL_STARTS = range(7, 21)


def slot_between(start: datetime, end: datetime) -> Slot:
    """For a booking and for a question alike."""
    slot = Slot(start, end)
    if slot.length < SHORTEST:
        raise Refusal(t("The end must be after the start."), field="end")
    if slot.length > LONGEST:
        raise Refusal(t("That is too long: the most is {longest}.", longest=Duration(LONGEST)), field="end")
    return slot


def is_past(context: Context, slot: Slot) -> bool:
    return slot.start < context.now - GRACE or slot.end <= context.now


def check_ahead(context: Context, slot: Slot) -> None:
    if is_past(context, slot):
        raise Refusal(t("That time has already passed."), field="start")


def stale_at(context: Context, slot: Slot) -> datetime:
    return min(slot.end, max(slot.start, context.now + TIME_TO_CONFIRM))


def is_odd_hour(start: datetime, zone: ZoneInfo) -> bool:
    return start.astimezone(zone).hour not in USUAL_STARTS


def anomalies(context: Context, resource: Resource, slot: Slot, attendees: int | None) -> Iterator[Part]:
    if attendees and resource.capacity and attendees > resource.capacity:
        yield plural(
            "{people} people are coming, and {resource} has {count} seat.",
            "{people} people are coming, and {resource} has {count} seats.",
            resource.capacity,
            people=attendees,
            resource=resource.name,
        )
    if resource.kind != "equipment" and (alike := slots.own_alike(context, slot, resource.kind, LONGEST)):
        booking, other = alike
        when = bookings.span(context, other, bookings.slot_of(booking))
        yield t("{who} already has {resource} then: {when}.", who=context.actor.name, resource=other.name, when=when)
    if resource.kind == "room" and is_odd_hour(slot.start, resources.zone_of(context, resource)):
        yield t("This starts at an unusual hour. Please check the time.")
    if resource.kind == "room" and slot.length > LONG_FOR_A_ROOM:
        yield t("This takes the room for {length}.", length=Duration(slot.length))
