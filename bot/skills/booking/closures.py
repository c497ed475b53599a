"""When a resource is closed: by config, or by a manager."""

from dataclasses import dataclass

from sqlalchemy import bindparam
from sqlmodel import col, select

from bot.sdk import Context, Part, t
from bot.skills.booking import bookings, resources
from bot.skills.booking.settings import settings_of
from bot.skills.booking.slots import Slot
from models.bookings import Resource
from models.sites import Closure

STANDING = (
    select(Closure).where(~col(Closure.reopened), col(Closure.end) > bindparam("now")).order_by(col(Closure.start))
)
_OF_ONE = STANDING.where(Closure.resource_id == bindparam("resource_id"))


@dataclass(frozen=True)
class ClosedTime:
    slot: Slot
    reason: str | None
    approvers: str | None = None


def by_managers(context: Context, resource: Resource) -> list[Closure]:
    """Those that are not over, in order."""
    return list(context.session.exec(_OF_ONE, params={"resource_id": resource.id, "now": context.now}))


def ahead(context: Context, resource: Resource) -> list[ClosedTime]:
    stored = [ClosedTime(Slot(one.start, one.end), one.reason) for one in by_managers(context, resource)]
    return stored + by_config(context, resource)


def by_config(context: Context, resource: Resource) -> list[ClosedTime]:
    zone, written = resources.zone_of(context, resource), settings_of(context, resource).closed
    return [ClosedTime(Slot(*one.between(zone)), one.reason, one.approvers) for one in written]


def sentence(context: Context, resource: Resource, closed: ClosedTime) -> Part:
    name, when = resource.name, bookings.span(context, resource, closed.slot)
    if closed.reason:
        return t("{resource} is closed {when} ({reason}).", resource=name, when=when, reason=closed.reason)
    return t("{resource} is closed {when}.", resource=name, when=when)
