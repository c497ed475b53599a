"""Asking what there is, and what is free."""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from pydantic import Field

from bot.sdk import (
    Answer,
    Arguments,
    Button,
    Context,
    Line,
    Listing,
    LocalTime,
    Notice,
    Part,
    ReadTool,
    Refusal,
    Span,
    mention,
    t,
)
from bot.skills.booking import bookings, openings, resources, rules, slots
from bot.skills.booking.limits import Limits
from bot.skills.booking.settings import Headcount, Kind
from bot.skills.booking.slots import Slot
from bot.skills.booking.tools.arguments import End, ResourceId, Start
from bot.skills.booking.wishes import Wish
from models.bookings import Booking, Resource, Status

RESOURCES_LISTED, STRETCHES_LISTED = 15, 20
ONE_SITTING = timedelta(hours=3)  # a question about more than this is about finding a time within it


class Search(Arguments):
    kind: Kind | None = None
    capacity: Headcount | None = Field(None, description="The fewest people that it must hold.")
    features: list[str] = Field(default_factory=list, description="It must have all of them, such as screen.")
    site: str | None = None
    start: LocalTime | None = Field(None, description="To find what is free from then, in the person's local time.")
    end: LocalTime | None = Field(None, description="An hour after start, if left out.")


class SearchResources(ReadTool[Search]):
    """List the rooms, desks, parking spaces and equipment that can be booked, smallest first.

    With `start`, those that are free for all of that time come first. The others have `free_times` if part of it is
    free; get_availability says what is in the way.
    """

    name = "search_resources"
    arguments = Search
    untrusted = False

    def read(self, context: Context, arguments: Search) -> Answer:
        known = resources.in_use(context)
        matching = [resource for resource in known if _matches(resource, arguments)]
        if not matching:
            features = sorted({feature for resource in known for feature in resource.features})
            sites = sorted({resource.site for resource in known if resource.site})
            notice = Notice(t("Nothing that can be booked matches that.") if known else resources.nothing_set_up())
            return Answer({"resources": [], "known_features": features, "known_sites": sites}, notice)
        if arguments.start:
            slot = rules.slot_between(arguments.start, arguments.end or Slot.lasting(arguments.start).end)
            return _free_among(context, matching, slot, arguments.capacity)
        if arguments.end:
            raise Refusal(t("An end needs a start."), field="start")
        listed = matching[:RESOURCES_LISTED]
        lines = [Line(resources.summary(one), [Button(t("Book"), Wish(one).call(context))]) for one in listed]
        data = {"resources": [resources.described(one) for one in listed], "not_listed": len(matching) - len(listed)}
        return Answer(
            data, Notice(t("These can be booked."), lines=lines, small_print=bookings.not_shown(matching, listed))
        )


class Period(Arguments):
    resource_id: ResourceId
    start: Start
    end: End


class GetAvailability(ReadTool[Period]):
    """Say whether one resource is free for all of a time, and when it is free and taken within it."""

    name = "get_availability"
    arguments = Period
    untrusted = False

    def read(self, context: Context, arguments: Period) -> Answer:
        resource = resources.find(context, arguments.resource_id)
        slot = rules.slot_between(arguments.start, arguments.end)
        taken = slots.taken(context, resource, slot)
        gaps = openings.stretches(context, resource, slot)[:STRETCHES_LISTED]
        is_free, rule = gaps == [slot], _rule_in_the_way(context, resource, slot)
        listed, name, when = taken[:STRETCHES_LISTED], resource.name, bookings.span(context, resource, slot)
        data = {
            "resource": resources.described(resource),
            "free": is_free and not rule,
            "free_times": [gap.written(context.actor.zone) for gap in gaps],
            "taken": [bookings.described(context, booking) for booking in listed],
            "not_listed": len(taken) - len(listed),
        }
        lines = [Line(_taken_by(context, slot, booking)) for booking in listed]
        if rule:
            data["cannot_be_booked_because"] = context.render(rule)
        if rule and not taken and (is_free or not gaps):
            text = t("{resource} can't be booked {when}.", resource=name, when=when)
        elif is_free:
            text = t("{resource} is free {when}.", resource=name, when=when)
        elif gaps:
            text = t("{resource} is partly free {when}.", resource=name, when=when)
            lines.insert(0, Line(t("Free: {times}", times=_hours(context, slot, gaps))))
        else:
            text = t("{resource} is taken {when}.", resource=name, when=when)
        buttons = _book_button(context, Wish(resource), slot, is_free=is_free and not rule)
        warnings, more = [rule] if rule else [], bookings.not_shown(taken, listed)
        return Answer(data, Notice(text, lines=lines, warnings=warnings, buttons=buttons, small_print=more))


