"""Choices to click: for a request that lacks something, and for one that clashes."""

from collections.abc import Collection, Iterable
from datetime import timedelta
from itertools import islice

from bot.sdk import Button, Context, Line, Notice, Part, Refusal, Span, t
from bot.skills.booking import bookings, managers, openings, resources, rules, sites, slots
from bot.skills.booking.settings import settings_of
from bot.skills.booking.slots import Slot
from bot.skills.booking.waitlist import places
from bot.skills.booking.wishes import Wish
from models.bookings import Resource

LOOK_AROUND = timedelta(days=3)
OFFICE_HOURS = range(9, 18)
ALTERNATIVES, CHOICES = 3, 9
SEARCHED = 10  # of the resources that fit, the smallest, for a time at which one is free


def check_free(
    context: Context, resource: Resource, slot: Slot, wish: Wish, *, owner: str, ignoring: Collection[str] = ()
) -> None:
    """Refuse a slot that is taken, with the nearest times and the like resources that the owner could have."""
    if not (taken := slots.taken(context, resource, slot)):
        return
    theirs = context.acting_for(owner)
    times = _nearest_times(theirs, [resource], slot, ignoring)
    alike = within_reach(context, _like(context, resource, wish.attendees), owner)
    others = list(islice(openings.bookable(theirs, slot, alike, ignoring), ALTERNATIVES))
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
    buttons += places.way_to_join(context, wish.of(resource).at(slot), taken)
    data = {
        "nearest_free_times": [time.written(context.actor.zone) for time in times],
        "free_at_that_time": [resources.described(other) for other in others],
    }
    raise Refusal(reason, field="start", buttons=buttons, data=data)


def ask(context: Context, wish: Wish) -> Notice:
    """For the start if that is missing, and else for the resource."""
    if not wish.resource and not resources.in_use(context):
        return Notice(resources.nothing_set_up())
    if wish.is_left_to_steward and not wish.site:
        sites.own_or_ask(context, wish.call(context))
    return _ask_resource(context, wish, wish.slot) if wish.slot else _ask_start(context, wish)


def _ask_resource(context: Context, wish: Wish, slot: Slot) -> Notice:
    fitting = list(islice(openings.bookable(context, slot, wish.fitting(context)), CHOICES))
    when = Span(slot.start, slot.end)
    if not fitting:
        return Notice(t("Nothing suitable is free {when}. Try another time.", when=when))
    lines = [
        Line(resources.summary(one), [Button(t("Book {resource}", resource=one.name), wish.of(one).call(context))])
        for one in fitting
    ]
    return Notice(t("These are free {when}. Which would you like?", when=when), lines=lines)


def _ask_start(context: Context, wish: Wish) -> Notice:
    among = [wish.resource] if wish.resource else wish.fitting(context)
    among = [one for one in among if openings.may_ask(context, one)][:SEARCHED]
    soonest = min((_notice(context, one) for one in among), default=timedelta())
    window = wish.window or Slot.lasting(context.now + soonest, LOOK_AROUND)
    free = _free_slots(context, among, window, wish.length)
    in_office_hours = [slot for slot in free if slot.start.astimezone(context.actor.zone).hour in OFFICE_HOURS]
    buttons = [_time_button(context, wish, slot) for slot in _apart(in_office_hours or free, CHOICES)]
    if not buttons:
        return Notice(t("Nothing suitable is free {when}. Try another time.", when=Span(window.start, window.end)))
    question: Part = t("When would you like it?")
    if wish.resource:
        question = t("When would you like {resource}? It is free at these times.", resource=wish.resource.name)
    return Notice(question, buttons=buttons, small_print=[t("For another time, ask again and name it.")])


def nothing_fits(context: Context, wish: Wish, slot: Slot, owner: str) -> Refusal:
    """With the rule that is in the way, if one is, and the nearest times at which something that fits is free."""
    theirs, fitting = context.acting_for(owner), within_reach(context, wish.fitting(context), owner)
    among = [one for one in fitting if openings.may_ask(theirs, one)][:SEARCHED]
    if not among:
        features = sorted({feature for one in resources.in_use(context) for feature in one.features})
        return Refusal(t("Nothing that you can book matches that."), data={"known_features": features})
    times, when = _nearest_times(theirs, among, slot), Span(slot.start, slot.end)
    reason = t("Nothing suitable is free {when}. Try another time.", when=when)
    if rule := rules.check(context, among[0], [slot], owner=owner).broken.get(slot):
        reason = t("Nothing suitable can be booked {when}. {rule}", when=when, rule=rule)
    data = {"nearest_free_times": [time.written(context.actor.zone) for time in times]}
    return Refusal(reason, field="start", buttons=[_time_button(context, wish, time) for time in times], data=data)


def within_reach(context: Context, among: list[Resource], owner: str) -> list[Resource]:
    """For someone else, only what the actor manages."""
    return among if owner == context.actor.id else [one for one in among if managers.may_manage(context, one)]


def _nearest_times(context: Context, among: list[Resource], slot: Slot, ignoring: Collection[str] = ()) -> list[Slot]:
    zone, around = resources.zone_of(context, among[0]), Slot(slot.start - LOOK_AROUND, slot.end + LOOK_AROUND)
    free = _free_slots(context, among, around, slot.length, ignoring)
    if not rules.is_odd_hour(slot.start, zone):
        free = [one for one in free if not rules.is_odd_hour(one.start, zone)]
    nearest = _apart(sorted(free, key=lambda one: abs(one.start - slot.start)), ALTERNATIVES)
    return sorted(nearest, key=lambda one: one.start)


def _like(context: Context, resource: Resource, attendees: int | None) -> list[Resource]:
    def unlikeness(other: Resource) -> tuple[bool, bool, int]:
        too_small = not resources.seats(other, attendees or resource.capacity)
        size = abs((other.capacity or 0) - (attendees or resource.capacity or 0))
        return too_small, not resources.has(other, resource.features), size

    alike = [one for one in resources.in_use(context) if one.kind == resource.kind and sites.is_at(one, resource.site)]
    return sorted((one for one in alike if resources.seats(one, attendees)), key=unlikeness)


def _free_slots(
    context: Context, among: list[Resource], window: Slot, length: timedelta, ignoring: Collection[str] = ()
) -> list[Slot]:
    """In order, the times at which any of them can be had."""
    found = {slot for resource in among for slot in openings.times(context, resource, window, length, ignoring)}
    return sorted(found, key=lambda slot: slot.start)


def _notice(context: Context, resource: Resource) -> timedelta:
    rule = settings_of(context, resource).notice
    return rule.value if rule and not rule.approvers else timedelta()


def _apart(candidates: Iterable[Slot], most: int) -> list[Slot]:
    chosen: list[Slot] = []
    for slot in candidates:
        if len(chosen) < most and not any(slot.overlaps(other) for other in chosen):
            chosen.append(slot)
    return chosen


def _time_button(context: Context, wish: Wish, slot: Slot) -> Button:
    return Button(Span(slot.start, slot.end), wish.at(slot).call(context))
