"""A request to book that may still lack its resource or its start, and the call that takes it further."""

from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any, Self

from bot.sdk import Call, Context, t
from bot.skills.booking import resources, sites
from bot.skills.booking.bookings import shortened
from bot.skills.booking.slots import USUAL_LENGTH, Slot
from models.bookings import Resource


@dataclass(frozen=True)
class Wish:
    resource: Resource | None = None
    kind: str = "room"  # of the resource, while none is chosen
    slot: Slot | None = None
    window: Slot | None = None  # in which to look for a slot, while none is chosen
    length: timedelta = USUAL_LENGTH
    title: str | None = None
    attendees: int | None = None
    features: tuple[str, ...] = ()
    site: str | None = None  # with none, the person's own

    @property
    def is_left_to_steward(self) -> bool:
        """It says what is needed, and so any that fits will do. With just "a room", the person chooses."""
        return not self.resource and bool(self.attendees or self.features or self.site or self.kind != "room")

    def fitting(self, context: Context) -> list[Resource]:
        """Smallest first, free or not."""
        site = self.site or sites.own(context)
        alike = (one for one in resources.in_use(context) if one.kind == self.kind and sites.is_at(one, site))
        return [one for one in alike if resources.seats(one, self.attendees) and resources.has(one, self.features)]

    def at(self, slot: Slot) -> Self:
        return replace(self, slot=slot)

    def of(self, resource: Resource) -> Self:
        return replace(self, resource=resource)

    def call(self, context: Context) -> Call:
        """It books, if nothing is missing. If something is, it asks."""
        arguments: dict[str, Any] = {"resource_id": self.resource.id} if self.resource else {"kind": self.kind}
        zone = context.actor.zone
        if self.slot:
            arguments |= self.slot.written(zone)
        elif self.window:
            arguments |= self.window.written(zone) | {"minutes": self.length // timedelta(minutes=1)}
        arguments["title"] = self._title(context)
        if self.attendees:
            arguments["attendees"] = self.attendees
        if self.resource:
            return Call("create_booking" if self.slot else "choose_booking", arguments)
        arguments |= {name: value for name, value in (("features", list(self.features)), ("site", self.site)) if value}
        return Call("book_best_fit" if self.slot and self.is_left_to_steward else "choose_booking", arguments)

    def _title(self, context: Context) -> str:
        if self.title:
            return shortened(self.title)  # a button carries its call, and has little room
        is_room = (self.resource.kind if self.resource else self.kind) == "room"
        return context.render(t("Meeting") if is_room else t("Booking"))
