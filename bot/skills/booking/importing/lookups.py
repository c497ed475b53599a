"""Finds the resource and the owner that a file names."""

import re
from collections import defaultdict
from functools import partial
from zoneinfo import ZoneInfo

from sqlmodel import select

from bot.runtime.importing.accounts import EMAIL, as_member_id, patiently
from bot.runtime.importing.columns import heading_key
from bot.runtime.importing.files import File
from bot.runtime.importing.report import ImportRefused, Report, RowError, quoted
from bot.runtime.importing.tables import read_rows
from bot.sdk import Context
from bot.skills.booking.domain.resources import zone_of
from bot.skills.booking.importing import columns
from bot.skills.booking.importing.values import folded
from models.bookings import Resource

# "Fuji (6)" and "Berlin-2-Fuji (6) [Screen]" as Google writes a room, and "Berlin - Fuji" or "Berlin/Fuji" as MRBS does
TRIMMINGS = re.compile(r"(?: ?\([^()]*\)| ?\[[^][]*\]){1,5}$")
SITE_FIRST = re.compile(r"(.{1,200}?)(?: - | ?/ ?|(-\w{1,3}-))(.+)")
PARTS = re.compile(r"[,;/()\[\]]| - ")

PROGRESS_EVERY = 50


class ResourceLookup:
    """Finds resources by id, name or alias. It knows retired ones too, since their history can be imported."""

    def __init__(self, context: Context) -> None:
        self.by_id = {resource.id: resource for resource in context.session.exec(select(Resource))}
        self.zones: dict[str, ZoneInfo] = {one.id: zone_of(context, one) for one in self.by_id.values()}
        self._by_label: defaultdict[str, list[Resource]] = defaultdict(list)
        for resource in self.by_id.values():
            for label in {folded(label) for label in (resource.id, resource.name, *resource.aliases)}:
                self._by_label[label].append(resource)
        self._sites = {heading_key(one.site or "") for one in self.by_id.values()} - {""}
        self._said_to_be_at: dict[str, str] = {}  # the file's site for each resource that has none

    def find(self, called: str, site: str = "") -> Resource:
        """Return the one resource with this name, or raise `RowError`."""
        if not called:
            raise RowError("it names no resource; fill that in, or give --resource")
        found = self.matching(called, site)
        if not found and (elsewhere := self._named(called)[0]):
            where = f"{quoted(called)}{f' at {quoted(site)}' if site else ''}"
            other = f"{elsewhere[0].id} is at {quoted(elsewhere[0].site or '')}"
            raise RowError(f"there is no resource {where}, and {other}; import it first, or correct the site")
        if not found:
            raise RowError(f"there is no resource {quoted(called)}; import it first, or make that one's alias")
        if found[1:]:
            raise RowError(f"{quoted(called)} could be {' or '.join(one.id for one in found)}; write the id")
        if site and not found[0].site:
            earlier = self._said_to_be_at.setdefault(found[0].id, site)
            if heading_key(earlier) != heading_key(site):
                where = f"at {quoted(site)} here, and at {quoted(earlier)} in an earlier row"
                raise RowError(f"{quoted(called)} is {where}; import a resource for each, with its site")
        return found[0]

    def matching(self, called: str, site: str = "") -> list[Resource]:
        """Return every resource that the name may mean: none at another site, and those in use before the others."""
        if called in self.by_id and not site:
            return [self.by_id[called]]
        found, site_in_name = self._named(called)
        if wanted := heading_key(site or site_in_name):
            there = [one for one in found if heading_key(one.site or "") == wanted]
            found = there or [one for one in found if not one.site]
        return [one for one in found if not one.retired] or found

    def knows(self, called: str) -> bool:
        """Return whether a resource has this name, if only at another site than the name says."""
        return bool(self._named(called)[0])

    def site_in(self, text: str) -> str:
        """Return the part of a text such as "Atlas, London" that is a known site and no resource, or else ""."""
        parts = (part.strip() for part in PARTS.split(text))
        return next((one for one in parts if heading_key(one) in self._sites and folded(one) not in self._by_label), "")

    def _named(self, called: str) -> tuple[list[Resource], str]:
        """Return the resources with this name at any site, and the site that is written with the name, if any."""
        if found := self._by_label.get(label := folded(called)):
            return found, ""
        if found := self._by_label.get(trimmed := TRIMMINGS.sub("", label[:200])):
            return found, self.site_in(label[len(trimmed) :])
        if not (parts := SITE_FIRST.fullmatch(trimmed)):
            return [], ""
        # Google's building is often named otherwise than the site.
        return self._by_label.get(parts[3], []), self.site_in(parts[1]) if parts[2] else parts[1]


class OwnerLookup:
    """Turns what a file calls an owner into a member ID. It asks Slack once for each e-mail address."""

    def __init__(self, context: Context, names: File | None, report: Report) -> None:
        self._context, self._report = context, report
        self._aliases = _read_aliases(names, report) if names else {}
        self._by_email: dict[str, str | None] = {}

    def member_id(self, written: str) -> str:
        owner = self._aliases.get(_key(written), written) if self._aliases else written
        if member_id := as_member_id(owner):
            return member_id
        if not owner:
            raise RowError("it names no owner; fill that in, or give --owner")
        if "@" not in (email := _key(owner)):
            raise RowError(f"owner {quoted(owner)} is no member ID or e-mail address; say who that is with --owners")
        if email not in self._by_email:
            self._by_email[email] = self._look_up(email)
        if not (found := self._by_email[email]):
            raise RowError(f"nobody in Slack has the address {quoted(email)}; name another owner with --owners")
        return found

    def _look_up(self, email: str) -> str | None:
        if not self._context.secret("SLACK_BOT_TOKEN"):
            mend = "set it, or give owners by member ID"
            raise ImportRefused(f"looking up {quoted(email)} needs SLACK_BOT_TOKEN; {mend}")
        if len(self._by_email) % PROGRESS_EVERY == 0:
            self._report.progress(f"Looking up owners in Slack: {len(self._by_email):,} so far")
        return patiently(partial(self._context.member_id, email), quoted(email), self._report)


def _read_aliases(file: File, report: Report) -> dict[str, str]:
    """Return the owner that each name stands for, from the file given with `--owners`."""
    own = Report(report.progress)
    rows = file.parsed(read_rows, own, columns.OWNERS)
    aliases: dict[str, str] = {}
    for row in rows:
        for name in filter(None, (_key(row["name"]), _key(f"{row['first_name']} {row['last_name']}"))):
            if row["owner"] and _key(aliases.setdefault(name, row["owner"])) != _key(row["owner"]):
                own.add_error(row.location, f"{quoted(name)} stands for someone else in an earlier row")
    own.refuse_if_errors(f"These are rows of {file.name}.")
    return aliases


def _key(written: str) -> str:
    """Return an e-mail address without the name or `mailto:` around it, or else the name in lower case."""
    address = EMAIL.search(name := folded(written))
    return address[0] if address else name
