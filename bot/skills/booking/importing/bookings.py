"""Importing bookings: all or nothing, and nothing twice. The booking rules are for requests, and don't apply."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime, time

from sqlmodel import col, select

from bot.sdk import Context
from bot.skills.booking.importing import rows
from bot.skills.booking.importing.catalogue import Catalogue
from bot.skills.booking.importing.clashes import clashes
from bot.skills.booking.importing.dates import AskOrder
from bot.skills.booking.importing.entries import Entry
from bot.skills.booking.importing.files import File
from bot.skills.booking.importing.options import Options
from bot.skills.booking.importing.owners import Owners
from bot.skills.booking.importing.report import Fault, Refused, Report, counted, quoted
from bot.skills.booking.importing.storing import store
from models.bookings import Booking, Status

BATCH = 5000


def import_bookings(context: Context, file: File, options: Options, ask: AskOrder, report: Report) -> None:
    catalogue, owners = Catalogue(context), Owners(context, options.owners, report)
    try:
        resource = options.resource and catalogue.find(options.resource).id
        options = replace(options, resource=resource, owner=options.owner and owners.member_id(options.owner))
    except Fault as fault:
        raise Refused(f"in the options, {fault}") from None
    today = context.local_now.date()
    if file.is_calendar:
        from bot.skills.booking.importing import calendars

        found = calendars.entries(file, options, catalogue, today, report)
    else:
        found = rows.entries(file, options, catalogue, today, ask, report)
    found = _since(report.counting(found, "Bookings checked"), options, catalogue, report)
    entries = _by_id(found, owners, report)
    _drop_known(context, entries, report)
    _drop_clashing(context, entries, options, catalogue, report)
    if entries and not options.dry_run:
        report.progress(f"Storing {counted(len(entries), 'booking')}")
        store(context, entries)
    report.stored["added"] = len(entries)


def _since(entries: Iterable[Entry], options: Options, catalogue: Catalogue, report: Report) -> Iterator[Entry]:
    for entry in entries:
        if options.since and entry.end <= datetime.combine(options.since, time.min, catalogue.zones[entry.resource_id]):
            report.leave_out(entry.place, f"before --since {options.since}")
        else:
            yield entry


def _by_id(found: Iterable[Entry], owners: Owners, report: Report) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    for entry in found:
        with report.checking(entry.place):
            entry.owner = owners.member_id(entry.owner)
            first = entries.setdefault(entry.booking_id(), entry)
            if first is not entry:
                if _essence(first) != _essence(entry):
                    raise Fault(f"its id {quoted(entry.key)} is also that of {first.place}")
                report.leave_out(entry.place, "the same as an earlier one in the file")
    return entries


def _drop_known(context: Context, entries: dict[str, Entry], report: Report) -> None:
    """What Steward has, it keeps as it is: a booking that was cancelled or moved here does not come back."""
    ids = list(entries)
    shown = ("id", "resource_id", "user_id", "start", "end", "title", "status")
    query = select(*(getattr(Booking, name) for name in shown))
    for at in range(0, len(ids), BATCH):
        batch = ids[at : at + BATCH]
        stored = {row[0]: tuple(row[1:]) for row in context.session.exec(query.where(col(Booking.id).in_(batch)))}
        for booking_id in batch:
            if booking_id in stored:
                is_same = stored[booking_id] == _essence(entry := entries.pop(booking_id))
                why = "already in Steward" if is_same else "already in Steward, where it differs and stays as it is"
                report.leave_out(entry.place, why)
            elif entries[booking_id].status == Status.HELD:  # no decision comes with it, so it would be held for ever
                report.leave_out(entries.pop(booking_id).place, "awaiting approval, so it must be asked for again")


def _drop_clashing(
    context: Context, entries: dict[str, Entry], options: Options, catalogue: Catalogue, report: Report
) -> None:
    clashing = sorted(clashes(context.session, entries, catalogue), key=lambda clash: entries[clash[0]].place.number)
    for booking_id, cause in clashing:
        place = entries.pop(booking_id).place
        if options.skip_clashes:
            report.note(f"Skipped {place}: {cause}")
            report.leave_out(place, "clashing")
        else:
            report.fault(place, cause)
    advice = ["To import all but those that clash, give --skip-clashes."]
    report.refuse_if_faulty(*(advice if clashing and not options.skip_clashes else []))


def _essence(entry: Entry) -> tuple[object, ...]:
    return entry.resource_id, entry.owner, entry.start, entry.end, entry.title, entry.status
