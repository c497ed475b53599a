"""Tools that join, list and leave the waitlist, and the one that books a slot that it offers."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from pydantic import Field

from bot.sdk import Answer, Arguments, Button, Call, Context, Effect, Proposal, ReadTool, Receipt, Refusal, WriteTool, t
from bot.skills.booking.domain import bookings, resources, slots, store, waitlist
from bot.skills.booking.domain.arguments import End, ResourceId, Start, Title
from bot.skills.booking.domain.plans import NewBooking
from bot.skills.booking.domain.rules import RuleChecker
from bot.skills.booking.domain.schedule import Schedule
from bot.skills.booking.domain.slots import Slot
from bot.skills.booking.phrases import corrections
from bot.skills.booking.settings import WAITING, Headcount
from bot.skills.booking.tools.create import CreateBooking
from bot.skills.booking.views import notices
from models.bookings import Resource, WaitlistEntry


class NewEntry(Arguments):
    resource_id: ResourceId
    start: Start
    end: End
    title: Title
    attendees: Headcount | None = Field(None, description="How many people are coming, only if the person said.")
    private: bool = Field(False, description="Only if the person wants the title kept private.")


class OneEntry(Arguments):
    place_id: int = Field(ge=1, lt=2**31, description="The id from list_waitlist.")


class JoinWaitlist(WriteTool[NewEntry]):
    """Put the person on the waitlist for a resource that is taken, if they ask for that.

    If it comes free, they are asked whether they still want it. It is never booked without their yes.
    """

    name = "join_waitlist"
    arguments = NewEntry
    on_demand = True
    scenario = WAITING.name
    effect = Effect.REVERSIBLE
    editable = False

    def secrets(self, given: Mapping[str, Any]) -> Sequence[str]:
        return ("title", "private") if given.get("private") else ()

    def propose(self, context: Context, arguments: NewEntry) -> Proposal[NewEntry]:
        resource, slot = _check_worth_waiting(context, arguments), slots.between(arguments.start, arguments.end)
        where = resources.named_span(context, resource, slot)
        return Proposal(
            arguments=arguments.model_copy(update={"resource_id": resource.id}),
            question=t("Join the waitlist for {resource}, {when}?", **where),
            recommendation=t("Join the waitlist for {resource}, {when}", **where),
            stale_at=slots.stale_at(context, slot),
        )

    def commit(self, context: Context, proposal: Proposal[NewEntry]) -> Receipt:
        _check_worth_waiting(context, proposal.arguments)
        entry = WaitlistEntry(**proposal.arguments.model_dump(), user_id=context.actor.id)
        context.session.add(entry)
        context.session.flush()
        text = t(
            "You are number {number} in line for {resource}, {when}. If it comes free, I will offer it to you.",
            number=waitlist.position(context, entry),
            **bookings.where(context, entry),
        )
        return Receipt(text=text, data=waitlist.for_model(context, entry))

    def undo(self, context: Context, receipt: Receipt) -> None:
        _find_own(context, receipt.data["place_id"]).waiting = False

    def amend(self, context: Context, arguments: NewEntry, words: str) -> Mapping[str, Any] | None:
        changes = corrections.understand(context, words, Slot.of(arguments))
        return changes and arguments.model_dump(mode="json", exclude_defaults=True) | changes


class LeaveWaitlist(WriteTool[OneEntry]):
    """Give up one of the person's places on the waitlist. Find its id with list_waitlist."""

    name = "leave_waitlist"
    arguments = OneEntry
    on_demand = True
    scenario = WAITING.name
    effect = Effect.REVERSIBLE
    editable = False

    def propose(self, context: Context, arguments: OneEntry) -> Proposal[OneEntry]:
        entry = _find_own(context, arguments.place_id)
        where = bookings.where(context, entry)
        return Proposal(
            arguments=arguments,
            question=t("Stop waiting for {resource}, {when}?", **where),
            recommendation=t("Stop waiting for {resource}, {when}", **where),
            stale_at=entry.end,
        )

    def commit(self, context: Context, proposal: Proposal[OneEntry]) -> Receipt:
        entry = _find_own(context, proposal.arguments.place_id)
        entry.waiting, entry.offer_key, entry.offered_until = False, None, None
        text = t("You are no longer waiting for {resource}, {when}.", **bookings.where(context, entry))
        return Receipt(text=text, data={"place_id": entry.id})

    def undo(self, context: Context, receipt: Receipt) -> None:
        entry = context.session.get_one(WaitlistEntry, receipt.data["place_id"])
        slots.check_not_ended(context, entry)
        _check_can_join(context, entry.resource_id, Slot.of(entry))
        entry.waiting = True


