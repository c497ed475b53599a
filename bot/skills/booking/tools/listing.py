"""Looking at bookings that have been made."""

from pydantic import Field

from bot.locale import Part, t
from bot.skills.booking import bookings, slots
from bot.skills.booking.bookings import OneBooking
from bot.workflow import people
from bot.workflow.arguments import Arguments, LocalTime
from bot.workflow.context import Context
from bot.workflow.contract import Answer, ReadTool
from bot.workflow.notices import Button, Fact, Line, Notice
from models.bookings import Booking, Resource, Status

LISTED = 20


class GetBooking(ReadTool[OneBooking]):
    """Look up one booking by its id: resource, time, owner and status. Only the owner gets its title."""

    name = "get_booking"
    arguments = OneBooking
    private = True

    def read(self, context: Context, arguments: OneBooking) -> Answer:
        booking, resource = bookings.find(context, arguments.booking_id)
        facts = bookings.facts(context, resource, bookings.slot_of(booking))
        if bookings.is_own(context, booking):
            facts.append(Fact(t("Title"), booking.title))
        else:
            facts.append(Fact(t("Booked by"), people.mention(booking.user_id)))
        notice = Notice(_status(booking), facts=facts, buttons=_buttons(context, booking))
        return Answer(_described(context, booking, resource), notice)


class Between(Arguments):
    start: LocalTime | None = Field(None, description="From now on, if left out. An earlier time lists past bookings.")
    end: LocalTime | None = Field(None, description="With no limit, if left out.")


class ListBookings(ReadTool[Between]):
    """List the person's own bookings, soonest first, with their ids. One that is `held` awaits an approver."""

    name = "list_bookings"
    arguments = Between
    private = True

    def read(self, context: Context, arguments: Between) -> Answer:
        found = slots.own(context, arguments.start or context.now, arguments.end, limit=LISTED + 1)
        listed, more = found[:LISTED], len(found) > LISTED
        data = {"bookings": [_described(context, *one) for one in listed], "there_are_more": more}
        if not listed:
            bounded = arguments.start or arguments.end
            return Answer(
                data, Notice(t("You have no bookings then.") if bounded else t("You have no bookings ahead."))
            )
        lines = [Line(worded(context, *one), _buttons(context, one[0])) for one in listed]
        small_print = [t("There are more. Name a day to see its bookings.")] if more else []
        return Answer(data, Notice(t("Your bookings:"), lines=lines, small_print=small_print))


def _described(context: Context, booking: Booking, resource: Resource) -> dict[str, object]:
    return bookings.described(context, booking, with_title=True) | {"resource": resource.name}


def _status(booking: Booking) -> Part:
    if booking.status == Status.CONFIRMED:
        return t("Booking {id} is confirmed.", id=booking.id)
    if booking.status == Status.HELD:
        return t("Booking {id} is waiting for approval.", id=booking.id)
    return t("Booking {id} is cancelled.", id=booking.id)


def worded(context: Context, booking: Booking, resource: Resource) -> Part:
    name, when = resource.name, bookings.span(context, resource, bookings.slot_of(booking))
    title = bookings.shortened(booking.title)
    if booking.status == Status.HELD:
        return t("{resource}, {when}, awaiting approval: {title}", resource=name, when=when, title=title)
    return t("{resource}, {when}: {title}", resource=name, when=when, title=title)


def _buttons(context: Context, booking: Booking) -> list[Button]:
    stands = booking.status in (Status.HELD, Status.CONFIRMED) and booking.end > context.now
    return [bookings.way_out(booking)] if stands and bookings.is_own(context, booking) else []
