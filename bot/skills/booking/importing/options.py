"""What the person who imports bookings has asked for."""

from dataclasses import dataclass
from datetime import date

from bot.skills.booking.importing.files import File


@dataclass(frozen=True)
class Options:
    resource: str | None = None  # of every booking, whatever the file says
    owner: str | None = None  # likewise
    owners: File | None = None  # who is meant by the names in the file
    since: date | None = None
    day_first: bool | None = None
    skip_clashes: bool = False
    dry_run: bool = False
