"""Checking in, where a resource asks for it."""

import re
from datetime import timedelta

from sqlmodel import col

from bot.sdk import (
    Button,
    Call,
    Context,
    Effect,
    Level,
    Line,
    Moment,
    Notice,
    Proposal,
    Receipt,
    Refusal,
    Scenario,
    WriteTool,
    t,
)
from bot.sdk.text import bare
from bot.skills.booking import bookings, slots
from bot.skills.booking.bookings import OneBooking
from bot.skills.booking.settings import settings_of
from models.bookings import Booking, Resource, Status

CHECKING_IN = Scenario("check-in", Effect.REVERSIBLE, Level.L5, governed=False)
OPENS = timedelta(minutes=15)  # before the start
CHOICES = 10
PHRASE = r"check(?:ing)?[ -]?(?:me )?in|i(?:'m| am) here|我?要?[签簽报報]到"


class CheckIn(WriteTool[OneBooking]):
    """Check the person in to their booking when they say that they have arrived, so that it is not released."""

    name = "check_in"
    arguments = OneBooking
    scenario = CHECKING_IN.name
    effect = Effect.REVERSIBLE
    editable = False
    approve_label = t("Check in")

    def propose(self, context: Context, arguments: OneBooking) -> Proposal[OneBooking]:
        booking, resource = _open_for_check_in(context, arguments.booking_id)
        return Proposal(
            arguments=OneBooking(booking_id=booking.id),
            question=t("Check in to {resource}?", resource=resource.name),
            recommendation=t("Check in to {resource}", resource=resource.name),
            impact=t("Without a check-in, the booking is released."),
            facts=bookings.facts(context, resource, bookings.slot_of(booking)),
            stale_at=booking.end,
        )

    def commit(self, context: Context, proposal: Proposal[OneBooking]) -> Receipt:
        booking, resource = _open_for_check_in(context, proposal.arguments.booking_id)
        booking.checked_in_at = context.now
        when = bookings.span(context, resource, bookings.slot_of(booking))
        text = t("You are checked in to {resource}, {when}.", resource=resource.name, when=when)
        return Receipt(text=text, data={"booking_id": booking.id})

    def undo(self, context: Context, receipt: Receipt) -> None:
        booking, _ = bookings.find(context, receipt.data["booking_id"])
        bookings.check_not_over(context, booking)
        booking.checked_in_at = None


def is_checked_in(booking: Booking) -> bool:
    """A check-in does not follow its booking to a later time."""
    return booking.checked_in_at is not None and booking.checked_in_at >= booking.start - OPENS


def is_wanted(context: Context, booking: Booking, resource: Resource) -> bool:
    is_open = booking.status == Status.CONFIRMED and booking.start - OPENS <= context.now < booking.end
    return is_open and not is_checked_in(booking) and bool(settings_of(context, resource).check_in)


def button(booking: Booking) -> Button:
    return Button(t("Check in"), Call(CheckIn.name, {"booking_id": booking.id}), "primary")


def understand(context: Context, message: str) -> Call | Notice | None:
    if not re.fullmatch(PHRASE, bare(message), re.IGNORECASE):
        return None
    confirmed = col(Booking.status) == Status.CONFIRMED
    near = slots.own(context, context.now, context.now + OPENS + timedelta(microseconds=1), confirmed, limit=CHOICES)
    wanted = [(booking, resource) for booking, resource in near if is_wanted(context, booking, resource)]
    if len(wanted) == 1:
        return Call(CheckIn.name, {"booking_id": wanted[0][0].id})
    if not wanted:
        return Notice(t("You have no booking that needs a check-in just now."))
    lines = [Line(resource.name, [button(booking)]) for booking, resource in wanted]
    return Notice(t("Which would you like to check in to?"), lines=lines)


def _open_for_check_in(context: Context, booking_id: str) -> tuple[Booking, Resource]:
    booking, resource = bookings.find(context, booking_id)
    if not bookings.is_own(context, booking):
        raise Refusal(t("Only its owner can check in to a booking."))
    if booking.status == Status.RELEASED:
        raise Refusal(t("This booking was released, because nobody checked in."))
    bookings.find_to_change(context, booking.id)
    if not settings_of(context, resource).check_in:
        raise Refusal(t("{resource} needs no check-in.", resource=resource.name))
    if is_checked_in(booking):
        raise Refusal(t("You are already checked in."))
    if context.now < booking.start - OPENS:
        raise Refusal(t("It is too early. You can check in from {when}.", when=Moment(booking.start - OPENS)))
    return booking, resource
