"""Closing a resource for a time, and reopening it."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from bot.sdk import (
    Arguments,
    Button,
    Call,
    Command,
    Context,
    Effect,
    Fact,
    FormField,
    Listing,
    LocalTime,
    Notice,
    OpenForm,
    Option,
    Part,
    Proposal,
    Receipt,
    Refusal,
    WriteTool,
    mention,
    plural,
    t,
)
from bot.skills.booking import bookings, closures, managers, resources, rules, slots, stranded
from bot.skills.booking.closures import ClosedTime
from bot.skills.booking.settings import CLOSING
from bot.skills.booking.slots import Slot
from bot.skills.booking.tools.arguments import ResourceId, Start
from models.bookings import Booking, Resource, Status
from models.sites import Closure

LISTED, OPTIONS_IN_A_FORM = 20, 100


class Closing(Arguments):
    resource_id: ResourceId
    start: Start
    end: Annotated[LocalTime, Field(description="When it opens again. For a whole day, the next midnight.")]
    reason: str | None = Field(None, max_length=200, description="Only if the person gave one. Everyone may see it.")
    hits: SkipJsonSchema[tuple[str, ...]] = ()  # the bookings that the card was about


class CloseResource(WriteTool[Closing]):
    """Close a room or other resource for a time, as for repairs. Only its site's managers and admins may.

    Its bookings in that time are cancelled, and their owners are told.
    """

    name = "close_resource"
    arguments = Closing
    scenario = CLOSING.name
    effect = Effect.REVERSIBLE
    approve_label = t("Close it")
    form_title = t("Close for a time")

    def propose(self, context: Context, arguments: Closing) -> Proposal[Closing]:
        resource, slot, hits = _look(context, arguments)
        name, when = resource.name, bookings.span(context, resource, slot)
        facts, anomalies = bookings.facts(context, resource, slot), []
        if arguments.reason:
            facts.append(Fact(t("Reason"), arguments.reason))
        facts.append(Fact(t("Bookings that it hits"), _listed(context, resource, hits), wide=True))
        if hits:
            anomalies.append(
                plural(
                    "{count} booking will be cancelled, and its owner told.",
                    "{count} bookings will be cancelled, and their owners told.",
                    len(hits),
                )
            )
        return Proposal(
            arguments=arguments.model_copy(update={"resource_id": resource.id, "hits": tuple(one.id for one in hits)}),
            question=t("Close {resource}?", resource=name),
            recommendation=t("Close {resource} for {when}", resource=name, when=when),
            impact=t("Until this is decided, {resource} can still be booked.", resource=name),
            facts=facts,
            anomalies=anomalies,
            subject=resource.id,
            stale_at=slot.end,
        )

    def commit(self, context: Context, proposal: Proposal[Closing]) -> Receipt:
        wanted = proposal.arguments
        resource, slot, hits = _look(context, wanted)
        if any(booking.id not in wanted.hits for booking in hits):
            again = Call(self.name, wanted.model_dump(mode="json", exclude={"hits"}))
            reason = t("{resource} has been booked for that time since the card was drawn.", resource=resource.name)
            raise Refusal(reason, buttons=[Button(t("Show what it hits now"), again)])
        closure = Closure(resource_id=resource.id, start=slot.start, end=slot.end, reason=wanted.reason)
        context.session.add(closure)
        # A held one is its own run's to end, and the closure refuses it at its commit.
        cancelled = [booking for booking in hits if booking.status == Status.CONFIRMED]
        for booking in cancelled:
            booking.status, booking.run_id = Status.CANCELLED, context.run_id
        text = closures.sentence(context, resource, ClosedTime(slot, wanted.reason))
        told = t("{closure} {who} has cancelled these bookings of yours.", closure=text, who=mention(context.actor.id))
        stranded.tell_owners(context, resource, cancelled, told)
        held = [booking for booking in hits if booking.status == Status.HELD]
        stranded.tell_owners(context, resource, held, t("{closure} Your request can't go ahead.", closure=text))
        return Receipt(
            text=text,
            data={"closure_id": closure.id, "cancelled": [booking.id for booking in cancelled]},
            facts=[Fact(t("Bookings that it hit"), _listed(context, resource, hits), wide=True)],
        )

    def undo(self, context: Context, receipt: Receipt) -> None:
        closure = context.session.get_one(Closure, receipt.data["closure_id"])
        resource = context.session.get_one(Resource, closure.resource_id)
        if closure.reopened:
            raise Refusal(t("{resource} has already been reopened.", resource=resource.name))
        closure.reopened = True
        context.session.flush()
        closed = [one.slot for one in closures.ahead(context, resource) if not one.approvers]
        for booking_id in receipt.data["cancelled"]:
            booking = context.session.get_one(Booking, booking_id)
            slot = bookings.slot_of(booking)
            if (booking.status, booking.run_id) != (Status.CANCELLED, context.run_id) or slot.end <= context.now:
                continue
            if resource.retired or slots.taken(context, resource, slot) or any(map(slot.overlaps, closed)):
                continue
            booking.status, when = Status.CONFIRMED, bookings.span(context, resource, slot)
            told = t("Your booking of {resource} for {when} stands again.", resource=resource.name, when=when)
            context.notify(booking.user_id, Notice(told, buttons=[bookings.way_out(booking)]))

    def fields(self, context: Context, values: Mapping[str, Any]) -> Sequence[FormField]:
        chosen = values.get("resource_id")
        managed = [one for one in resources.in_use(context) if managers.may_manage(context, one)]
        managed.sort(key=lambda one: (one.id != chosen, one.kind != "room", one.name.casefold()))
        options = [Option(one.id, resources.summary(one)) for one in managed[:OPTIONS_IN_A_FORM]]
        return [
            FormField("resource_id", t("What to close"), "choice", chosen, options),
            FormField("start", t("Start"), "moment", values.get("start")),
            FormField("end", t("End"), "moment", values.get("end")),
            FormField("reason", t("Reason"), "text", values.get("reason"), optional=True),
        ]


def _look(context: Context, wanted: Closing) -> tuple[Resource, Slot, list[Booking]]:
    resource = managers.find_managed(context, wanted.resource_id)
    slot = rules.slot_between(wanted.start, wanted.end)
    if slot.end <= context.now:
        raise Refusal(t("That time has already passed."), field="end")
    return resource, slot, slots.taken(context, resource, Slot(max(slot.start, context.now), slot.end))


def _listed(context: Context, resource: Resource, hits: list[Booking]) -> Part:
    entries: list[Part] = [
        t(
            "{who} ({when})",
            who=mention(one.user_id),
            when=bookings.span(context, resource, bookings.slot_of(one)),
        )
        for one in hits[:LISTED]
    ]
    if len(hits) > LISTED:
        entries.append(t("{count} more", count=len(hits) - LISTED))
    return Listing(entries) if hits else t("None")


def _command(context: Context, words: list[str]) -> OpenForm:
    managers.check_manages_any(context)
    if not any(managers.may_manage(context, one) for one in resources.in_use(context)):
        raise Refusal(resources.nothing_set_up())
    return OpenForm(
        CloseResource.name, {"resource_id": managers.find_managed(context, " ".join(words)).id} if words else {}
    )


COMMAND = Command("close", _command, t("Close a room for a time, if you manage its site"), "[ROOM]")
