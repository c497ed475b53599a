"""Each of the office's rules, as it bears on one person booking one resource."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from functools import cached_property

from sqlmodel import col, select

from bot.sdk import Context, Day, Duration, Listing, Part, RunInfo, State, mention, plural, t
from bot.skills.booking import bookings, closures, resources, slots
from bot.skills.booking.settings import settings_of
from bot.skills.booking.slots import Slot
from models.bookings import ACTIVE, Booking, Resource, Status

WEEK = timedelta(days=7)


@dataclass(frozen=True)
class Breach:
    rule: str  # its key in config
    reason: Part
    approvers: str | None  # with none, it refuses


class Limits:
    """It reads only what the rules that are set need, and that once."""

    def __init__(self, context: Context, resource: Resource, owner: str, ignoring: Collection[str] = ()) -> None:
        self._context, self._resource, self._owner, self._ignoring = context, resource, owner, frozenset(ignoring)
        self._rules, self._zone = settings_of(context, resource), resources.zone_of(context, resource)
        self._counted: list[Slot] = []

    def breaches(self, slot: Slot) -> Iterator[Breach]:
        if any(old.start <= slot.start and slot.end <= old.end for old in self.moved):
            return  # giving time back breaks nothing, even where the rules have tightened since
        yield from self._who()
        for closed in self._closed:
            if closed.slot.overlaps(slot):
                yield Breach("closed", closures.sentence(self._context, self._resource, closed), closed.approvers)
        yield from self._timing(slot)
        yield from self._buffer(slot)
        yield from self._quota(slot)

    def refusal(self, slot: Slot) -> Part | None:
        """Why the slot can't even be asked for."""
        return next((breach.reason for breach in self.breaches(slot) if not breach.approvers), None)

    def count(self, slot: Slot) -> None:
        """Treat the slot as booked from here on. Slots must come in order."""
        self._counted.append(slot)

    @cached_property
    def run(self) -> RunInfo | None:
        return self._context.run(self._context.run_id)

    def _who(self) -> Iterator[Breach]:
        config = self._context.config
        if (rule := self._rules.who) and self._owner not in config.people_in(rule.value):
            named = Listing([name if name in config.groups else mention(name) for name in rule.value])
            reason = t("Who may book {resource} is limited to {people}.", resource=self._resource.name, people=named)
            yield Breach("who", reason, rule.approvers)

    def _timing(self, slot: Slot) -> Iterator[Breach]:
        rules, name = self._rules, self._resource.name
        if (hours := rules.hours) and not hours.value.covers(slot.start, slot.end, self._zone):
            written, zone = hours.value.written, self._zone.key
            reason = t("The opening hours of {resource} are {hours} ({zone}).", resource=name, hours=written, zone=zone)
            yield Breach("hours", reason, hours.approvers)
        if (rule := rules.longest) and slot.length > rule.value:
            reason = t("The longest booking of {resource} is {length}.", resource=name, length=Duration(rule.value))
            yield Breach("longest", reason, rule.approvers)
        if any(old.start == slot.start for old in self.moved) or (self.run and self.run.state is State.UNDOING):
            return  # this start was granted before
        if (rule := rules.notice) and slot.start - self._asked_at(slot) < rule.value:
            reason = t("{resource} needs notice of {length}.", resource=name, length=Duration(rule.value))
            yield Breach("notice", reason, rule.approvers)
        if (rule := rules.ahead) and slot.start - self._context.now > rule.value:
            reason = t("{resource} can be booked at most {length} ahead.", resource=name, length=Duration(rule.value))
            yield Breach("ahead", reason, rule.approvers)

    def _asked_at(self, slot: Slot) -> datetime:
        """Waiting for a decision uses up no notice. A change to an earlier time or another resource asks anew."""
        run = self.run
        if run is None:
            return self._context.said_at or self._context.now
        proposed = run.arguments.get("start")
        same = run.subject == self._resource.id and proposed and datetime.fromisoformat(proposed) <= slot.start
        return run.created_at if same or run.state is State.EXECUTING else self._context.now

    def _buffer(self, slot: Slot) -> Iterator[Breach]:
        if not (rule := self._rules.buffer):
            return
        around = Slot(slot.start - rule.value, slot.end + rule.value)
        stored = slots.taken(self._context, self._resource, around)
        near = [bookings.slot_of(one) for one in stored if one.id not in self._ignoring] + self._counted[-1:]
        # A plain clash is told as one, with its alternatives.
        if any(one.overlaps(around) for one in near) and not any(one.overlaps(slot) for one in near):
            name, length = self._resource.name, Duration(rule.value)
            reason = t("{resource} needs a buffer of {length} between bookings.", resource=name, length=length)
            yield Breach("buffer", reason, rule.approvers)

    def _quota(self, slot: Slot) -> Iterator[Breach]:
        if not (rule := self._rules.quota):
            return
        held, name = self._owned + self._counted, self._resource.name
        if isinstance(rule.value, timedelta):
            week = self._week_of(slot.start)
            while week.start < slot.end:
                if sum((_shared(one, week) for one in (*held, slot)), timedelta()) > rule.value:
                    reason = t(
                        "The quota for {resource} is {length} a week for each person, and the week of {day} would "
                        "go over it.",
                        resource=name,
                        length=Duration(rule.value),
                        day=Day(week.start.astimezone(self._zone).date()),
                    )
                    yield Breach("quota", reason, rule.approvers)
                week = self._week_of(week.end)
        elif sum(one.end > self._context.now for one in held) >= max(rule.value, self._had_before):
            reason = plural(
                "The quota for {resource} is {count} booking ahead for each person.",
                "The quota for {resource} is {count} bookings ahead for each person.",
                rule.value,
                resource=name,
            )
            yield Breach("quota", reason, rule.approvers)

    def _week_of(self, moment: datetime) -> Slot:
        day = moment.astimezone(self._zone).date()
        monday = datetime.combine(day - timedelta(days=day.weekday()), time(), self._zone)
        return Slot(monday, monday + WEEK)

    @cached_property
    def _closed(self) -> list[closures.ClosedTime]:
        return closures.ahead(self._context, self._resource)

    @cached_property
    def moved(self) -> list[Slot]:
        """What the owner's bookings that are being moved have of this resource now."""
        if not self._ignoring:
            return []
        moved = select(Booking).where(col(Booking.id).in_(self._ignoring), Booking.resource_id == self._resource.id)
        return [
            bookings.slot_of(one)
            for one in self._context.session.exec(moved.where(Booking.user_id == self._owner, ACTIVE))
        ]

    @cached_property
    def _had_before(self) -> int:
        """Someone who is over the quota may still move what they have."""
        return sum(one.end > self._context.now for one in self._owned + self.moved) if self.moved else 0

    @cached_property
    def _owned(self) -> list[Slot]:
        """The owner's bookings of this kind of resource under this very quota, from this week on."""
        context = self._context
        found = select(Booking, Resource).join(Resource).where(Booking.user_id == self._owner, ACTIVE)
        found = found.where(col(Booking.end) > self._week_of(context.now).start, Resource.kind == self._resource.kind)
        return [
            bookings.slot_of(booking)
            for booking, resource in context.session.exec(found)
            if booking.id not in self._ignoring
            and (booking.status, booking.run_id) != (Status.HELD, context.run_id)
            and settings_of(context, resource).quota is self._rules.quota
        ]


def _shared(one: Slot, other: Slot) -> timedelta:
    return max(min(one.end, other.end) - max(one.start, other.start), timedelta())
