"""The office's resources, by whatever a file calls them."""

import re
from collections import defaultdict
from zoneinfo import ZoneInfo

from sqlmodel import select

from bot.sdk import Context
from bot.skills.booking.domain.resources import zone_of
from bot.skills.booking.importing.report import Fault, quoted
from bot.skills.booking.importing.values import folded
from models.bookings import Resource

# "Fuji (6)" and "Berlin-2-Fuji (6) [Screen]" as Google writes a room, and "Berlin - Fuji" or "Berlin/Fuji" as MRBS does
TRIMMINGS = re.compile(r"(?: ?\([^()]*\)| ?\[[^][]*\])+$")
SITE_FIRST = re.compile(r"(.+?)(?: - | ?/ ?|-\w{1,3}-)(.+)")


class Catalogue:
    """Retired resources too, since their history can be imported."""

    def __init__(self, context: Context) -> None:
        self.by_id = {resource.id: resource for resource in context.session.exec(select(Resource))}
        self.zones: dict[str, ZoneInfo] = {one.id: zone_of(context, one) for one in self.by_id.values()}
        self._by_label: defaultdict[str, list[Resource]] = defaultdict(list)
        for resource in self.by_id.values():
            for label in {folded(label) for label in (resource.id, resource.name, *resource.aliases)}:
                self._by_label[label].append(resource)

    def find(self, called: str, site: str = "") -> Resource:
        if not called:
            raise Fault("it names no resource; fill that in, or give --resource")
        found = self.matching(called, site)
        if not found:
            raise Fault(f"there is no resource {quoted(called)}; import it first, or make that one's alias")
        if found[1:]:
            raise Fault(f"{quoted(called)} could be {' or '.join(one.id for one in found)}; write the id")
        return found[0]

    def matching(self, called: str, site: str = "") -> list[Resource]:
        if called in self.by_id and not site:
            return [self.by_id[called]]
        label = folded(called)
        found = self._by_label.get(label) or self._by_label.get(label := TRIMMINGS.sub("", label[:200]))
        if not found and not site and (parts := SITE_FIRST.fullmatch(label)):
            return self.matching(parts[2], parts[1])
        found = found or []
        if site and found[1:]:
            found = [one for one in found if folded(one.site or "") == folded(site)] or found
        return [one for one in found if not one.retired] or found
