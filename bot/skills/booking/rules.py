"""What is refused, and what is allowed but worth a second look."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.sdk import Context, Duration, Part, Refusal, State, plural, t
from bot.sdk.settings import ADMINS
from bot.skills.booking import bookings, resources, slots
from bot.skills.booking.limits import Limits
from bot.skills.booking.slots import Slot
from models.bookings import Resource

GRACE = timedelta(minutes=10)  # how far back a booking may start
TIME_TO_CONFIRM = timedelta(minutes=15)  # for a booking that starts at once
SHORTEST, LONGEST = timedelta(minutes=1), timedelta(days=90)
LONG_FOR_A_ROOM = timedelta(hours=12)
USUAL_STARTS = range(7, 21)


@dataclass
class Verdict:
    """What the office's rules say of some slots. Whether they are taken is another question."""

    broken: dict[Slot, Part] = field(default_factory=dict)
    approvers: str | None = None  # who must approve the slots that are not broken
    why: list[Part] = field(default_factory=list)

    def enforce(self) -> None:
        for reason in self.broken.values():
            raise Refusal(reason, field="start")


def check(
    context: Context, resource: Resource, slots: Sequence[Slot], *, owner: str, ignoring: Collection[str] = ()
) -> Verdict:
    """The slots are booked together, so each counts against the later ones. `ignoring` holds bookings being moved."""
    limits, verdict = Limits(context, resource, owner, ignoring), Verdict()
    asking: dict[str, Part] = {}
    for slot in sorted(slots, key=lambda one: one.start):
        breaches = list(limits.breaches(slot))
        if refusing := next((breach for breach in breaches if not breach.approvers), None):
            verdict.broken[slot] = refusing.reason
        elif unasked := next((breach for breach in breaches if _was_not_asked(limits, breach.approvers)), None):
            verdict.broken[slot] = t("{rule} That now needs approval, so please ask again.", rule=unasked.reason)
        else:
            limits.count(slot)
            for breach in breaches:
                asking.setdefault(breach.rule, breach.reason)
                # A run has one group of approvers, and neither of two groups can speak for the other.
                verdict.approvers = breach.approvers if verdict.approvers in (None, breach.approvers) else ADMINS
    verdict.why = list(asking.values())
    return verdict


def have_changed(resource: Resource) -> Refusal:
    """For a card that was drawn under another scenario than the resource has now."""
    return Refusal(t("The rules for {resource} have changed. Please ask again.", resource=resource.name))


def _was_not_asked(limits: Limits, approvers: str | None) -> bool:
    run = limits.run
    return bool(run and run.state is State.EXECUTING and run.approvers not in (approvers, ADMINS))


def slot_between(start: datetime, end: datetime) -> Slot:
    """For a booking and for a question alike."""
    slot = Slot(start, end)
    if slot.length < SHORTEST:
        raise Refusal(t("The end must be after the start."), field="end")
    if slot.length > LONGEST:
        raise Refusal(t("That is too long: the most is {longest}.", longest=Duration(LONGEST)), field="end")
    return slot


def is_past(context: Context, slot: Slot) -> bool:
    return slot.start < context.now - GRACE or slot.end <= context.now


def check_ahead(context: Context, slot: Slot) -> None:
    if is_past(context, slot):
        raise Refusal(t("That time has already passed."), field="start")


def stale_at(context: Context, slot: Slot) -> datetime:
    return min(slot.end, max(slot.start, context.now + TIME_TO_CONFIRM))


def is_odd_hour(start: datetime, zone: ZoneInfo) -> bool:
    return start.astimezone(zone).hour not in USUAL_STARTS


def anomalies(
    context: Context, resource: Resource, slot: Slot, attendees: int | None, *, ignoring: Collection[str] = ()
) -> Iterator[Part]:
    if attendees and resource.capacity and attendees > resource.capacity:
        yield plural(
            "{people} people are coming, and {resource} has {count} seat.",
            "{people} people are coming, and {resource} has {count} seats.",
            resource.capacity,
            people=attendees,
            resource=resource.name,
        )
    alike = slots.own_alike(context, slot, resource.kind, LONGEST) if resource.kind != "equipment" else None
    if alike and alike[0].id not in ignoring:
        booking, other = alike
        when = bookings.span(context, other, bookings.slot_of(booking))
        yield t("{who} already has {resource} then: {when}.", who=context.actor.name, resource=other.name, when=when)
    if resource.kind == "room" and is_odd_hour(slot.start, resources.zone_of(context, resource)):
        yield t("This starts at an unusual hour. Please check the time.")
    if resource.kind == "room" and slot.length > LONG_FOR_A_ROOM:
        yield t("This takes the room for {length}.", length=Duration(slot.length))
