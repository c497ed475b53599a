"""Imports bookings: all or nothing, and nothing twice. The booking rules are for requests, and do not apply."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date, datetime, time
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy.exc import IntegrityError
from sqlmodel import col, select

from bot.runtime.importing.files import File
from bot.runtime.importing.report import FileLocation, ImportRefused, Report, RowError, counted, quoted
from bot.sdk import Context
from bot.skills.booking.domain import store
from bot.skills.booking.importing import rows
from bot.skills.booking.importing.dates import OrderUnknown
from bot.skills.booking.importing.entries import Entry, ImportOptions
from bot.skills.booking.importing.lookups import OwnerLookup, ResourceLookup
from models.bookings import ACTIVE, Booking, Status

BATCH = 5000  # ids to a query, and rows to an insert: PostgreSQL ends a transaction that stays idle
COPIED_COLUMNS = ("resource_id", "start", "end", "title", "attendees", "private")

AskOrder = Callable[[FileLocation, str], bool]  # whether the day comes first, given a cell that could be either


class Taken(NamedTuple):
    """A time that a stored booking or an earlier row has taken."""

    start: datetime
    end: datetime
    by: FileLocation | str  # a row of the file, or a stored booking's id


def import_bookings(context: Context, file: File, options: ImportOptions, ask: AskOrder, report: Report) -> None:
    lookup, owners = ResourceLookup(context), OwnerLookup(context, options.owners, report)
    try:
        resource = options.resource and lookup.find(options.resource).id
        options = replace(options, resource=resource, owner=options.owner and owners.member_id(options.owner))
    except RowError as error:
        raise ImportRefused(f"in the options, {error}") from None
    today = context.local_now.date()
    try:
        found = file.parsed(_entries, report, options, lookup, today)
    except OrderUnknown as doubt:
        found = file.parsed(_entries, report, replace(options, day_first=ask(*doubt.args)), lookup, today)
    entries = _by_id(found, owners, report)
    _drop_known(context, entries, report)
    _drop_clashing(context, entries, options, lookup, report)
    if entries and not options.dry_run:
        report.progress(f"Storing {counted(len(entries), 'booking')}")
        _store(context, entries)
    report.stored["added"] = len(entries)


def _entries(
    file: File, report: Report, options: ImportOptions, lookup: ResourceLookup, today: date
) -> Iterator[Entry]:
    if file.is_calendar:
        from bot.skills.booking.importing import calendars

        found = calendars.entries(file, options, lookup, today, report)
    else:
        found = rows.entries(file, options, lookup, today, report)
    for entry in report.counting(found, "Bookings checked"):
        if options.since and entry.end <= datetime.combine(options.since, time.min, lookup.zones[entry.resource_id]):
            report.leave_out(entry.location, f"before --since {options.since}")
        else:
            yield entry


def _by_id(found: Iterable[Entry], owners: OwnerLookup, report: Report) -> dict[str, Entry]:
    """Look up each entry's owner, and return the entries by booking id, without repeats."""
    entries: dict[str, Entry] = {}
    for entry in found:
        with report.checking(entry.location):
            entry.owner = owners.member_id(entry.owner)
            first = entries.setdefault(entry.booking_id(), entry)
            if first is not entry:
                if _comparable(first) != _comparable(entry):
                    raise RowError(f"its id {quoted(entry.key)} is also that of {first.location}")
                report.leave_out(entry.location, "the same as an earlier one in the file")
    return entries


def _drop_known(context: Context, entries: dict[str, Entry], report: Report) -> None:
    """Remove the entries that are stored already, so that a booking cancelled or moved here does not come back."""
    ids = list(entries)
    compared = ("id", "resource_id", "user_id", "start", "end", "title", "status")
    query = select(*(getattr(Booking, name) for name in compared))
    for at in range(0, len(ids), BATCH):
        batch = ids[at : at + BATCH]
        stored = {row[0]: tuple(row[1:]) for row in context.session.exec(query.where(col(Booking.id).in_(batch)))}
        for booking_id in batch:
            if booking_id in stored:
                is_same = stored[booking_id] == _comparable(entry := entries.pop(booking_id))
                why = "already in Steward" if is_same else "already in Steward, where it differs and stays as it is"
                report.leave_out(entry.location, why)
            elif entries[booking_id].status == Status.HELD:  # no decision comes with it, so it would be held for ever
                report.leave_out(entries.pop(booking_id).location, "awaiting approval, so it must be asked for again")


