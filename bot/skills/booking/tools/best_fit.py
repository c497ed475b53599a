"""Booking by what is needed rather than by name."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from bot.sdk import Call, Context, Listing, Part, Proposal, plural, t
from bot.skills.booking import bookings, managers, offers, openings, owners, rules, sites
from bot.skills.booking.plans import FullWish, NewBooking, plan
from bot.skills.booking.settings import Kind
from bot.skills.booking.tools.create import CreateBooking
from bot.skills.booking.wishes import Wish
from models.bookings import Resource


class Needs(NewBooking):
    resource_id: SkipJsonSchema[str] = ""  # the pick, which the card, an edit and the commit then go by
    kind: Kind = "room"
    features: tuple[str, ...] = Field((), description="It must have all of them, such as screen.")
    site: str | None = Field(None, description="Only if the person named one. Otherwise it is their own.")


class BookBestFit(CreateBooking):
    """Book the smallest free room, desk, parking space or piece of equipment that fits, at the person's own site.

    Use it when they say what they need ("a room for 8 with a screen") and name no resource.
    """

    name = "book_best_fit"
    arguments: type[Any] = Needs

    def propose(self, context: Context, arguments: Any) -> Proposal[Any]:
        needs: Needs = arguments
        if needs.resource_id:
            return super().propose(context, needs)
        slot = rules.slot_between(needs.start, needs.end)
        rules.check_ahead(context, slot)
        written = needs.model_dump(mode="json", exclude_defaults=True) | {"title": bookings.shortened(needs.title)}
        site = sites.find(context, needs.site) if needs.site else sites.own_or_ask(context, Call(self.name, written))
        more = {name: value for name, value in written.items() if name in ("private", "owner", "repeat", "until")}
        wish = FullWish(
            kind=needs.kind, title=needs.title, attendees=needs.attendees, features=needs.features, site=site, more=more
        )
        owner = owners.named(context, needs.owner) or context.actor.id
        if owner != context.actor.id:
            managers.check_manages_any(context)
        fitting = offers.within_reach(context, wish.fitting(context), owner)
        picked = _pick(context, needs, openings.bookable(context.acting_for(owner), slot, fitting))
        if picked is None:
            raise offers.nothing_fits(context, wish, slot, owner)
        proposal = super().propose(context, needs.model_copy(update={"resource_id": picked.id}))
        return proposal.model_copy(update={"reason": _why(picked, wish)})


def _pick(context: Context, needs: Needs, free: Iterator[Resource]) -> Resource | None:
    """For a series, one that is free on every date goes before a smaller one that is not."""
    candidates = list(islice(free, offers.SEARCHED if needs.repeat else 1))
    for resource in candidates if len(candidates) > 1 else ():
        if not plan(context, needs.model_copy(update={"resource_id": resource.id})).verdict.broken:
            return resource
    return next(iter(candidates), None)


def _why(picked: Resource, wish: Wish) -> Part:
    needs: list[Part] = [*wish.features, *([wish.site] if wish.site and picked.site else [])]
    if wish.attendees:
        needs.insert(0, plural("{count} person", "{count} people", wish.attendees))
    if not needs:
        return t("{resource} is the first that is free then.", resource=picked.name)
    if picked.capacity:
        return t("{resource} is the smallest free one that fits: {needs}.", resource=picked.name, needs=Listing(needs))
    return t("{resource} is the first free one that fits: {needs}.", resource=picked.name, needs=Listing(needs))