class ListWaitlist(ReadTool[Arguments]):
    """List what the person is on the waitlist for, with the id of each place."""

    name = "list_waitlist"
    arguments = Arguments
    on_demand = True
    untrusted = False
    private = True

    def read(self, context: Context, arguments: Arguments) -> Answer:
        mine = waitlist.own(context)
        data = {"places": [waitlist.for_model(context, one) for one in mine]}
        return Answer(data, notices.own_waitlist(context, mine))


class TakeFreedSlot(CreateBooking):
    """Book a slot that the waitlist offers."""

    name = "take_freed_slot"
    hidden = True
    editable = False
    approve_label = t("Book it")

    def propose(self, context: Context, arguments: NewBooking) -> Proposal[NewBooking]:
        run = context.run(context.run_id)  # once it is with approvers, its entry has left the waitlist
        until = run.stale_at if run else _offered_until(context, arguments)
        proposal = super().propose(context, arguments)
        timeout = context.rules(proposal.scenario or self.scenario).timeout
        offer = {
            "reason": t("It has come free, and you were next on the waitlist."),
            "impact": t("After you, the next person is asked."),
            "stale_at": until,
            "open_until_stale": timeout >= waitlist.OFFER_LASTS,  # an office that wants quicker answers gets them
            "unasked": True,
        }
        return proposal.model_copy(update=offer)

    def hold(self, context: Context, proposal: Proposal[NewBooking]) -> datetime:
        super().hold(context, proposal)
        # The offer's short deadline was for the person's own answer. Approvers get as long as for any booking.
        return slots.stale_at(context, Slot.of(proposal.arguments))

    def amend(self, context: Context, arguments: NewBooking, words: str) -> None:
        """Take no correction, since only this slot is on offer."""


def _offered_until(context: Context, wanted: NewBooking) -> datetime:
    for entry in waitlist.own(context):
        if (entry.resource_id, entry.end) == (wanted.resource_id, wanted.end) and entry.offered_until:
            return entry.offered_until
    raise Refusal(t("You are no longer on that waitlist."))


def _check_worth_waiting(context: Context, wanted: NewEntry) -> Resource:
    resource, slot = resources.find(context, wanted.resource_id), slots.between(wanted.start, wanted.end)
    slots.check_not_past(context, slot)
    taken = store.taken(context, resource, slot)
    if any(bookings.is_own(context, booking) for booking in taken):
        raise Refusal(t("You have {resource} then yourself.", resource=resource.name))
    once_freed = Schedule(context, resource, [slot], ignoring=[one.id for one in taken])
    RuleChecker(once_freed, context.actor.id).check().enforce()
    if not taken:
        book = Call("create_booking", wanted.model_dump(mode="json", exclude_defaults=True))
        reason = t("{resource} is free then, so there is no need to wait.", resource=resource.name)
        raise Refusal(reason, buttons=[Button(t("Book {resource}", resource=resource.name), book)])
    _check_can_join(context, resource.id, slot)
    return resource


def _check_can_join(context: Context, resource_id: str, slot: Slot) -> None:
    mine = waitlist.own(context)
    for entry in mine:
        if entry.resource_id == resource_id and Slot.of(entry).overlaps(slot):
            reason = t("You are already waiting for {resource}, {when}.", **bookings.where(context, entry))
            raise Refusal(reason, buttons=[waitlist.leave_button(entry)])
    if len(mine) >= waitlist.MAX_ENTRIES:
        reason = t("You can wait for {count} things at a time. Leave one first.", count=waitlist.MAX_ENTRIES)
        raise Refusal(reason, buttons=[Button(t("Show my waitlist"), Call(ListWaitlist.name))])


def _find_own(context: Context, place_id: int) -> WaitlistEntry:
    for entry in waitlist.own(context):
        if entry.id == place_id:
            return entry
    raise Refusal(t("You are no longer on that waitlist."), field="place_id")
