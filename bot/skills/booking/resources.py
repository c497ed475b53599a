"""What can be booked: kept in step with config, and found by whatever people call it."""

from collections.abc import Iterable, Iterator
from typing import Any
from zoneinfo import ZoneInfo

from sqlmodel import col, select

from bot.sdk import Context, Listing, Part, Refusal, plural, t
from bot.skills.booking.settings import BookingSettings
from models.bookings import Resource

NAMED_IN_A_REFUSAL = 10

SMALLEST_FIRST = (col(Resource.capacity).nulls_last(), col(Resource.name), col(Resource.id))
IN_USE = select(Resource).where(~col(Resource.retired)).order_by(*SMALLEST_FIRST)


def sync(context: Context) -> None:
    """Config wins over an imported resource with its id. One that has left config is retired, with its history."""
    stored = {resource.id: resource for resource in context.session.exec(select(Resource))}
    for written in {one.id: one for one in context.settings(BookingSettings).resources}.values():
        name = written.name or written.id
        resource = stored.pop(written.id, None) or Resource(id=written.id, name=name)
        values = written.model_dump(mode="json", include=set(Resource.model_fields))
        values |= {"name": name, "from_config": True, "retired": False}
        context.session.add(resource.sqlmodel_update(values))
    for resource in stored.values():
        if resource.from_config:
            resource.retired = True


def in_use(context: Context) -> list[Resource]:
    return list(context.session.exec(IN_USE))


def names(context: Context) -> Iterator[str]:
    for resource in in_use(context):
        yield from (resource.name, *resource.aliases)


def labels(resource: Resource) -> set[str]:
    """All that it answers to, in lower case."""
    return {" ".join(label.lower().split()) for label in (resource.id, resource.name, *resource.aliases)}


def find(context: Context, called: str) -> Resource:
    """By id, name or alias, in any letter case."""
    exact = context.session.get(Resource, called)
    if exact and not exact.retired:
        return exact
    known, label = in_use(context), " ".join(called.lower().split())
    matches = [resource for resource in known if label in labels(resource)]
    if len(matches) == 1:
        return matches[0]
    offered = (matches or known)[:NAMED_IN_A_REFUSAL]
    if matches:
        ids = Listing([resource.id for resource in offered])
        reason: Part = t("More than one thing is called {name}: {ids}. Which do you mean?", name=called, ids=ids)
    elif exact:
        reason = t("{resource} can no longer be booked.", resource=exact.name)
    elif known:
        choice = Listing([resource.name for resource in offered])
        reason = t("There is nothing called {name} to book. The choice includes {choice}.", name=called, choice=choice)
    else:
        reason = nothing_set_up()
    raise Refusal(reason, field="resource_id", data={"resources": [described(resource) for resource in offered]})


def nothing_set_up() -> Part:
    return t("There is nothing to book yet. An admin can add rooms to Steward's settings.")


def zone_of(context: Context, resource: Resource) -> ZoneInfo:
    site = context.settings(BookingSettings).site(resource.site)
    return ZoneInfo(resource.timezone or (site and site.timezone) or context.config.timezone)


def seats(resource: Resource, people: int | None) -> bool:
    return people is None or resource.capacity is None or resource.capacity >= people


def has(resource: Resource, features: Iterable[str]) -> bool:
    return {feature.casefold() for feature in features} <= {feature.casefold() for feature in resource.features}


def described(resource: Resource) -> dict[str, Any]:
    """For the model."""
    values = resource.model_dump(include={"id", "name", "kind", "capacity", "features", "aliases", "site", "timezone"})
    return {key: value for key, value in values.items() if value}


def summary(resource: Resource) -> Part:
    """For people: "Fuji (6 seats, screen)"."""
    details: list[Part] = [*([resource.site] if resource.site else []), *resource.features]
    if resource.capacity and resource.kind == "room":
        details.insert(0, plural("{count} seat", "{count} seats", resource.capacity))
    listed = Listing(details, with_and=False)
    return t("{resource} ({details})", resource=resource.name, details=listed) if details else resource.name


def kind_label(resource: Resource) -> Part:
    kinds = {"room": t("Room"), "desk": t("Desk"), "parking": t("Parking"), "equipment": t("Equipment")}
    return kinds[resource.kind]
