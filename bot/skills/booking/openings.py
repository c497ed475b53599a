"""What may be offered as free: not taken, not closed, and within the rules."""

from collections.abc import Collection, Iterable, Iterator
from datetime import timedelta
from itertools import takewhile

from bot.sdk import Context
from bot.skills.booking import closures, resources, slots
from bot.skills.booking.limits import Limits
from bot.skills.booking.settings import BOOKING, settings_of
from bot.skills.booking.slots import Slot
from models.bookings import Resource

STEP = timedelta(minutes=30)


def may_ask(context: Context, resource: Resource) -> bool:
    """Whether the actor could have it at any time at all."""
    actor, who = context.actor, settings_of(context, resource).who
    if who and not who.approvers and actor.id not in context.config.people_in(who.value):
        return False
    return actor.is_agent or context.rules(resource.scenario or BOOKING.name).may_ask(actor.id)


def bookable(
    context: Context, slot: Slot, among: Iterable[Resource], ignoring: Collection[str] = ()
) -> Iterator[Resource]:
    """Those that the actor could ask for just then, in the order given. The rules are read only as far as needed."""
    free = slots.free_ids(context, slot)
    for resource in (one for one in among if one.id in free and may_ask(context, one)):
        if not Limits(context, resource, context.actor.id, ignoring).refusal(slot):
            yield resource


def stretches(context: Context, resource: Resource, window: Slot, ignoring: Collection[str] = ()) -> list[Slot]:
    """What bookings, their buffers, closures and opening hours leave of the window."""
    rules, zone = settings_of(context, resource), resources.zone_of(context, resource)
    buffer = rules.buffer.value if rules.buffer and not rules.buffer.approvers else timedelta()
    near = slots.taken(context, resource, Slot(window.start - buffer, window.end + buffer))
    blocked = [Slot(one.start - buffer, one.end + buffer) for one in near if one.id not in ignoring]
    blocked += [closed.slot for closed in closures.ahead(context, resource) if not closed.approvers]
    if rules.hours and not rules.hours.approvers:
        opens = takewhile(lambda hours: hours[0] < window.end, rules.hours.value.open_from(window.start, zone))
        blocked += _without(window, [Slot(*hours) for hours in opens])
    return list(_without(window, blocked))


def times(
    context: Context, resource: Resource, window: Slot, length: timedelta, ignoring: Collection[str] = ()
) -> Iterator[Slot]:
    """In order: those on the half hour, and those that touch a booking or a closure."""
    window = Slot(max(window.start, context.now), window.end)
    limits = Limits(context, resource, context.actor.id, ignoring)
    for gap in stretches(context, resource, window, ignoring):
        hour = gap.start.replace(minute=0, second=0, microsecond=0)
        starts = {hour + STEP * step for step in range((gap.end - hour) // STEP + 1)}
        starts |= {gap.start, gap.end - length} - {window.start, window.end - length}
        fitting = (Slot.lasting(start, length) for start in sorted(starts) if gap.start <= start <= gap.end - length)
        yield from (slot for slot in fitting if slot not in limits.moved and not limits.refusal(slot))


def _without(window: Slot, blocked: Iterable[Slot]) -> Iterator[Slot]:
    reached = window.start
    for slot in sorted((one for one in blocked if one.overlaps(window)), key=lambda one: one.start):
        if reached < slot.start:
            yield Slot(reached, slot.start)
        reached = max(reached, slot.end)
    if reached < window.end:
        yield Slot(reached, window.end)
