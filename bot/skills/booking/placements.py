"""Where and when bookings stand: as a card showed them, and whether they may stand somewhere else."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from bot.sdk import Context, Part, Refusal, t
from bot.skills.booking import bookings, rules, slots
from bot.skills.booking.slots import Slot
from models.bookings import Booking, Resource, Status

CHANGED = t("The booking has changed since.")


@dataclass(frozen=True)
class Placement:
    booking_id: str
    resource_id: str
    start: datetime
    end: datetime

    @classmethod
    def of(cls, booking: Booking) -> Self:
        return cls(booking.id, booking.resource_id, booking.start, booking.end)

    @property
    def slot(self) -> Slot:
        return Slot(self.start, self.end)


def stored(placed: Sequence[Placement]) -> list[list[str]]:
    """For a receipt's data. The model is told that too, so it is kept short."""
    return [[one.booking_id, one.resource_id, one.start.isoformat(), one.end.isoformat()] for one in placed]


def restored(rows: Sequence[Any]) -> list[Placement]:
    return [Placement(row[0], row[1], *map(datetime.fromisoformat, row[2:])) for row in rows]


def unchanged(context: Context, placed: Sequence[Placement]) -> list[Booking]:
    """The bookings, if each still stands just there."""
    found = [context.session.get_one(Booking, one.booking_id) for one in placed]
    if [Placement.of(one) for one in found] != list(placed) or any(one.status != Status.CONFIRMED for one in found):
        raise Refusal(CHANGED)
    return found


def is_taken(context: Context, resource: Resource, slot: Slot, ignoring: Collection[str] = ()) -> bool:
    return any(booking.id not in ignoring for booking in slots.taken(context, resource, slot))


def judge(
    context: Context, resource: Resource, wanted: Sequence[Slot], owner: str, ignoring: Collection[str] = ()
) -> rules.Verdict:
    """As `rules.check`, with the slots that are taken among the broken ones. Those use up no quota."""
    reason: Part = t("{resource} is taken then.", resource=resource.name)
    taken = {slot: reason for slot in wanted if is_taken(context, resource, slot, ignoring)}
    verdict = rules.check(
        context, resource, [one for one in wanted if one not in taken], owner=owner, ignoring=ignoring
    )
    verdict.broken.update(taken)
    return verdict


def check_restorable(context: Context, placed: Sequence[Placement], owner: str) -> None:
    """For an undo, which puts bookings back where they once were."""
    ids = {one.booking_id for one in placed}
    for resource_id in dict.fromkeys(one.resource_id for one in placed):
        resource = context.session.get_one(Resource, resource_id)
        wanted = [one.slot for one in placed if one.resource_id == resource_id]
        if resource.retired:
            raise Refusal(t("{resource} can no longer be booked.", resource=resource.name))
        for slot in wanted:
            if is_taken(context, resource, slot, ids):
                when = bookings.span(context, resource, slot)
                raise Refusal(t("{resource} has since been taken for {when}.", resource=resource.name, when=when))
        rules.check(context, resource, wanted, owner=owner, ignoring=ids).enforce()


def place(context: Context, placed: Sequence[Placement]) -> None:
    """All step aside first, since the database refuses even a passing overlap."""
    found = [context.session.get_one(Booking, one.booking_id) for one in placed]
    for booking in found:
        booking.status = Status.CANCELLED
    context.session.flush()
    for booking, new in zip(found, placed, strict=True):
        if new.start > context.now and (new.start, new.resource_id) != (booking.start, booking.resource_id):
            booking.checked_in_at = booking.reminded_of = None  # so that they are asked again, and not just released
        booking.resource_id, booking.start, booking.end = new.resource_id, new.start, new.end
        booking.status, booking.run_id = Status.CONFIRMED, context.run_id
    context.session.flush()
