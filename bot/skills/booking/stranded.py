"""Tells owners of the bookings that have lost their resource."""

from collections import defaultdict
from collections.abc import Iterable

from sqlmodel import col, select
from sqlmodel.sql.expression import Select

from bot.sdk import Button, Context, Line, Notice, Part, is_person, t
from bot.skills.booking import bookings, closures, resources
from bot.skills.booking.closures import ClosedTime
from bot.skills.booking.wishes import Wish
from models.bookings import ACTIVE, Booking, Resource
from models.sites import StrandedBooking

LISTED = 10
RETIRED, CLOSED = "retired", "closed"


def ahead(context: Context) -> Select[Booking, Resource]:
    return (
        select(Booking, Resource)
        .join(Resource)
        .where(ACTIVE, col(Booking.end) > context.now)
        .order_by(col(Booking.end))
    )


def untold(context: Context, query: Select[Booking, Resource], cause: str) -> list[tuple[Booking, Resource]]:
    """What the query finds for the first time. From now on it counts as told."""
    told = select(StrandedBooking).where(StrandedBooking.booking_id == Booking.id, StrandedBooking.cause == cause)
    found = list(context.session.exec(query.where(~told.exists())))
    context.session.add_all(StrandedBooking(booking_id=booking.id, cause=cause) for booking, _ in found)
    return found


def tell_of_retired(context: Context) -> None:
    """Their bookings stand, so that a resource that was taken out by mistake comes back whole."""
    for resource in context.session.exec(select(Resource).where(col(Resource.retired))).all():
        found = untold(context, ahead(context).where(Booking.resource_id == resource.id), RETIRED)
        text = t(
            "{resource} has been taken out of use, and you have it booked. Please find another.", resource=resource.name
        )
        tell_owners(context, resource, (booking for booking, _ in found), text)


def tell_of_closed(context: Context) -> None:
    """These bookings stand too, so that a mistyped date in config loses nothing."""
    shut: defaultdict[ClosedTime, dict[str, Resource]] = defaultdict(dict)
    for resource in resources.in_use(context):
        for closed in closures.by_config(context, resource):
            if closed.slot.end > context.now and not closed.approvers:
                shut[closed][resource.id] = resource
    for closed, by_id in shut.items():
        within = (col(Booking.end) > closed.slot.start, col(Booking.start) < closed.slot.end)
        hit: defaultdict[str, list[Booking]] = defaultdict(list)
        for booking, _ in untold(context, ahead(context).where(col(Booking.resource_id).in_(by_id), *within), CLOSED):
            hit[booking.resource_id].append(booking)
        for resource_id, lost in hit.items():
            sentence = closures.sentence(context, by_id[resource_id], closed)
            text = t("{closure} You have it booked then, so please move or cancel that.", closure=sentence)
            tell_owners(context, by_id[resource_id], lost, text)


def tell_owners(context: Context, resource: Resource, lost: Iterable[Booking], text: Part) -> None:
    """One message for each owner, with a way to book something else in place of each booking."""
    by_owner: defaultdict[str, list[Booking]] = defaultdict(list)
    for booking in lost:
        if is_person(booking.user_id):
            by_owner[booking.user_id].append(booking)
    for owner, theirs in by_owner.items():
        lines = [_line(context.acting_for(owner), resource, booking) for booking in theirs[:LISTED]]
        context.notify(owner, Notice(text, lines=lines, small_print=bookings.not_shown(theirs, lines)))


def _line(context: Context, resource: Resource, booking: Booking) -> Line:
    slot, title = bookings.slot_of(booking), None if booking.private else booking.title
    wish = Wish(kind=resource.kind, slot=slot, title=title, attendees=booking.attendees, site=resource.site)
    buttons = [Button(t("Find another"), wish.call(context))] if slot.start > context.now else []
    return Line(bookings.span(context, resource, slot), buttons)
