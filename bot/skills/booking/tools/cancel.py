"""Cancelling a booking."""

from bot.config.terms import Effect
from bot.locale import t
from bot.skills.booking import bookings, slots
from bot.skills.booking.bookings import OneBooking
from bot.skills.booking.settings import CANCELLING
from bot.workflow import people
from bot.workflow.context import Context
from bot.workflow.contract import Proposal, Receipt, WriteTool
from bot.workflow.notices import Fact, Notice
from bot.workflow.refusals import Refusal
from models.bookings import Status


class CancelBooking(WriteTool[OneBooking]):
    """Cancel one booking. People can cancel their own, and admins anyone's. Find its id with list_bookings."""

    name = "cancel_booking"
    arguments = OneBooking
    scenario = CANCELLING.name
    effect = Effect.REVERSIBLE
    editable = False
    approve_label = t("Cancel booking")

    def propose(self, context: Context, arguments: OneBooking) -> Proposal[OneBooking]:
        booking, resource = bookings.find_to_change(context, arguments.booking_id)
        slot, anomalies = bookings.slot_of(booking), []
        name, when = resource.name, bookings.span(context, resource, slot)
        facts = bookings.facts(context, resource, slot)
        if not bookings.is_own(context, booking):
            facts.append(Fact(t("Booked by"), people.mention(booking.user_id)))
            anomalies.append(t("This is someone else's booking. They will be told."))
        if booking.start <= context.now:
            anomalies.append(t("This booking has already begun."))
        return Proposal(
            arguments=OneBooking(booking_id=booking.id),
            question=t("Cancel the booking of {resource}?", resource=name),
            recommendation=t("Cancel {resource} for {when}", resource=name, when=when),
            impact=t("Until this is decided, the booking stands and nobody else can have {resource}.", resource=name),
            facts=facts,
            anomalies=anomalies,
            subject=resource.id,
            stale_at=booking.end,
        )

    def commit(self, context: Context, proposal: Proposal[OneBooking]) -> Receipt:
        booking, resource = bookings.find_to_change(context, proposal.arguments.booking_id)
        name, when = resource.name, bookings.span(context, resource, bookings.slot_of(booking))
        shown = [fact.value for fact in proposal.facts]
        if resource.id != proposal.subject or when not in shown:
            raise Refusal(t("The booking has changed since."))
        booking.status, booking.run_id = Status.CANCELLED, context.run_id
        if not bookings.is_own(context, booking):
            who = people.mention(context.actor.id)
            told = t("{who} cancelled your booking of {resource} for {when}.", who=who, resource=name, when=when)
            context.notify(booking.user_id, Notice(told))
        text = t("The booking of {resource} for {when} is cancelled.", resource=name, when=when)
        return Receipt(text=text, data={"booking_id": booking.id})

    def undo(self, context: Context, receipt: Receipt) -> None:
        booking, resource = bookings.find(context, receipt.data["booking_id"])
        slot = bookings.slot_of(booking)
        name, when = resource.name, bookings.span(context, resource, slot)
        if (booking.status, booking.run_id) != (Status.CANCELLED, context.run_id):
            raise Refusal(t("The booking has changed since."))
        bookings.check_not_over(context, booking)
        if resource.retired:
            raise Refusal(t("{resource} can no longer be booked.", resource=name))
        if slots.taken(context, resource, slot):
            raise Refusal(t("{resource} has since been taken for that time.", resource=name))
        booking.status = Status.CONFIRMED
        if not bookings.is_own(context, booking):
            told = t("Your booking of {resource} for {when} stands again.", resource=name, when=when)
            context.notify(booking.user_id, Notice(told))

    def corrects(self, new: OneBooking, old: OneBooking) -> bool:
        return new == old