def _drop_clashing(
    context: Context, entries: dict[str, Entry], options: ImportOptions, lookup: ResourceLookup, report: Report
) -> None:
    clashing = sorted(_find_clashes(context, entries, lookup), key=lambda clash: entries[clash[0]].location.number)
    for booking_id, cause in clashing:
        location = entries.pop(booking_id).location
        if options.skip_clashes:
            report.note(f"Skipped {location}: {cause}")
            report.leave_out(location, "clashing")
        else:
            report.add_error(location, cause)
    advice = ["To import all but those that clash, give --skip-clashes."]
    report.refuse_if_errors(*(advice if clashing and not options.skip_clashes else []))


def _comparable(entry: Entry) -> tuple[object, ...]:
    return entry.resource_id, entry.owner, entry.start, entry.end, entry.title, entry.status


def _find_clashes(context: Context, entries: Mapping[str, Entry], lookup: ResourceLookup) -> Iterator[tuple[str, str]]:
    """Yield the id of each entry whose time is taken, with the cause. An earlier row wins over a later one."""
    by_resource = defaultdict(list)
    for booking_id, entry in entries.items():
        if entry.is_active:
            by_resource[entry.resource_id].append((booking_id, entry))
    for resource_id, wanted in by_resource.items():
        start, end = min(entry.start for _, entry in wanted), max(entry.end for _, entry in wanted)
        taken = _stored(context, resource_id, start, end)
        for booking_id, entry in wanted:
            at = bisect_right(taken, entry.start, key=attrgetter("end"))
            if at < len(taken) and taken[at].start < entry.end:
                yield booking_id, _describe_clash(entry, taken[at], lookup)
            else:
                taken.insert(at, Taken(entry.start, entry.end, entry.location))


def _stored(context: Context, resource_id: str, start: datetime, end: datetime) -> list[Taken]:
    query = select(Booking.start, Booking.end, Booking.id).where(Booking.resource_id == resource_id, ACTIVE)
    query = query.where(Booking.end > start, Booking.start < end).order_by(col(Booking.end))
    return [Taken(*row) for row in context.session.exec(query)]


def _describe_clash(entry: Entry, other: Taken, lookup: ResourceLookup) -> str:
    def span(one: Entry | Taken) -> str:
        start, end = (moment.astimezone(lookup.zones[entry.resource_id]) for moment in (one.start, one.end))
        return f"{start:%Y-%m-%d %H:%M} to {end:{'%H:%M' if start.date() == end.date() else '%Y-%m-%d %H:%M'}}"

    by = other.by if isinstance(other.by, FileLocation) else f"the stored booking {other.by}"
    return f"{entry.resource_id}, {span(entry)}, clashes with {by} ({span(other)})"


def _store(context: Context, entries: Mapping[str, Entry]) -> None:
    """Insert all the bookings in one write. Their rows are made a batch at a time, to save memory."""
    in_order = sorted(entries.items(), key=lambda pair: pair[1].start)
    try:
        with context.write() as writing:
            for at in range(0, len(in_order), BATCH):
                store.insert_imported(writing, [_row(*pair, context.now) for pair in in_order[at : at + BATCH]])
    except IntegrityError as error:  # the database itself lets no two bookings overlap
        cause = "someone booked one of these times while the file was being checked"
        raise ImportRefused(f"{cause}; run this again") from error


def _row(booking_id: str, entry: Entry, now: datetime) -> dict[str, Any]:
    return {
        "id": booking_id,
        "user_id": entry.owner,
        "series_id": entry.series_id(),
        "status": entry.status.value,
        "checked_in_at": now if entry.start <= now < entry.end else None,  # or it would be released as a no-show
        **{name: getattr(entry, name) for name in COPIED_COLUMNS},
    }
