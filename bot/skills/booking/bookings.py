"""One booking: finding it, who may change it, and how it is shown. Only its owner is ever shown its title."""

from collections.abc import Sized
from typing import Annotated, Any, Literal

from pydantic import Field
from sqlmodel import col, select

from bot.sdk import Arguments, Button, Call, Context, Fact, OpenForm, Part, Refusal, Span, plural, t, withdraw_button
from bot.skills.booking import managers, resources
from bot.skills.booking.slots import Slot
from models.bookings import Booking, Resource, Status

SHORT_TITLE = 250
USUAL_EXTENSION = 30  # minutes

Which = Literal["one", "rest", "all"]


class OneBooking(Arguments):
    booking_id: Annotated[str, Field(min_length=1, max_length=200, description="The id from list_bookings.")]


def find(context: Context, booking_id: str) -> tuple[Booking, Resource]:
    booking = context.session.get(Booking, booking_id) or context.session.get(Booking, booking_id.upper())
    if booking is None:
        raise Refusal(t("There is no booking {id}.", id=booking_id), field="booking_id")
    return booking, context.session.get_one(Resource, booking.resource_id)


def find_to_change(context: Context, booking_id: str) -> tuple[Booking, Resource]:
    booking, resource = find(context, booking_id)
    if not may_change(context, booking):
        raise Refusal(t("This is someone else's booking. Only its owner, a manager or an admin can change it."))
    if booking.status == Status.HELD:
        reason = t("This request is still waiting for approval. Whoever asked for it can withdraw it.")
        raise Refusal(reason, buttons=[way_out(booking)] if is_own(context, booking) else [])
    if booking.status != Status.CONFIRMED:
        raise Refusal(t("This booking has already been cancelled."))
    check_not_over(context, booking)
    return booking, resource


def this_or_next(context: Context, booking_id: str, which: Which) -> str:
    """So that a series can be named even by a booking of it that is over or cancelled."""
    named, _ = find(context, booking_id)
    standing = [one.id for one in of_series(context, named, which) if one.end > context.now]
    return standing[0] if standing and named.id not in standing else named.id


def of_series(context: Context, booking: Booking, which: Which) -> list[Booking]:
    """The booking and the others of its series that are meant, in order. Those that have begun are left alone."""
    if which == "one" or booking.series_id is None:
        return [booking]
    since = max(booking.start, context.now) if which == "rest" else context.now
    meant = (col(Booking.start) > since) | (col(Booking.id) == booking.id)
    query = select(Booking).filter_by(series_id=booking.series_id, user_id=booking.user_id, status=Status.CONFIRMED)
    found = context.session.exec(query.where(meant).order_by(col(Booking.start))).all()
    return [one for one in found if may_change(context, one)]


def may_change(context: Context, booking: Booking) -> bool:
    return is_own(context, booking) or managers.may_manage(context, resource_of(context, booking))


def resource_of(context: Context, booking: Booking) -> Resource:
    return context.session.get_one(Resource, booking.resource_id)


def check_not_over(context: Context, booking: Booking) -> None:
    if booking.end <= context.now:
        raise Refusal(t("This booking is already over."))


def is_own(context: Context, booking: Booking) -> bool:
    return booking.user_id == context.actor.id


def slot_of(booking: Booking) -> Slot:
    return Slot(booking.start, booking.end)


def span(context: Context, resource: Resource, slot: Slot) -> Span:
    return Span(slot.start, slot.end, resources.zone_of(context, resource).key)


def facts(context: Context, resource: Resource, slot: Slot) -> list[Fact]:
    where = Fact(resources.kind_label(resource), resources.summary(resource))
    return [where, Fact(t("When"), span(context, resource, slot))]


def described(context: Context, booking: Booking, *, with_title: bool = False) -> dict[str, Any]:
    """For the model."""
    values: dict[str, Any] = {"booking_id": booking.id, "resource_id": booking.resource_id, "status": booking.status}
    values |= slot_of(booking).written(context.actor.zone)
    values["owner"] = "the person asking" if is_own(context, booking) else booking.user_id
    if with_title and is_own(context, booking):
        values |= {"private": True} if booking.private else {"title": shortened(booking.title)}
    return values | ({"series": booking.series_id} if booking.series_id else {})


def shortened(title: str) -> str:
    return title if len(title) <= SHORT_TITLE else f"{title[: SHORT_TITLE - 1]}…"


def not_shown(found: Sized, listed: Sized) -> list[Part]:
    left = len(found) - len(listed)
    return [plural("{count} more is not shown.", "{count} more are not shown.", left)] if left else []


def buttons(context: Context, booking: Booking) -> list[Button]:
    """All that the actor can do with the booking now."""
    if booking.end <= context.now or not may_change(context, booking):
        return []
    if booking.status != Status.CONFIRMED:
        return [way_out(booking)] if booking.status == Status.HELD and is_own(context, booking) else []
    this = {"booking_id": booking.id}
    if booking.start <= context.now:
        extend = Call("move_booking", this | {"extend_minutes": USUAL_EXTENSION})
        return [Button(t("Extend"), extend), Button(t("End now"), Call("end_booking", this))]
    found = [Button(t("Move"), OpenForm("move_booking", this)), way_out(booking)]
    if booking.series_id:
        found.append(Button(t("Cancel this and later"), Call("cancel_booking", this | {"which": "rest"})))
    return found


def way_out(booking: Booking) -> Button:
    if booking.status == Status.HELD and booking.run_id:
        return withdraw_button(booking.run_id)
    return Button(t("Cancel booking"), Call("cancel_booking", {"booking_id": booking.id}))
