"""Sets a file's bookings against each other and against what is stored."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import datetime
from operator import attrgetter
from typing import NamedTuple

from sqlmodel import Session, col, select

from bot.skills.booking.importing.catalogue import Catalogue
from bot.skills.booking.importing.entries import Entry
from bot.skills.booking.importing.report import Place
from models.bookings import ACTIVE, Booking

END = attrgetter("end")


class Taken(NamedTuple):
    start: datetime
    end: datetime
    by: Place | str  # a row of the file, or a stored booking's id


def clashes(session: Session, entries: Mapping[str, Entry], catalogue: Catalogue) -> Iterator[tuple[str, str]]:
    """The id of each entry that finds its time taken, and by what. An earlier row wins over a later one."""
    by_resource = defaultdict(list)
    for booking_id, entry in entries.items():
        if entry.is_active:
            by_resource[entry.resource_id].append((booking_id, entry))
    for resource_id, wanted in by_resource.items():
        start, end = min(entry.start for _, entry in wanted), max(entry.end for _, entry in wanted)
        taken = _stored(session, resource_id, start, end)
        for booking_id, entry in wanted:
            at = bisect_right(taken, entry.start, key=END)
            if at < len(taken) and taken[at].start < entry.end:
                yield booking_id, _cause(entry, taken[at], catalogue)
            else:
                taken.insert(at, Taken(entry.start, entry.end, entry.place))


def _stored(session: Session, resource_id: str, start: datetime, end: datetime) -> list[Taken]:
    query = select(Booking.start, Booking.end, Booking.id).where(Booking.resource_id == resource_id, ACTIVE)
    query = query.where(Booking.end > start, Booking.start < end).order_by(col(Booking.end))
    return [Taken(*row) for row in session.exec(query)]


def _cause(entry: Entry, other: Taken, catalogue: Catalogue) -> str:
    def span(one: Entry | Taken) -> str:
        start, end = (moment.astimezone(catalogue.zones[entry.resource_id]) for moment in (one.start, one.end))
        return f"{start:%Y-%m-%d %H:%M} to {end:{'%H:%M' if start.date() == end.date() else '%Y-%m-%d %H:%M'}}"

    by = other.by if isinstance(other.by, Place) else f"the stored booking {other.by}"
    return f"{entry.resource_id}, {span(entry)}, clashes with {by} ({span(other)})"
