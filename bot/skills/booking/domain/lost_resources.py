"""Tells owners when a resource that they have booked is retired or closed."""

from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import ColumnElement
from sqlmodel import col, select

from bot.sdk import Button, Context, Line, Notice, Part, is_person, t
from bot.skills.booking.domain import bookings, resources, store
from bot.skills.booking.domain.drafts import BookingDraft
from bot.skills.booking.domain.schedule import ClosedTime, closed_by_config
from bot.skills.booking.domain.slots import Slot
from models.bookings import Booking, NotifiedBooking, Resource

MAX_LISTED = 10


def mark_notified(context: Context, cause: str, *conditions: ColumnElement[bool]) -> list[tuple[Booking, Resource]]:
    """Return the matching bookings ahead with no notice yet for this cause, and record one for each."""
    notified = select(NotifiedBooking).where(NotifiedBooking.booking_id == Booking.id, NotifiedBooking.cause == cause)
    found = list(context.session.exec(store.select_ahead(context, *conditions, ~notified.exists())))
    context.session.add_all(NotifiedBooking(booking_id=booking.id, cause=cause) for booking, _ in found)
    return found


def tell_of_retired(context: Context) -> None:
    """Tell the owners of bookings of retired resources, once.

    The bookings are kept, so that a resource that was taken out of config by mistake comes back whole.
    """
    for resource in context.session.exec(select(Resource).where(col(Resource.retired))).all():
        found = mark_notified(context, "retired", col(Booking.resource_id) == resource.id)
        name = resource.name
        text = t("{resource} has been taken out of use, and you have it booked. Please find another.", resource=name)
        tell_owners(context, resource, (booking for booking, _ in found), text)


def tell_of_closed(context: Context) -> None:
    """Tell the owners of bookings on days that config has since closed, once.

    The bookings are kept, so that a mistyped date loses nothing.
    """
    closed_resources: defaultdict[ClosedTime, dict[str, Resource]] = defaultdict(dict)
    for resource in resources.in_use(context):
        for closed in closed_by_config(context, resource):
            if closed.slot.end > context.now and not closed.approvers:
                closed_resources[closed][resource.id] = resource
    for closed, by_id in closed_resources.items():
        within = (col(Booking.end) > closed.slot.start, col(Booking.start) < closed.slot.end)
        hit: defaultdict[str, list[Booking]] = defaultdict(list)
        for booking, _ in mark_notified(context, "closed", col(Booking.resource_id).in_(by_id), *within):
            hit[booking.resource_id].append(booking)
        for resource_id, lost in hit.items():
            sentence = closed.sentence(context, by_id[resource_id])
            text = t("{closure} You have it booked then, so please move or cancel that.", closure=sentence)
            tell_owners(context, by_id[resource_id], lost, text)


def tell_owners(context: Context, resource: Resource, lost: Iterable[Booking], text: Part) -> None:
    """Send each owner one message, with a button to replace each of their bookings."""
    by_owner: defaultdict[str, list[Booking]] = defaultdict(list)
    for booking in lost:
        if is_person(booking.user_id):
            by_owner[booking.user_id].append(booking)
    for owner, theirs in by_owner.items():
        lines = [_line(context.acting_for(owner), resource, booking) for booking in theirs[:MAX_LISTED]]
        context.notify(owner, Notice(text, lines=lines, small_print=bookings.not_shown(theirs, lines)))


def _line(context: Context, resource: Resource, booking: Booking) -> Line:
    slot, title = Slot.of(booking), None if booking.private else booking.title
    draft = BookingDraft(kind=resource.kind, slot=slot, title=title, attendees=booking.attendees, site=resource.site)
    buttons = [Button(t("Find another"), draft.call(context))] if slot.start > context.now else []
    return Line(resources.span(context, resource, slot), buttons)
