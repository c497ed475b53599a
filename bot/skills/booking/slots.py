"""What is taken and what is free.

Active bookings of one resource never overlap, so ordered by end they are ordered by start too. Each question here is
therefore an index seek for each resource, whatever the number of bookings. A run never sees its own hold.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any, Self

from sqlalchemy import bindparam, func, or_
from sqlmodel import UTCDateTime, col, select

from bot.sdk import Context
from models.bookings import ACTIVE, Booking, Resource, Status

USUAL_LENGTH = timedelta(hours=1)

START, END = col(Booking.start), col(Booking.end)

_SINCE, _UNTIL = (bindparam(name, type_=UTCDateTime()) for name in ("since", "until"))
_ACTIVE = (ACTIVE, or_(col(Booking.status) != Status.HELD, col(Booking.run_id).is_distinct_from(bindparam("run_id"))))

_OF_ONE = (col(Booking.resource_id) == bindparam("resource_id"), *_ACTIVE)
_LAST_END = select(END).where(*_OF_ONE, END >= _UNTIL).order_by(END).limit(1).correlate(None).scalar_subquery()
_WITHIN = (END > _SINCE, func.coalesce(_LAST_END, _UNTIL) >= END, START < _UNTIL)
_TAKEN = select(Booking).where(*_OF_ONE, *_WITHIN).order_by(END)

_OWN_ALIKE = (
    select(Booking, Resource)
    .join(Resource)
    .where(Booking.user_id == bindparam("user_id"), Resource.kind == bindparam("kind"), *_ACTIVE)
    .where(END > _SINCE, bindparam("latest", type_=UTCDateTime()) > END, START < _UNTIL)
    .limit(1)
)

_LATER = select(START).where(col(Booking.resource_id) == Resource.id, *_ACTIVE, END > _SINCE).order_by(END).limit(1)
_FREE = select(Resource.id).where(func.coalesce(_LATER.scalar_subquery(), _UNTIL) >= _UNTIL)


@dataclass(frozen=True)
class Slot:
    """From `start` up to, but not including, `end`. Held in UTC, so that its sums are elapsed time."""

    start: datetime
    end: datetime

    def __post_init__(self) -> None:
        object.__setattr__(self, "start", self.start.astimezone(UTC))
        object.__setattr__(self, "end", self.end.astimezone(UTC))

    @classmethod
    def lasting(cls, start: datetime, length: timedelta = USUAL_LENGTH) -> Self:
        return cls(start, start.astimezone(UTC) + length)

    @property
    def length(self) -> timedelta:
        return self.end - self.start

    def overlaps(self, other: "Slot") -> bool:
        return self.start < other.end and other.start < self.end

    def written(self, zone: tzinfo) -> dict[str, str]:
        """As a tool's arguments and results have it."""
        return {"start": self.start.astimezone(zone).isoformat(), "end": self.end.astimezone(zone).isoformat()}


def taken(context: Context, resource: Resource, slot: Slot) -> list[Booking]:
    """The bookings that reach into the slot, in order."""
    return list(context.session.exec(_TAKEN, params=_values(context, slot) | {"resource_id": resource.id}))


def gaps(window: Slot, bookings: list[Booking]) -> list[Slot]:
    """What `taken` leaves free."""
    opens = [window.start, *(booking.end for booking in bookings)]
    closes = [*(booking.start for booking in bookings), window.end]
    return [Slot(start, end) for start, end in zip(opens, closes, strict=True) if start < end]


def free_ids(context: Context, slot: Slot) -> set[str]:
    """Of the resources that nobody has for any of the slot."""
    return set(context.session.exec(_FREE, params=_values(context, slot)))


def own(
    context: Context, since: datetime, until: datetime | None, *conditions: Any, limit: int
) -> list[tuple[Booking, Resource]]:
    """The actor's active bookings that reach into that time, soonest first."""
    query = select(Booking, Resource).join(Resource).where(Booking.user_id == context.actor.id, *_ACTIVE)
    query = query.where(since < END, *([until > START] if until else []), *conditions)
    found = context.session.exec(query.order_by(END).limit(limit), params={"run_id": context.run_id or ""})
    return sorted(((booking, resource) for booking, resource in found), key=lambda pair: pair[0].start)


def own_alike(context: Context, slot: Slot, kind: str, longest: timedelta) -> tuple[Booking, Resource] | None:
    """One of the actor's bookings of that kind of resource within the slot. `longest` bounds the search."""
    values = _values(context, slot) | {"user_id": context.actor.id, "kind": kind, "latest": slot.end + longest}
    return context.session.exec(_OWN_ALIKE, params=values).first()


def _values(context: Context, slot: Slot) -> dict[str, Any]:
    return {"since": slot.start, "until": slot.end, "run_id": context.run_id or ""}
