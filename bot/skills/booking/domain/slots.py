"""Periods of time, and the bounds that the time of every booking must keep."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Protocol, Self

from bot.sdk import Context, Duration, Refusal, t
from models.bookings import Booking

DEFAULT_LENGTH = timedelta(hours=1)
DAY = timedelta(days=1)
SHORTEST, LONGEST = timedelta(minutes=1), timedelta(days=90)
GRACE = timedelta(minutes=10)  # how far in the past a booking may start
TIME_TO_CONFIRM = timedelta(minutes=15)  # for a booking that starts at once
USUAL_START_HOURS = range(7, 21)


class Period(Protocol):
    """Anything with a start and an end, such as a slot, a booking or a closure."""

    @property
    def start(self) -> datetime: ...
    @property
    def end(self) -> datetime: ...


@dataclass(frozen=True)
class Slot:
    """The time from `start` up to, but not including, `end`. Both are in UTC, so that sums are elapsed time."""

    start: datetime
    end: datetime

    def __post_init__(self) -> None:
        object.__setattr__(self, "start", self.start.astimezone(UTC))
        object.__setattr__(self, "end", self.end.astimezone(UTC))

    @classmethod
    def of(cls, period: Period) -> Self:
        return cls(period.start, period.end)

    @classmethod
    def lasting(cls, start: datetime, length: timedelta = DEFAULT_LENGTH) -> Self:
        return cls(start, start.astimezone(UTC) + length)

    @property
    def length(self) -> timedelta:
        return self.end - self.start

    def length_by_clock(self, zone: tzinfo) -> timedelta:
        """Return the length by the zone's clocks, by which a day is 24 hours even if they change in it."""
        return self.end.astimezone(zone) - self.start.astimezone(zone)

    def lengths_against(self, limit: timedelta, zone: tzinfo) -> set[timedelta]:
        """Return the lengths by which this may meet a limit. One of a day or more may be met by the clock too."""
        return {self.length, self.length_by_clock(zone)} if limit >= DAY else {self.length}

    def moved_to(self, start: datetime, zone: tzinfo) -> "Slot":
        """Return a slot of the same length at another start. Whole days stay whole across a change of the clocks."""
        days = self.length_by_clock(zone)
        if days and not days % DAY:
            return Slot(start, start.astimezone(zone) + days)
        return Slot.lasting(start, self.length)

    def covers(self, other: Period) -> bool:
        return self.start <= other.start and other.end <= self.end

    def overlaps(self, other: Period) -> bool:
        return self.start < other.end and other.start < self.end

    def padded(self, margin: timedelta) -> "Slot":
        return Slot(self.start - margin, self.end + margin)

    def without(self, blocked: Iterable[Period]) -> Iterator["Slot"]:
        """Yield, in order, the parts of this slot that none of the periods covers."""
        reached = self.start
        for period in sorted(filter(self.overlaps, blocked), key=lambda one: one.start):
            if reached < period.start:
                yield Slot(reached, period.start)
            reached = max(reached, period.end)
        if reached < self.end:
            yield Slot(reached, self.end)

    def as_json(self, zone: tzinfo) -> dict[str, str]:
        """Return `start` and `end` as a tool's arguments and results hold them."""
        return {"start": self.start.astimezone(zone).isoformat(), "end": self.end.astimezone(zone).isoformat()}


@dataclass(frozen=True)
class Placement:
    """A booking's resource and time, as a card showed them or as a move would set them."""

    booking_id: str
    resource_id: str
    start: datetime
    end: datetime

    @classmethod
    def of(cls, booking: Booking) -> Self:
        return cls(booking.id, booking.resource_id, booking.start, booking.end)

    @classmethod
    def from_json(cls, row: Sequence[str]) -> Self:
        return cls(row[0], row[1], *map(datetime.fromisoformat, row[2:]))

    def as_json(self) -> list[str]:
        """Return the values for a receipt's data. The model reads that too, so they are kept short."""
        return [self.booking_id, self.resource_id, self.start.isoformat(), self.end.isoformat()]


def between(start: datetime, end: datetime) -> Slot:
    """Return the slot, or refuse one that is too short or too long."""
    slot = Slot(start, end)
    if slot.length < SHORTEST:
        raise Refusal(t("The end must be after the start."), field="end")
    if slot.length > LONGEST:
        raise Refusal(t("That is too long: the most is {longest}.", longest=Duration(LONGEST)), field="end")
    return slot


def is_past(context: Context, slot: Slot) -> bool:
    """Return whether it is too late to ask for the slot. A start that was in time stays so while its run waits."""
    return slot.end <= context.now or (slot.start < context.now - GRACE and not is_runs_start(context, slot.start))


def is_runs_start(context: Context, start: datetime) -> bool:
    """Return whether the run at hand, if there is one, has already proposed this start."""
    run = context.run(context.run_id)
    proposed = run.arguments.get("start") if run else None
    return isinstance(proposed, str) and datetime.fromisoformat(proposed).timestamp() == start.timestamp()


def check_not_past(context: Context, slot: Slot) -> None:
    if is_past(context, slot):
        raise Refusal(t("That time has already passed."), field="start")


def check_not_ended(context: Context, period: Period, field: str | None = None) -> None:
    if period.end <= context.now:
        raise Refusal(t("That time has already passed."), field=field)


def stale_at(context: Context, period: Period) -> datetime:
    """Return when a request to book this period expires."""
    return min(period.end, max(period.start, context.now + TIME_TO_CONFIRM))


def is_odd_hour(start: datetime, zone: tzinfo) -> bool:
    return start.astimezone(zone).hour not in USUAL_START_HOURS


def whole_minute(moment: datetime) -> datetime:
    return moment.replace(second=0, microsecond=0)
