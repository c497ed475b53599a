"""The booking skill's part of `steward.yml`."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from bot.config.problems import Problem
from bot.config.schema import Word
from bot.config.terms import Effect, OnTimeout, Settings, ZoneName
from bot.policy.scenarios import Scenario
from bot.workflow.context import Context

BOOKING = Scenario("booking", Effect.REVERSIBLE)
CANCELLING = Scenario("booking-cancel", Effect.REVERSIBLE, on_timeout=OnTimeout.EXPIRE)

Kind = Annotated[Literal["room", "desk", "parking", "equipment"], BeforeValidator(lambda kind: str(kind).lower())]
Headcount = Annotated[int, Field(ge=1, le=100_000)]


class ResourceSettings(Settings):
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
    resources: tuple[ResourceSettings, ...] = ()


def check(context: Context) -> Iterator[Problem]:
    seen: set[str] = set()
    for index, resource in enumerate(context.settings(BookingSettings).resources):
        if resource.id.casefold() in seen:
            yield Problem(
                ("resources", index, "id"), f"an earlier resource has the id {resource.id}; give each its own"
            )
        seen.add(resource.id.casefold())
        if resource.scenario not in (None, BOOKING.name, *context.config.scenarios):
            mend = f"there is no scenario {resource.scenario}; add it under `scenarios`, or correct the name"
            yield Problem(("resources", index, "scenario"), mend)
