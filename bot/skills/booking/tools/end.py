"""Ending a booking that is under way."""

from dataclasses import replace

from bot.sdk import Context, Effect, Proposal, Receipt, Refusal, WriteTool, t
from bot.skills.booking import bookings, owners, rules
from bot.skills.booking.bookings import OneBooking
from bot.skills.booking.placements import Placement
from bot.skills.booking.settings import CANCELLING
from bot.skills.booking.tools.move import change, change_back
from models.bookings import Booking, Resource


class EndBooking(WriteTool[OneBooking]):
    """End a booking that is under way now, so that others can have the rest of its time."""

    name = "end_booking"
    arguments = OneBooking
    scenario = CANCELLING.name
    effect = Effect.REVERSIBLE
    editable = False
    approve_label = t("End now")

    def propose(self, context: Context, arguments: OneBooking) -> Proposal[OneBooking]:
        booking, resource = _under_way(context, arguments)
        name, slot = resource.name, bookings.slot_of(booking)
        return Proposal(
            arguments=OneBooking(booking_id=booking.id),
            question=t("End the booking of {resource} now?", resource=name),
            recommendation=t("End {resource}, {when}, now", resource=name, when=bookings.span(context, resource, slot)),
            impact=t("Until this is decided, the booking stands and nobody else can have {resource}.", resource=name),
            facts=[*bookings.facts(context, resource, slot), *owners.facts(context, booking.user_id)],
            anomalies=owners.warnings(context, booking.user_id),
            subject=resource.id,
            stale_at=booking.end,
        )

    def commit(self, context: Context, proposal: Proposal[OneBooking]) -> Receipt:
        booking, resource = _under_way(context, proposal.arguments)
        old, minute = Placement.of(booking), context.now.replace(second=0, microsecond=0)
        receipt = change(context, [old], [replace(old, end=min(old.end, max(minute, old.start + rules.SHORTEST)))])
        text = t("The booking has ended, and {resource} is free for others.", resource=resource.name)
        return receipt.model_copy(update={"text": text, "facts": []})

    def undo(self, context: Context, receipt: Receipt) -> None:
        change_back(context, receipt)

    def corrects(self, new: OneBooking, old: OneBooking) -> bool:
        return new == old


def _under_way(context: Context, arguments: OneBooking) -> tuple[Booking, Resource]:
    booking, resource = bookings.find_to_change(context, arguments.booking_id)
    if booking.start > context.now:
        raise Refusal(
            t("This booking has not begun. It can be cancelled instead."), buttons=[bookings.way_out(booking)]
        )
    return booking, resource
