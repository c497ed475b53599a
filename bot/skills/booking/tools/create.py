"""Booking a resource, once or as a series."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from bot.sdk import (
    Button,
    Context,
    Effect,
    Fact,
    FormField,
    Notice,
    Proposal,
    Receipt,
    Refusal,
    WriteTool,
    mention,
    plural,
    t,
)
from bot.skills.booking import bookings, calendar, forms, holds, owners, placements, rules
from bot.skills.booking.placements import Placement
from bot.skills.booking.plans import NewBooking, plan, recheck
from bot.skills.booking.series import cards, occurrences, wording
from bot.skills.booking.series.recurrence import Recurrence
from bot.skills.booking.settings import BOOKING
from bot.skills.booking.slots import Slot
from models.bookings import Booking, Resource, Status, new_series_id


class CreateBooking(WriteTool[NewBooking]):
    """Book a room, desk, parking space or piece of equipment, once or as a series.

    It checks that the resource is free, so there is no need to look first. If it is taken, the result lists the nearest
    free times and like resources: offer those, and don't choose one for the person. A series is one call, with the
    first time as start and end; its card offers to skip the dates that are taken.
    """

    name = "create_booking"
    arguments = NewBooking
    scenario = BOOKING.name
    effect = Effect.REVERSIBLE
    form_title = t("Booking")

    def secrets(self, given: Mapping[str, Any]) -> Sequence[str]:
        return ("title", "private") if given.get("private") else ()

    def propose(self, context: Context, arguments: NewBooking) -> Proposal[NewBooking]:
        planned = plan(context, arguments)
        wanted, resource, first = planned.wanted, planned.resource, planned.wanted.slots[0]
        name, when = resource.name, bookings.span(context, resource, first)
        owner = wanted.owner or context.actor.id
        facts = [*bookings.facts(context, resource, first), _title(wanted), *owners.facts(context, owner)]
        if wanted.attendees:
            facts.append(Fact(t("People"), wanted.attendees))
        anomalies = rules.anomalies(context.acting_for(owner), resource, first, wanted.attendees)
        proposal = Proposal(
            arguments=wanted,
            question=t("Book {resource}?", resource=name),
            recommendation=t("Book {resource} for {when}", resource=name, when=when),
            impact=t("Until this is decided, {resource} is not booked.", resource=name),
            facts=[*facts, *(Fact(t("Needs approval"), why, wide=True) for why in planned.verdict.why)],
            anomalies=list(anomalies),
            scenario=resource.scenario,
            subject=resource.id,
            stale_at=rules.stale_at(context, first),
            approvers=planned.verdict.approvers,
        )
        return cards.as_series(proposal, planned, when)

    def hold(self, context: Context, proposal: Proposal[NewBooking]) -> datetime | None:
        _store(context, proposal.arguments, Status.HELD)
        return None

    def release(self, context: Context, proposal: Proposal[NewBooking]) -> None:
        holds.release(context)

    def commit(self, context: Context, proposal: Proposal[NewBooking]) -> Receipt:
        made, resource = _store(context, proposal.arguments, Status.CONFIRMED)
        if (resource.scenario or self.scenario) != (proposal.scenario or self.scenario):
            raise rules.have_changed(resource)
        first, facts = made[0], [_title(proposal.arguments)]
        name, when = resource.name, bookings.span(context, resource, bookings.slot_of(first))
        text = t("{resource} is booked for {when}.", resource=name, when=when)
        buttons = _calendar_links(context, proposal.arguments, made, resource)
        if len(made) > 1:
            text = t("{resource} is booked {count} times, starting {when}.", resource=name, count=len(made), when=when)
            facts.append(Fact(t("Dates"), wording.extent(proposal.arguments.slots, context.actor.zone)))
        told = t("{who} booked {resource} for you: {when}.", who=mention(context.actor.id), resource=name, when=when)
        owners.tell(
            context, first.user_id, Notice(told, facts=facts, buttons=[*bookings.buttons(context, first), *buttons])
        )
        data = {"booking_id": first.id, "bookings": placements.stored([Placement.of(one) for one in made])}
        return Receipt(text=text, data=data, facts=[*facts, *owners.facts(context, first.user_id)], buttons=buttons)

    def undo(self, context: Context, receipt: Receipt) -> None:
        """Of a series, it takes back what has been neither used nor cancelled."""
        made = {
            one: context.session.get_one(Booking, one.booking_id)
            for one in placements.restored(receipt.data["bookings"])
        }
        standing = {placed: booking for placed, booking in made.items() if booking.status == Status.CONFIRMED}
        if not standing:
            raise Refusal(t("This booking has already been cancelled."))
        ahead = placements.unchanged(context, [placed for placed, one in standing.items() if one.end > context.now])
        if not ahead:
            raise Refusal(t("This booking is already over."))
        for booking in ahead:
            booking.status, booking.run_id = Status.CANCELLED, context.run_id
        resource = bookings.resource_of(context, ahead[0])
        told = plural(
            "The booking of {resource} that was made for you, {when}, has been taken back.",
            "The {count} bookings of {resource} that were made for you, starting {when}, have been taken back.",
            len(ahead),
            resource=resource.name,
            when=bookings.span(context, resource, bookings.slot_of(ahead[0])),
        )
        owners.tell(context, ahead[0].user_id, Notice(told))

    def fields(self, context: Context, values: Mapping[str, Any]) -> Sequence[FormField]:
        return forms.for_booking(context, values)

    def corrects(self, new: NewBooking, old: NewBooking) -> bool:
        same = (new.resource_id, new.owner) == (old.resource_id, old.owner)
        return same and Slot(new.start, new.end).overlaps(Slot(old.start, old.end))


def _title(wanted: NewBooking) -> Fact:
    """Cards and receipts may stand in channels, so none shows a private title."""
    return Fact(t("Title"), t("Private") if wanted.private else wanted.title)


def _calendar_links(context: Context, wanted: NewBooking, made: list[Booking], resource: Resource) -> list[Button]:
    if len(made) == 1 or not wanted.repeat:
        return calendar.add_to_calendar(made[0], resource)
    zone = occurrences.clock(context, resource, wanted.start)
    return calendar.add_series(made, resource, Recurrence.read(wanted.repeat, wanted.start.astimezone(zone)), zone)


def _store(context: Context, wanted: NewBooking, status: Status) -> tuple[list[Booking], Resource]:
    resource = recheck(context, wanted)
    shared: dict[str, Any] = wanted.model_dump(include={"resource_id", "title", "attendees", "private"}) | {
        "user_id": wanted.owner or context.actor.id,
        "series_id": new_series_id() if wanted.repeat else None,
        "status": status,
        "run_id": context.run_id,
    }
    made = [Booking(**shared, start=slot.start, end=slot.end) for slot in wanted.slots]
    context.session.add_all(made)
    return made, resource
