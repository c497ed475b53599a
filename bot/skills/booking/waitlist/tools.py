"""Joining the waitlist, seeing it and leaving it. None of this books anything."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import Field

from bot.sdk import (
    Answer,
    Arguments,
    Button,
    Call,
    Context,
    Effect,
    Level,
    Part,
    Proposal,
    ReadTool,
    Receipt,
    Refusal,
    Scenario,
    WriteTool,
    t,
)
from bot.skills.booking import bookings, resources, rules, slots
from bot.skills.booking.settings import Headcount
from bot.skills.booking.tools.arguments import End, ResourceId, Start, Title
from bot.skills.booking.waitlist import places
from models.bookings import Resource
from models.waitlist import WaitlistEntry

WAITING = Scenario("waitlist", Effect.REVERSIBLE, Level.L4, governed=False)


class Wanted(Arguments):
    resource_id: ResourceId
    start: Start
    end: End
    title: Title
    attendees: Headcount | None = Field(None, description="How many people are coming, only if the person said.")
    private: bool = Field(False, description="Only if the person wants the title kept private.")


class OnePlace(Arguments):
    place_id: int = Field(ge=1, lt=2**31, description="The id from list_waitlist.")


class JoinWaitlist(WriteTool[Wanted]):
    """Put the person on the waitlist for a resource that is taken, if they ask for that.

    If it comes free, they are asked whether they still want it. It is never booked without their yes.
    """

    name = "join_waitlist"
    arguments = Wanted
    scenario = WAITING.name
    effect = Effect.REVERSIBLE
    editable = False

    def secrets(self, given: Mapping[str, Any]) -> Sequence[str]:
        return ("title", "private") if given.get("private") else ()

    def propose(self, context: Context, arguments: Wanted) -> Proposal[Wanted]:
        resource, slot = _worth_waiting_for(context, arguments), rules.slot_between(arguments.start, arguments.end)
        name, when = resource.name, bookings.span(context, resource, slot)
        return Proposal(
            arguments=arguments.model_copy(update={"resource_id": resource.id}),
            question=t("Join the waitlist for {resource}?", resource=name),
            recommendation=t("Wait for {resource}, {when}", resource=name, when=when),
            impact=t("Until this is decided, you have no place in line."),
            facts=bookings.facts(context, resource, slot),
            stale_at=rules.stale_at(context, slot),
        )

    def commit(self, context: Context, proposal: Proposal[Wanted]) -> Receipt:
        _worth_waiting_for(context, proposal.arguments)
        place = WaitlistEntry(**proposal.arguments.model_dump(), user_id=context.actor.id)
        context.session.add(place)
        context.session.flush()
        text = t(
            "You are number {number} in line for {resource}, {when}. If it comes free, I will offer it to you.",
            number=places.number(context, place),
            **_named(context, place),
        )
        return Receipt(text=text, data=places.described(context, place))

    def undo(self, context: Context, receipt: Receipt) -> None:
        _own(context, receipt.data["place_id"]).waiting = False


class LeaveWaitlist(WriteTool[OnePlace]):
    """Give up one of the person's places on the waitlist. Find its id with list_waitlist."""

    name = "leave_waitlist"
    arguments = OnePlace
    scenario = WAITING.name
    effect = Effect.REVERSIBLE
    editable = False

    def propose(self, context: Context, arguments: OnePlace) -> Proposal[OnePlace]:
        place = _own(context, arguments.place_id)
        return Proposal(
            arguments=arguments,
            question=t("Leave the waitlist?"),
            recommendation=t("Stop waiting for {resource}, {when}", **_named(context, place)),
            impact=t("Until this is decided, you keep your place."),
            stale_at=place.end,
        )

    def commit(self, context: Context, proposal: Proposal[OnePlace]) -> Receipt:
        place = _own(context, proposal.arguments.place_id)
        place.waiting, place.offer_key, place.offered_until = False, None, None
        text = t("You are no longer waiting for {resource}, {when}.", **_named(context, place))
        return Receipt(text=text, data={"place_id": place.id})

    def undo(self, context: Context, receipt: Receipt) -> None:
        place = context.session.get_one(WaitlistEntry, receipt.data["place_id"])
        if place.end <= context.now:
            raise Refusal(t("That time has already passed."))
        _check_room_for(context, place.resource_id, places.slot_of(place))
        place.waiting = True


class ListWaitlist(ReadTool[Arguments]):
    """List what the person is on the waitlist for, with the id of each place."""

    name = "list_waitlist"
    arguments = Arguments
    untrusted = False
    private = True

    def read(self, context: Context, arguments: Arguments) -> Answer:
        mine = places.own(context)
        return Answer({"places": [places.described(context, one) for one in mine]}, places.listing(context, mine))


def _worth_waiting_for(context: Context, wanted: Wanted) -> Resource:
    resource, slot = resources.find(context, wanted.resource_id), rules.slot_between(wanted.start, wanted.end)
    rules.check_ahead(context, slot)
    taken = slots.taken(context, resource, slot)
    if any(bookings.is_own(context, booking) for booking in taken):
        raise Refusal(t("You have {resource} then yourself.", resource=resource.name))
    rules.check(context, resource, [slot], owner=context.actor.id, ignoring=[one.id for one in taken]).enforce()
    if not taken:
        book = Call("create_booking", wanted.model_dump(mode="json", exclude_defaults=True))
        reason = t("{resource} is free then, so there is no need to wait.", resource=resource.name)
        raise Refusal(reason, buttons=[Button(t("Book {resource}", resource=resource.name), book)])
    _check_room_for(context, resource.id, slot)
    return resource


def _check_room_for(context: Context, resource_id: str, slot: slots.Slot) -> None:
    mine = places.own(context)
    for place in mine:
        if place.resource_id == resource_id and places.slot_of(place).overlaps(slot):
            reason = t("You are already waiting for {resource}, {when}.", **_named(context, place))
            raise Refusal(reason, buttons=[places.leave_button(place)])
    if len(mine) >= places.MOST_PLACES:
        reason = t("You can wait for {count} things at a time. Leave one first.", count=places.MOST_PLACES)
        raise Refusal(reason, buttons=[Button(t("Show my waitlist"), Call(ListWaitlist.name))])


def _own(context: Context, place_id: int) -> WaitlistEntry:
    for place in places.own(context):
        if place.id == place_id:
            return place
    raise Refusal(t("You are no longer on that waitlist."), field="place_id")


def _named(context: Context, place: WaitlistEntry) -> dict[str, Part]:
    resource = context.session.get_one(Resource, place.resource_id)
    return {"resource": resource.name, "when": bookings.span(context, resource, places.slot_of(place))}
