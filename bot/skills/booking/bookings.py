"""One booking: finding it, who may change it, and how it is shown. Only its owner is ever shown its title."""

from typing import Annotated, Any

from pydantic import Field

from bot.locale import Span, t
from bot.skills.booking import resources
from bot.skills.booking.slots import Slot
from bot.workflow.arguments import Arguments
from bot.workflow.cards import Action
from bot.workflow.context import Context
from bot.workflow.notices import Button, Call, Fact, Press
from bot.workflow.refusals import Refusal
from models.bookings import Booking, Resource, Status

SHORT_TITLE = 250


class OneBooking(Arguments):
    booking_id: Annotated[str, Field(min_length=1, max_length=200, description="The id from list_bookings.")]


def find(context: Context, booking_id: str) -> tuple[Booking, Resource]:
    booking = context.session.get(Booking, booking_id) or context.session.get(Booking, booking_id.upper())
    if booking is None:
        raise Refusal(t("There is no booking {id}.", id=booking_id), field="booking_id")
    return booking, context.session.get_one(Resource, booking.resource_id)


def find_to_change(context: Context, booking_id: str) -> tuple[Booking, Resource]:
    booking, resource = find(context, booking_id)
    if not (is_own(context, booking) or context.actor.is_admin):
        raise Refusal(t("This is someone else's booking. Only its owner or an admin can change it."))
    if booking.status == Status.HELD:
        reason = t("This request is still waiting for approval. Whoever asked for it can withdraw it.")
        raise Refusal(reason, buttons=[way_out(booking)] if is_own(context, booking) else [])
    if booking.status != Status.CONFIRMED:
        raise Refusal(t("This booking has already been cancelled."))
    check_not_over(context, booking)
    return booking, resource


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
    values = {"booking_id": booking.id, "resource_id": booking.resource_id, "status": booking.status}
    values |= slot_of(booking).written(context.actor.zone)
    values["owner"] = "the person asking" if is_own(context, booking) else booking.user_id
    return values | ({"title": shortened(booking.title)} if with_title and is_own(context, booking) else {})


def shortened(title: str) -> str:
    return title if len(title) <= SHORT_TITLE else f"{title[: SHORT_TITLE - 1]}…"


def way_out(booking: Booking) -> Button:
    if booking.status == Status.HELD and booking.run_id:
        return Button(t("Withdraw"), Press(Action.WITHDRAW, booking.run_id))
    return Button(t("Cancel booking"), Call("cancel_booking", {"booking_id": booking.id}))