def _rule_in_the_way(context: Context, resource: Resource, slot: Slot) -> Part | None:
    """A long period is a window to look in, so only what shuts a part of it out counts there."""
    breaches = Limits(context, resource, context.actor.id).breaches(slot)
    counts = (one for one in breaches if slot.length <= ONE_SITTING or one.rule in ("who", "closed", "hours"))
    return next((breach.reason for breach in counts if not breach.approvers), None)


def _matches(resource: Resource, search: Search) -> bool:
    return (
        search.kind in (None, resource.kind)
        and (not search.site or search.site.casefold() == (resource.site or "").casefold())
        and resources.seats(resource, search.capacity)
        and resources.has(resource, search.features)
    )


def _free_among(context: Context, matching: list[Resource], slot: Slot, attendees: int | None) -> Answer:
    free = slots.free_ids(context, slot)
    found: list[tuple[Resource, list[Slot]]] = []
    wholly_free = 0
    for resource in sorted(matching, key=lambda one: one.id not in free):
        if wholly_free == RESOURCES_LISTED or (resource.id not in free and len(found) >= RESOURCES_LISTED):
            break
        found.append((resource, _on_offer(context, resource, slot, is_free=resource.id in free)))
        wholly_free += found[-1][1] == [slot]
    listed = sorted(found, key=lambda one: (one[1] != [slot], not one[1]))[:RESOURCES_LISTED]
    described, lines = [], []
    for resource, gaps in listed:
        entry: dict[str, Any] = resources.described(resource) | {"free": gaps == [slot]}
        text, wish = resources.summary(resource), Wish(resource, attendees=attendees)
        if entry["free"]:
            lines.append(Line(text, _book_button(context, wish, slot, is_free=True)))
        elif gaps := gaps[:STRETCHES_LISTED]:
            entry["free_times"] = [gap.written(context.actor.zone) for gap in gaps]
            text = t("{resource}, only {times}", resource=text, times=_hours(context, slot, gaps))
            lines.append(Line(text, _book_button(context, wish, slot, is_free=False)))
        described.append(entry)
    when = Span(slot.start, slot.end)
    text = t("Free {when}:", when=when) if lines else t("Nothing is free {when}.", when=when)
    data = {"resources": described, "not_listed": len(matching) - len(listed)}
    return Answer(data, Notice(text, lines=lines, small_print=bookings.not_shown(matching, listed)))


def _on_offer(context: Context, resource: Resource, slot: Slot, *, is_free: bool) -> list[Slot]:
    if not openings.may_ask(context, resource):
        return []
    if is_free and not Limits(context, resource, context.actor.id).refusal(slot):  # the usual case, and much quicker
        return [slot]
    gaps = openings.stretches(context, resource, slot)
    return [] if gaps == [slot] and _rule_in_the_way(context, resource, slot) else gaps


def _book_button(context: Context, wish: Wish, slot: Slot, *, is_free: bool) -> list[Button]:
    if slot.end <= context.now:
        return []
    if slot.length > ONE_SITTING:
        return [Button(t("Choose a time"), replace(wish, window=slot).call(context))]
    if is_free and not rules.is_past(context, slot):
        return [Button(t("Book"), wish.at(slot).call(context))]
    later = replace(wish, window=Slot.lasting(slot.start, timedelta(days=1)), length=slot.length)
    return [Button(t("Find another time"), later.call(context))]


def _taken_by(context: Context, window: Slot, booking: Booking) -> Part:
    when, who = _hours(context, window, [bookings.slot_of(booking)]), mention(booking.user_id)
    if booking.status == Status.HELD:
        return t("{when}: held for {who}, awaiting approval", when=when, who=who)
    return t("{when}: booked by {who}", when=when, who=who)


def _hours(context: Context, window: Slot, stretches: list[Slot]) -> Part:
    """Without their day, where the window lies within one."""
    days = {moment.astimezone(context.actor.zone).date() for moment in (window.start, window.end - rules.SHORTEST)}
    return Listing([Span(one.start, one.end, with_day=len(days) > 1) for one in stretches])
