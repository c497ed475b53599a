"""The tool that checks in to a booking, where its resource asks for that."""

from bot.sdk import Context, Effect, Moment, Proposal, Receipt, Refusal, WriteTool, t
from bot.skills.booking.domain import bookings, resources, store
from bot.skills.booking.domain.arguments import OneBooking
from bot.skills.booking.settings import CHECKING_IN, rules_for
from models.bookings import Booking, Resource, Status


class CheckIn(WriteTool[OneBooking]):
    """Check the person in to their booking when they say that they have arrived, so that it is not released."""

    name = "check_in"
    arguments = OneBooking
    on_demand = True
    scenario = CHECKING_IN.name
    effect = Effect.REVERSIBLE
    editable = False
    approve_label = t("Check in")

    def propose(self, context: Context, arguments: OneBooking) -> Proposal[OneBooking]:
        booking, resource = _find_for_check_in(context, arguments.booking_id)
        where = resources.named_span(context, resource, booking)
        return Proposal(
            arguments=OneBooking(booking_id=booking.id),
            question=t("Check in to {resource}, {when}?", **where),
            recommendation=t("Check in to {resource}, {when}", **where),
            impact=t("Without a check-in, the booking is released."),
            stale_at=booking.end,
        )

    def commit(self, context: Context, proposal: Proposal[OneBooking]) -> Receipt:
        booking, resource = _find_for_check_in(context, proposal.arguments.booking_id)
        store.set_checked_in(booking, context.now)
        text = t("You are checked in to {resource}, {when}.", **resources.named_span(context, resource, booking))
        return Receipt(text=text, data={"booking_id": booking.id})

    def undo(self, context: Context, receipt: Receipt) -> None:
        booking, _ = bookings.find(context, receipt.data["booking_id"])
        bookings.check_not_over(context, booking)
        store.set_checked_in(booking, None)


def _find_for_check_in(context: Context, booking_id: str) -> tuple[Booking, Resource]:
    booking, resource = bookings.find(context, booking_id)
    if not bookings.is_own(context, booking):
        raise Refusal(t("Only its owner can check in to a booking."))
    if booking.status == Status.RELEASED:
        raise Refusal(t("This booking was released, because nobody checked in."))
    bookings.find_to_change(context, booking.id)
    if not rules_for(context, resource).check_in:
        raise Refusal(t("{resource} needs no check-in.", resource=resource.name))
    if bookings.is_checked_in(booking):
        raise Refusal(t("You are already checked in."))
    if context.now < (opens := booking.start - bookings.CHECK_IN_OPENS):
        raise Refusal(t("It is too early. You can check in from {when}.", when=Moment(opens)))
    return booking, resource
