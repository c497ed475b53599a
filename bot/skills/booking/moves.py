"""Works out where a move would put each booking, and checks that again when the time comes."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Annotated

from pydantic import Field

from bot.sdk import Button, Call, Context, LocalTime, Part, Refusal, t
from bot.skills.booking import bookings, offers, owners, placements, resources, rules
from bot.skills.booking.bookings import OneBooking
from bot.skills.booking.placements import Placement
from bot.skills.booking.series import occurrences, wording
from bot.skills.booking.settings import BOOKING, CANCELLING
from bot.skills.booking.slots import Slot
from bot.skills.booking.tools.arguments import OfSeries, Shown
from bot.skills.booking.wishes import Wish
from models.bookings import Booking, Resource


class Move(OneBooking):
    start: LocalTime | None = Field(None, description="The new start. If left out, it stays.")
    end: LocalTime | None = Field(None, description="The new end. If left out, the length stays.")
    resource_id: Annotated[str | None, Field(max_length=200, description="Only to change to another.")] = None
    extend_minutes: int | None = Field(None, ge=1, le=1440, description="In place of end, to make it longer.")
    which: OfSeries = "one"
    before: Shown = ()
    after: Shown = ()


@dataclass(frozen=True)
class Plan:
    move: Move
    booking: Booking  # the one that was named
    resource: Resource  # where it ends up
    verdict: rules.Verdict
    staying: dict[Slot, Part]  # the bookings of a series that can't follow, and why


@dataclass(frozen=True)
class MoveWish(Wish):
    """Its alternatives move the booking, and make no second one."""

    booking_id: str = ""

    def call(self, context: Context) -> Call:
        wanted = super().call(context).arguments
        where = {name: wanted[name] for name in ("resource_id", "start", "end")}
        return Call("move_booking", {"booking_id": self.booking_id, **where})


def plan(context: Context, given: Move) -> Plan:
    booking, resource = bookings.find_to_change(context, given.booking_id)
    if given.resource_id and given.resource_id != resource.id:
        resource = resources.find(context, given.resource_id)
    slot = _new_slot(context, booking, given)
    meant = bookings.of_series(context, booking, given.which)
    targets = {one.id: _following(context, booking, resource, slot, one) for one in meant}
    occurrences.check_apart([target.slot for target in targets.values()])
    moving = [one for one in meant if targets[one.id] != Placement.of(one)]
    if not moving:
        raise Refusal(t("The booking is there already. Choose another time or place."), field="start")
    _check_place(context, booking, resource, [Placement.of(one) for one in moving], [targets[one.id] for one in moving])
    staying: dict[Slot, Part] = {}
    if len(meant) == 1:
        verdict = _check_single(context, booking, resource, targets[booking.id].slot)
    else:
        moving, verdict, staying = _those_that_can(context, resource, moving, targets)
    zone = context.actor.zone
    settled = {
        "booking_id": booking.id,
        "resource_id": resource.id,
        "start": slot.start.astimezone(zone),
        "end": slot.end.astimezone(zone),
        "extend_minutes": None,
        "before": tuple(Placement.of(one) for one in moving),
        "after": tuple(targets[one.id] for one in moving),
    }
    return Plan(given.model_copy(update=settled), booking, resource, verdict, staying)


def recheck(context: Context, move: Move) -> tuple[list[Booking], Resource]:
    """All that was shown can be moved, or it refuses."""
    bookings.find_to_change(context, move.before[0].booking_id)
    found = placements.unchanged(context, move.before)
    resource, wanted = context.session.get_one(Resource, move.after[0].resource_id), [one.slot for one in move.after]
    _check_place(context, found[0], resource, move.before, move.after)
    if len(found) == 1:
        _check_single(context, found[0], resource, wanted[0])
    elif broken := placements.judge(context, resource, wanted, found[0].user_id, {one.id for one in found}).broken:
        dates, why = next(wording.by_reason(broken, context.actor.zone))
        again = Call("move_booking", move.model_dump(mode="json", exclude={"before", "after"}, exclude_defaults=True))
        reason = t("Since the card was shown, this has become impossible for {dates}. {why}", dates=dates, why=why)
        raise Refusal(reason, field="start", buttons=[Button(t("Move the other dates"), again)])
    return found, resource


def scenario_of(context: Context, resource: Resource, move: Move) -> str:
    """The resource's, except that giving time back never waits for its approvers."""
    own = resource.scenario or BOOKING.name
    has_approvers = context.rules(own).approvers is not None
    return CANCELLING.name if has_approvers and _gives_back(move.before, move.after) else own


