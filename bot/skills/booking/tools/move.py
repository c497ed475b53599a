"""Moving or extending a booking, or some of a series."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.sdk import (
    Context,
    Effect,
    Fact,
    FormField,
    Notice,
    Part,
    Proposal,
    Receipt,
    Refusal,
    WriteTool,
    mention,
    plural,
    t,
)
from bot.skills.booking import bookings, calendar, forms, holds, moves, owners, placements, rules, slots
from bot.skills.booking.moves import Move
from bot.skills.booking.placements import Placement
from bot.skills.booking.series import wording
from bot.skills.booking.settings import BOOKING
from models.bookings import Booking, Resource, Status


class MoveBooking(WriteTool[Move]):
    """Move a booking to another time or resource, or make it longer or shorter. Find its id with list_bookings.

    It is one step, and the booking stays as it is if that fails, so never cancel and book again instead. Others of a
    series follow to the same hours. People can move their own bookings, and managers and admins anyone's.
    """

    name = "move_booking"
    arguments = Move
    scenario = BOOKING.name
    effect = Effect.REVERSIBLE
    form_title = t("Move the booking")

    def propose(self, context: Context, arguments: Move) -> Proposal[Move]:
        planned = moves.plan(context, arguments)
        move, booking, resource, zone = planned.move, planned.booking, planned.resource, context.actor.zone
        old, new = move.before[0], move.after[0]
        facts = [*bookings.facts(context, resource, new.slot), Fact(t("Instead of"), _where(context, old))]
        if len(move.after) > 1:
            facts.append(Fact(t("Dates"), wording.extent([one.slot for one in move.after], zone)))
        facts += owners.facts(context, booking.user_id)
        facts += [Fact(t("Needs approval"), why, wide=True) for why in planned.verdict.why]
        staying = wording.by_reason(planned.staying, zone)
        anomalies: list[Part] = [t("Not moved: {dates}. {why}", dates=dates, why=why) for dates, why in staying]
        as_owner, moved = context.acting_for(booking.user_id), [one.booking_id for one in move.before]
        anomalies += rules.anomalies(as_owner, resource, new.slot, booking.attendees, ignoring=moved)
        recommendation = plural(
            "Change the booking to {place}",
            "Change {count} bookings of the series, the first to {place}",
            len(move.after),
            place=_where(context, new),
        )
        is_under_way = new.start <= context.now and new.start == old.start
        return Proposal(
            arguments=move,
            question=t("Change the booking of {resource}?", resource=bookings.resource_of(context, booking).name),
            recommendation=recommendation,
            impact=t("Until this is decided, the booking stays as it is."),
            facts=facts,
            anomalies=[*anomalies, *owners.warnings(context, booking.user_id)],
            scenario=moves.scenario_of(context, resource, move),
            subject=resource.id,
            stale_at=min(old.end, new.end if is_under_way else rules.stale_at(context, new.slot)),
            approvers=planned.verdict.approvers,
            unasked=bool(planned.staying),  # nobody asked to move only some
        )

    def hold(self, context: Context, proposal: Proposal[Move]) -> None:
        """What the bookings have already needs no hold, and could not have one."""
        found, resource = moves.recheck(context, proposal.arguments)
        held = [
            Booking(
                **booking.model_dump(include={"user_id", "title", "attendees", "private"}),
                resource_id=resource.id,
                start=gap.start,
                end=gap.end,
                status=Status.HELD,
                run_id=context.run_id,
            )
            for booking, new in zip(found, proposal.arguments.after, strict=True)
            for gap in slots.gaps(new.slot, slots.taken(context, resource, new.slot))
        ]
        context.session.add_all(held)
        context.session.flush()

    def release(self, context: Context, proposal: Proposal[Move]) -> None:
        holds.release(context)

    def commit(self, context: Context, proposal: Proposal[Move]) -> Receipt:
        move = proposal.arguments
        found, resource = moves.recheck(context, move)
        if moves.scenario_of(context, resource, move) != proposal.scenario:
            raise rules.have_changed(resource)
        receipt = change(context, move.before, move.after)
        if len(found) > 1 or not bookings.is_own(context, found[0]):  # the links hold the title
            return receipt
        return receipt.model_copy(update={"buttons": calendar.add_to_calendar(found[0], resource)})

    def undo(self, context: Context, receipt: Receipt) -> None:
        change_back(context, receipt)

    def fields(self, context: Context, values: Mapping[str, Any]) -> Sequence[FormField]:
        return forms.for_move(context, values)

    def corrects(self, new: Move, old: Move) -> bool:
        return new.booking_id == old.booking_id


def change(context: Context, before: Sequence[Placement], after: Sequence[Placement]) -> Receipt:
    placements.place(context, after)
    count, place, was = len(after), _where(context, after[0]), [Fact(t("Instead of"), _where(context, before[0]))]
    told = plural(
        "{who} changed your booking to {place}.",
        "{who} changed {count} bookings of your series, the first to {place}.",
        count,
        who=mention(context.actor.id),
        place=place,
    )
    owners.tell(context, context.session.get_one(Booking, after[0].booking_id).user_id, Notice(told, facts=was))
    text = plural(
        "The booking is now {place}.", "{count} bookings are changed. The first is now {place}.", count, place=place
    )
    return Receipt(text=text, facts=was, data={"before": placements.stored(before), "after": placements.stored(after)})


def change_back(context: Context, receipt: Receipt) -> None:
    """Those whose old time is over stay where they are."""
    before, after = (placements.restored(receipt.data[name]) for name in ("before", "after"))
    pairs = [
        (old, new)
        for old, new in zip(before, after, strict=True)
        if old.end > context.now and (new.end > context.now or new.start == old.start)
    ]
    if not pairs:
        raise Refusal(t("This booking is already over."))
    owner, back = placements.unchanged(context, [new for _, new in pairs])[0].user_id, [old for old, _ in pairs]
    placements.check_restorable(context, back, owner)
    placements.place(context, back)
    told = plural(
        "The change was taken back, so your booking is {place} again.",
        "The change to {count} of your bookings was taken back, so the first is {place} again.",
        len(back),
        place=_where(context, back[0]),
    )
    owners.tell(context, owner, Notice(told))


def _where(context: Context, placed: Placement) -> Part:
    resource = context.session.get_one(Resource, placed.resource_id)
    return t("{resource}, {when}", resource=resource.name, when=bookings.span(context, resource, placed.slot))
