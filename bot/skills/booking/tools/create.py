"""Booking a resource."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from pydantic import Field
from sqlmodel import col, delete

from bot.config.terms import Effect
from bot.locale import t
from bot.skills.booking import bookings, offers, resources, rules
from bot.skills.booking.settings import BOOKING, Headcount
from bot.skills.booking.slots import Slot
from bot.skills.booking.tools.arguments import End, ResourceId, Start, Title
from bot.skills.booking.wishes import Wish
from bot.workflow.arguments import Arguments
from bot.workflow.context import Context
from bot.workflow.contract import Proposal, Receipt, WriteTool
from bot.workflow.forms import FormField, Option
from bot.workflow.notices import Fact
from bot.workflow.refusals import Refusal
from models.bookings import Booking, Resource, Status

OPTIONS_IN_A_FORM = 100


class NewBooking(Arguments):
    resource_id: ResourceId
    start: Start
    end: End
    title: Title
    attendees: Headcount | None = Field(None, description="How many people are coming, only if the person said.")


class CreateBooking(WriteTool[NewBooking]):
    """Book a room, desk, parking space or piece of equipment for the person who is asking.

    It checks that the resource is free, so there is no need to look first. If it is taken, the result lists the nearest
    free times and like resources: offer those, and don't choose one for the person.
    """

    name = "create_booking"
    arguments = NewBooking
    scenario = BOOKING.name
    effect = Effect.REVERSIBLE
    form_title = t("Edit the booking")

    def propose(self, context: Context, arguments: NewBooking) -> Proposal[NewBooking]:
        slot = rules.slot_between(arguments.start, arguments.end)
        rules.check_ahead(context, slot)
        resource = _free_resource(context, arguments)
        name, when = resource.name, bookings.span(context, resource, slot)
        facts = [*bookings.facts(context, resource, slot), Fact(t("Title"), arguments.title)]
        if arguments.attendees:
            facts.append(Fact(t("People"), arguments.attendees))
        return Proposal(
            arguments=arguments.model_copy(update={"resource_id": resource.id}),
            question=t("Book {resource}?", resource=name),
            recommendation=t("Book {resource} for {when}", resource=name, when=when),
            impact=t("Until this is decided, {resource} is not booked.", resource=name),
            facts=facts,
            anomalies=list(rules.anomalies(context, resource, slot, arguments.attendees)),
            scenario=resource.scenario,
            subject=resource.id,
            stale_at=rules.stale_at(context, slot),
        )

    def hold(self, context: Context, proposal: Proposal[NewBooking]) -> None:
        _store(context, proposal.arguments, Status.HELD)

    def release(self, context: Context, proposal: Proposal[NewBooking]) -> None:
        held = (col(Booking.run_id) == context.run_id, col(Booking.status) == Status.HELD)
        context.session.exec(delete(Booking).where(*held))

    def commit(self, context: Context, proposal: Proposal[NewBooking]) -> Receipt:
        booking, resource = _store(context, proposal.arguments, Status.CONFIRMED)
        if (resource.scenario or self.scenario) != (proposal.scenario or self.scenario):
            raise Refusal(t("The rules for {resource} have changed. Please ask again.", resource=resource.name))
        slot = bookings.slot_of(booking)
        return Receipt(
            text=t(
                "{resource} is booked for {when}.", resource=resource.name, when=bookings.span(context, resource, slot)
            ),
            data={"booking_id": booking.id, "resource_id": resource.id, **slot.written(context.actor.zone)},
            facts=[Fact(t("Title"), booking.title), Fact(t("Booking number"), booking.id)],
        )

    def undo(self, context: Context, receipt: Receipt) -> None:
        booking, _ = bookings.find(context, receipt.data["booking_id"])
        if booking.status != Status.CONFIRMED:
            raise Refusal(t("This booking has already been cancelled."))
        booked = Slot(*(datetime.fromisoformat(receipt.data[name]) for name in ("start", "end")))
        if (booking.resource_id, bookings.slot_of(booking)) != (receipt.data["resource_id"], booked):
            raise Refusal(t("The booking has changed since."))
        bookings.check_not_over(context, booking)
        booking.status, booking.run_id = Status.CANCELLED, context.run_id

    def fields(self, context: Context, values: Mapping[str, Any]) -> Sequence[FormField]:
        chosen = values.get("resource_id")
        return [
            FormField("resource_id", t("What to book"), "choice", chosen, _options(context, chosen)),
            FormField("start", t("Start"), "moment", values.get("start")),
            FormField("end", t("End"), "moment", values.get("end")),
            FormField("title", t("Title"), "text", values.get("title")),
            FormField("attendees", t("People"), "integer", values.get("attendees"), optional=True),
        ]

    def corrects(self, new: NewBooking, old: NewBooking) -> bool:
        return new.resource_id == old.resource_id and Slot(new.start, new.end).overlaps(Slot(old.start, old.end))


def _free_resource(context: Context, wanted: NewBooking) -> Resource:
    resource = resources.find(context, wanted.resource_id)
    wish = Wish(title=wanted.title, attendees=wanted.attendees)
    offers.check_free(context, resource, Slot(wanted.start, wanted.end), wish)
    return resource


def _store(context: Context, wanted: NewBooking, status: Status) -> tuple[Booking, Resource]:
    resource = _free_resource(context, wanted)
    if resource.id != wanted.resource_id:  # the one that was shown has gone, and another answers to its id
        raise Refusal(t("{resource} can no longer be booked.", resource=wanted.resource_id))
    booking = Booking(**wanted.model_dump(), user_id=context.actor.id, status=status, run_id=context.run_id)
    context.session.add(booking)
    context.session.flush()
    return booking, resource


def _options(context: Context, chosen: str | None) -> list[Option]:
    """Where there are more than a form can hold, the chosen one and its like come first."""
    known = resources.in_use(context)
    if current := next((one for one in known if one.id == chosen), None):
        known.sort(key=lambda one: (one is not current, one.kind != current.kind, one.site != current.site))
    listed = sorted(known[:OPTIONS_IN_A_FORM], key=lambda one: one.name.casefold())
    return [Option(one.id, resources.summary(one)) for one in listed]
