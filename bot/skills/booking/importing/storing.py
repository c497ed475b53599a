"""The one write of an import of bookings. Every other writer waits for it, so all that can be done before it, is."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from sqlalchemy import insert
from sqlalchemy.exc import IntegrityError

from bot.sdk import Context
from bot.skills.booking.importing.entries import Entry
from bot.skills.booking.importing.report import Refused
from models.bookings import Booking

AS_THEY_ARE = ("resource_id", "start", "end", "title", "attendees", "private")
CACHE_KILOBYTES = 64_000


def store(context: Context, entries: Mapping[str, Entry]) -> None:
    in_order = sorted(entries.items(), key=lambda pair: pair[1].start)
    rows = [_row(booking_id, entry, context.now) for booking_id, entry in in_order]
    try:
        with context.write() as writing:
            connection = writing.session.connection()
            if connection.dialect.name == "sqlite":  # with the usual cache, each index page is written many times
                connection.exec_driver_sql(f"PRAGMA cache_size = -{CACHE_KILOBYTES}")
            connection.execute(insert(Booking), rows)
    except IntegrityError as error:  # the database itself lets no two bookings overlap
        raise Refused("someone booked one of these times while the file was being checked; run this again") from error


def _row(booking_id: str, entry: Entry, now: datetime) -> dict[str, Any]:
    return {
        "id": booking_id,
        "user_id": entry.owner,
        "series_id": entry.series_id(),
        "status": entry.status.value,
        "checked_in_at": now if entry.start <= now < entry.end else None,  # or it would be released as a no-show
        **{name: getattr(entry, name) for name in AS_THEY_ARE},
    }