def _gives_back(before: Sequence[Placement], after: Sequence[Placement]) -> bool:
    return all(
        old.resource_id == new.resource_id and old.start <= new.start and new.end <= old.end
        for old, new in zip(before, after, strict=True)
    )


def _new_slot(context: Context, booking: Booking, given: Move) -> Slot:
    if given.end and given.extend_minutes:
        raise Refusal(t("Give either the new end or the minutes to add, but not both."), field="end")
    length = bookings.slot_of(booking).length + timedelta(minutes=given.extend_minutes or 0)
    start = given.start or booking.start
    end = given.end or Slot.lasting(start, length).end
    slot = rules.slot_between(start, end)
    if slot.start != booking.start:
        rules.check_ahead(context, slot)
    elif slot.end <= context.now:
        raise Refusal(t("That time has already passed."), field="end")
    return slot


def _following(context: Context, named: Booking, resource: Resource, slot: Slot, other: Booking) -> Placement:
    """Another of the series goes as many days on, to the same hours. If only the place changes, it keeps its time."""
    if slot == bookings.slot_of(named):
        slot = bookings.slot_of(other)
    else:
        zone = occurrences.clock(context, resource, named.start)
        apart = other.start.astimezone(zone).date() - named.start.astimezone(zone).date()
        slot = occurrences.on_day(slot, slot.start.astimezone(zone).date() + apart, zone)
    if slot.start == other.start < context.now and resource.id != other.resource_id:
        # A meeting under way needs the new room only from now.
        slot = rules.slot_between(context.now.replace(second=0, microsecond=0), slot.end)
    return Placement(other.id, resource.id, slot.start, slot.end)


def _check_place(
    context: Context, booking: Booking, resource: Resource, before: Sequence[Placement], after: Sequence[Placement]
) -> None:
    if not bookings.is_own(context, booking):
        owners.check_may_book_for_others(context, resource)
    if resource.retired and not _gives_back(before, after):
        raise Refusal(t("{resource} can no longer be booked.", resource=resource.name), field="resource_id")


def _check_single(context: Context, booking: Booking, resource: Resource, slot: Slot) -> rules.Verdict:
    verdict = rules.check(context, resource, [slot], owner=booking.user_id, ignoring=[booking.id])
    verdict.enforce()
    if not placements.is_taken(context, resource, slot, [booking.id]):
        return verdict
    if booking.start > context.now:
        wish = MoveWish(attendees=booking.attendees, booking_id=booking.id)
        offers.check_free(context, resource, slot, wish, owner=booking.user_id, ignoring=[booking.id])
    when = bookings.span(context, resource, slot)
    reason = t(
        "{resource} is taken for some of {when}, so the booking stays as it is.", resource=resource.name, when=when
    )
    raise Refusal(reason, field="end")


def _those_that_can(
    context: Context, resource: Resource, moving: list[Booking], targets: dict[str, Placement]
) -> tuple[list[Booking], rules.Verdict, dict[Slot, Part]]:
    """One that has to stay may be in the way of another, so this goes round until no more stay."""
    staying: dict[Slot, Part] = {}
    while moving:
        wanted = {one.id: targets[one.id].slot for one in moving}
        verdict = placements.judge(context, resource, list(wanted.values()), moving[0].user_id, wanted.keys())
        for one in moving:
            if wanted[one.id].start != one.start and rules.is_past(context, wanted[one.id]):
                verdict.broken[wanted[one.id]] = t("That time has already passed.")
        if not verdict.broken:
            return moving, verdict, staying
        staying |= {bookings.slot_of(one): why for one in moving if (why := verdict.broken.get(wanted[one.id]))}
        moving = [one for one in moving if wanted[one.id] not in verdict.broken]
    raise Refusal(t("No booking of this series can be moved. {why}", why=next(iter(staying.values()))), field="start")
