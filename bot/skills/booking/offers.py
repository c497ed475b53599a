"""Choices to click: for a request that lacks something, and for one that clashes."""

from collections.abc import Iterable, Iterator
from datetime import timedelta

from bot.locale import Part, Span, t
from bot.skills.booking import bookings, resources, rules, slots
from bot.skills.booking.slots import Slot
from bot.skills.booking.wishes import Wish
from bot.workflow.context import Context
from bot.workflow.notices import Button, Line, Notice
from bot.workflow.refusals import Refusal
from models.bookings import Resource

STEP = timedelta(minutes=30)
LOOK_AROUND = timedelta(days=3)
OFFICE_HOURS = range(9, 18)
ALTERNATIVES, CHOICES = 3, 9


def check_free(context: Context, resource: Resource, slot: Slot, wish: Wish) -> None:
    """Refuse a slot that is taken, with the nearest free times and with like resources that are free then."""
    if not slots.taken(context, resource, slot):
        return
    times, others = _nearest_times(context, resource, slot), _like(context, resource, slot, wish.attendees)
    name, when = resource.name, bookings.span(context, resource, slot)
    if times or others:
        reason = t("{resource} is taken {when}. These are free instead.", resource=name, when=when)
    else:
        reason = t("{resource} is taken {when}, and nothing like it is free around then.", resource=name, when=when)
    buttons = [_time_button(context, wish.of(resource), time) for time in times]
    buttons += [
        Button(t("{resource}, same time", resource=other.name), wish.of(other).at(slot).call(context))
        for other in others
    ]
    data = {
        "nearest_free_times": [time.written(context.actor.zone) for time in times],
        "free_at_that_time": [resources.described(other) for other in others],
    }
    raise Refusal(reason, field="start", buttons=buttons, data=data)


def ask(context: Context, wish: Wish) -> Notice:
    """For the start if that is missing, and else for the resource."""
    if not wish.resource and not resources.in_use(context):
        return Notice(resources.nothing_set_up())
    return _ask_resource(context, wish, wish.slot) if wish.slot else _ask_start(context, wish)


def _ask_resource(context: Context, wish: Wish, slot: Slot) -> Notice:
    free = [one for one in slots.free_resources(context, slot) if one.kind == wish.kind]
    fitting, when = [one for one in free if resources.seats(one, wish.attendees)], Span(slot.start, slot.end)
    if not fitting:
        return Notice(t("Nothing suitable is free {when}. Try another time.", when=when))
    lines = [
        Line(resources.summary(one), [Button(t("Book {resource}", resource=one.name), wish.of(one).call(context))])
        for one in fitting[:CHOICES]
    ]
    return Notice(t("These are free {when}. Which would you like?", when=when), lines=lines)


def _ask_start(context: Context, wish: Wish) -> Notice:
    window = wish.window or Slot.lasting(context.now, LOOK_AROUND)
    free = list(_free_slots(context, wish.resource, window, wish.length))
    in_office_hours = [slot for slot in free if slot.start.astimezone(context.actor.zone).hour in OFFICE_HOURS]
    buttons = [_time_button(context, wish, slot) for slot in _apart(in_office_hours or free, CHOICES)]
    if not buttons:
        return Notice(t("Nothing suitable is free {when}. Try another time.", when=Span(window.start, window.end)))
    question: Part = t("When would you like it?")
    if wish.resource:
        question = t("When would you like {resource}? It is free at these times.", resource=wish.resource.name)
    return Notice(question, buttons=buttons, small_print=[t("For another time, ask again and name it.")])


def _nearest_times(context: Context, resource: Resource, slot: Slot) -> list[Slot]:
    zone, around = resources.zone_of(context, resource), Slot(slot.start - LOOK_AROUND, slot.end + LOOK_AROUND)
    free = list(_free_slots(context, resource, around, slot.length))
    if not rules.is_odd_hour(slot.start, zone):
        free = [one for one in free if not rules.is_odd_hour(one.start, zone)]
    nearest = _apart(sorted(free, key=lambda one: abs(one.start - slot.start)), ALTERNATIVES)
    return sorted(nearest, key=lambda one: one.start)


def _like(context: Context, resource: Resource, slot: Slot, attendees: int | None) -> list[Resource]:
    def unlikeness(other: Resource) -> tuple[bool, bool, int]:
        too_small = not resources.seats(other, attendees or resource.capacity)
        size = abs((other.capacity or 0) - (attendees or resource.capacity or 0))
        return too_small, not resources.has(other, resource.features), size

    free = slots.free_resources(context, slot)
    alike = [one for one in free if (one.kind, one.site) == (resource.kind, resource.site)]
    return sorted((one for one in alike if resources.seats(one, attendees)), key=unlikeness)[:ALTERNATIVES]


def _free_slots(context: Context, resource: Resource | None, window: Slot, length: timedelta) -> Iterator[Slot]:
    """In order: those on the half hour, and those that touch a booking."""
    window = Slot(max(window.start, context.now), window.end)
    taken = slots.taken(context, resource, window) if resource else []
    touching = {start for booking in taken for start in (booking.end, booking.start - length)}
    for gap in slots.gaps(window, taken):
        hour = gap.start.replace(minute=0, second=0, microsecond=0)
        starts = touching | {hour + STEP * step for step in range((gap.end - hour) // STEP + 1)}
        yield from (Slot.lasting(start, length) for start in sorted(starts) if gap.start <= start <= gap.end - length)


def _apart(candidates: Iterable[Slot], most: int) -> list[Slot]:
    chosen: list[Slot] = []
    for slot in candidates:
        if len(chosen) < most and not any(slot.overlaps(other) for other in chosen):
            chosen.append(slot)
    return chosen


def _time_button(context: Context, wish: Wish, slot: Slot) -> Button:
    return Button(Span(slot.start, slot.end), wish.at(slot).call(context))
