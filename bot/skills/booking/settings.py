"""The booking skill's part of `steward.yml`."""

import re
from collections.abc import Iterator
from datetime import timedelta
from functools import cached_property
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from bot.sdk import Context, Effect, OnTimeout, Problem, Scenario, Settings
from bot.sdk.settings import ADMINS, Word, WrittenDuration, WrittenHours, ZoneName, no_such
from bot.skills.booking.terms import ClosedTimes, Liftable, People, Quota, Rule
from models.bookings import Resource

BOOKING = Scenario("booking", Effect.REVERSIBLE)
CANCELLING = Scenario("booking-cancel", Effect.REVERSIBLE, on_timeout=OnTimeout.EXPIRE)
CLOSING = Scenario("booking-close", Effect.REVERSIBLE, on_timeout=OnTimeout.EXPIRE)

Key = tuple[str | int, ...]
Kind = Annotated[Literal["room", "desk", "parking", "equipment"], BeforeValidator(lambda kind: str(kind).lower())]
Headcount = Annotated[int, Field(ge=1, le=100_000)]


class Rules(Settings):
    """What the office, a site and a resource can each set."""

    hours: Liftable[Rule[WrittenHours]] = None
    closed: ClosedTimes = ()
    longest: Liftable[Rule[WrittenDuration]] = None
    notice: Liftable[Rule[WrittenDuration]] = None
    ahead: Liftable[Rule[WrittenDuration]] = None
    buffer: Liftable[Rule[WrittenDuration]] = None
    quota: Liftable[Rule[Quota]] = None
    who: Liftable[Rule[People]] = None
    reminder: Liftable[WrittenDuration] = timedelta(minutes=15)  # before the start
    check_in: Liftable[WrittenDuration] = None  # after the start


class SiteSettings(Rules):
    timezone: ZoneName | None = None
    managers: People = ()


class ResourceSettings(Rules):
    id: Annotated[str, Field(min_length=1, max_length=75)]  # it is an option's value in forms
    name: Word | None = None  # with none, its id
    kind: Kind = "room"
    capacity: Headcount | None = None
    features: tuple[Word, ...] = ()
    aliases: tuple[Word, ...] = ()
    site: Word | None = None
    timezone: ZoneName | None = None
    scenario: Word | None = None


class BookingSettings(Settings):
    booking: Rules = Rules()
    sites: dict[Word, SiteSettings] = Field(default_factory=dict)
    resources: tuple[ResourceSettings, ...] = ()

    @cached_property
    def by_id(self) -> dict[str, ResourceSettings]:
        return {resource.id: resource for resource in self.resources}

    def every_level(self) -> Iterator[tuple[Key, Rules]]:
        yield ("booking",), self.booking
        yield from ((("sites", name), site) for name, site in self.sites.items())
        yield from ((("resources", index), resource) for index, resource in enumerate(self.resources))

    def people(self) -> Iterator[tuple[Key, str]]:
        for name, site in self.sites.items():
            yield from ((("sites", name, "managers"), one) for one in site.managers)
        for key, rules in self.every_level():
            yield from (((*key, "who"), one) for one in (rules.who.value if rules.who else ()))

    def site(self, name: str | None) -> SiteSettings | None:
        """In any letter case, since an imported file may spell it otherwise."""
        return next((site for key, site in self.sites.items() if name and key.casefold() == name.casefold()), None)


def settings_of(context: Context, resource: Resource) -> Rules:
    """The resource's own settings over its site's, over the office's. Closed days add up."""
    written = context.settings(BookingSettings)
    merged = written.booking
    for narrower in filter(None, (written.site(resource.site), written.by_id.get(resource.id))):
        if keys := narrower.model_fields_set & Rules.model_fields.keys():
            changes = {key: getattr(narrower, key) for key in keys}
            merged = merged.model_copy(update=changes | {"closed": merged.closed + narrower.closed})
    return merged


def check(context: Context) -> Iterator[Problem]:
    written = context.settings(BookingSettings)
    groups = {*context.config.groups, ADMINS}
    for key, rules in written.every_level():
        yield from _unknown_approvers(context, key, rules)
    for key, name in written.people():
        if name not in groups and not re.fullmatch(r"[UW][A-Z0-9]+", name):
            yield Problem(key, no_such("group", name, groups))
    for name, site in written.sites.items():
        if written.site(name) is not site:
            yield Problem(("sites", name), "an earlier site has this name; give each its own")
    seen: set[str] = set()
    for index, resource in enumerate(written.resources):
        key = ("resources", index)
        if resource.id.casefold() in seen:
            yield Problem((*key, "id"), f"an earlier resource has the id {resource.id}; give each its own")
        seen.add(resource.id.casefold())
        if resource.scenario not in (None, BOOKING.name, *context.config.scenarios):
            mend = f"there is no scenario {resource.scenario}; add it under `scenarios`, or correct the name"
            yield Problem((*key, "scenario"), mend)
        if written.sites and resource.site and not written.site(resource.site):
            yield Problem((*key, "site"), no_such("site", resource.site, written.sites))


def _unknown_approvers(context: Context, key: Key, rules: Rules) -> Iterator[Problem]:
    groups = {*context.config.groups, ADMINS}
    named: dict[Key, str | None] = {(name,): rule.approvers for name, rule in rules if isinstance(rule, Rule)}
    named |= {("closed", index): closed.approvers for index, closed in enumerate(rules.closed)}
    for place, group in named.items():
        if group and group not in groups:
            yield Problem((*key, *place, "approvers"), no_such("group", group, groups))
        elif group and not context.config.group(group).members:
            yield Problem((*key, *place, "approvers"), f"{group} has no members to approve; add some")
