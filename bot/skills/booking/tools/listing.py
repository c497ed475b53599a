"""Looking at bookings that have been made."""

from pydantic import Field
from sqlmodel import col

from bot.sdk import (
    Answer,
    Arguments,
    Context,
    Fact,
    Line,
    LocalTime,
    Notice,
    Part,
    ReadTool,
    mention,
    t,
)
from bot.skills.booking import bookings, managers, owners, resources, slots
from bot.skills.booking.bookings import OneBooking
from bot.skills.booking.tools.arguments import Owner
from models.bookings import Booking, Resource, Status

LISTED = 20


class GetBooking(ReadTool[OneBooking]):
    """Look up one booking by its id: resource, time, owner and status. Only the owner gets its title."""

    name = "get_booking"
    arguments = OneBooking
    untrusted = False
    private = True

    def read(self, context: Context, arguments: OneBooking) -> Answer:
        booking, resource = bookings.find(context, arguments.booking_id)
        facts = bookings.facts(context, resource, bookings.slot_of(booking))
        if bookings.is_own(context, booking):
            facts.append(Fact(t("Title"), booking.title))
        else:
            facts.append(Fact(t("Booked by"), mention(booking.user_id)))
        notice = Notice(_status(booking), facts=facts, buttons=bookings.buttons(context, booking))
        return Answer(_described(context, booking, resource), notice)


class Between(Arguments):
    start: LocalTime | None = Field(None, description="From now on, if left out. An earlier time lists past bookings.")
    end: LocalTime | None = Field(None, description="With no limit, if left out.")
    owner: Owner = None


class ListBookings(ReadTool[Between]):
    """List the person's own bookings, soonest first, with their ids. One that is `held` awaits an approver."""

    name = "list_bookings"
    arguments = Between
    untrusted = False
    private = True

    def read(self, context: Context, arguments: Between) -> Answer:
        owner = owners.named(context, arguments.owner)
        found = _found(context, owner, arguments)
        listed, more = found[:LISTED], len(found) > LISTED
        data = {"bookings": [_described(context, *one) for one in listed], "there_are_more": more}
        if not listed:
            bounded = arguments.start or arguments.end
            none = t("You have no bookings then.") if bounded else t("You have no bookings ahead.")
            return Answer(data, Notice(t("There are no such bookings.") if owner else none))
        lines = [Line(worded(context, *one), bookings.buttons(context, one[0])) for one in listed]
        small_print = [t("There are more. Name a day to see its bookings.")] if more else []
        heading = t("The bookings of {who}:", who=mention(owner)) if owner else t("Your bookings:")
        return Answer(data, Notice(heading, lines=lines, small_print=small_print))


def worded(context: Context, booking: Booking, resource: Resource) -> Part:
    name, when = resource.name, bookings.span(context, resource, bookings.slot_of(booking))
    if not bookings.is_own(context, booking):
        return t("{resource}, {when}", resource=name, when=when)
    title = bookings.shortened(booking.title)
    if booking.status == Status.HELD:
        return t("{resource}, {when}, awaiting approval: {title}", resource=name, when=when, title=title)
    return t("{resource}, {when}: {title}", resource=name, when=when, title=title)


def _found(context: Context, owner: str | None, between: Between) -> list[tuple[Booking, Resource]]:
    """Of someone else's, only those that the actor looks after."""
    since = between.start or context.now
    if owner is None:
        return slots.own(context, since, between.end, limit=LISTED + 1)
    managers.check_manages_any(context)
    managed = col(Booking.resource_id).in_(
        [one.id for one in resources.in_use(context) if managers.may_manage(context, one)]
    )
    return slots.own(context.acting_for(owner), since, between.end, managed, limit=LISTED + 1)


def _described(context: Context, booking: Booking, resource: Resource) -> dict[str, object]:
    return bookings.described(context, booking, with_title=True) | {"resource": resource.name}


def _status(booking: Booking) -> Part:
    if booking.status == Status.CONFIRMED:
        return t("This booking is confirmed.")
    if booking.status == Status.HELD:
        return t("This booking is waiting for approval.")
    if booking.status == Status.RELEASED:
        return t("This booking was released, because nobody checked in.")
    return t("This booking is cancelled.")
