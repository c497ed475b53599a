"""An import's options, a booking as a file gives it, and the ids by which a second import recognises it."""

import hashlib
import re
from dataclasses import dataclass
from datetime import UTC, date, datetime

from bot.runtime.importing.files import File
from bot.runtime.importing.report import FileLocation, RowError, quoted
from models.bookings import ID_ALPHABET, Status

MAX_TITLE_CHARACTERS = 10_000
ID_LETTERS = 15  # 73 bits, so that millions of ids can be derived and no two be alike
OWN_ID = re.compile(rf"B[{ID_ALPHABET}]{{9}}(?:[{ID_ALPHABET}]{{{ID_LETTERS - 9}}})?")
YEARS = range(1970, 2200)
UNTITLED = "Imported booking"


@dataclass(frozen=True)
class ImportOptions:
    """The options of `steward import bookings`."""

    resource: str | None = None  # of every booking, whatever the file says
    owner: str | None = None  # of every booking, too
    owners: File | None = None  # who is meant by the names in the file
    since: date | None = None
    day_first: bool | None = None
    skip_clashes: bool = False
    dry_run: bool = False


@dataclass(slots=True)
class Entry:
    """One booking from a file. Making one raises `RowError` if its times or its title cannot be stored."""

    location: FileLocation
    resource_id: str
    owner: str  # as written, until it is looked up
    start: datetime
    end: datetime
    title: str
    key: str = ""  # its id in the file, if it has one
    series_key: str = ""
    status: Status = Status.CONFIRMED
    attendees: int | None = None
    private: bool = False

    def __post_init__(self) -> None:
        start, end = self.start, self.end
        if start.year not in YEARS or end.year not in YEARS:
            raise RowError(f"{start.date()} to {end.date()} is not within the years {YEARS[0]} to {YEARS[-1]}")
        self.start, self.end = start.astimezone(UTC), end.astimezone(UTC)
        if self.end <= self.start:
            raise RowError(f"its end, {end:%Y-%m-%d %H:%M}, is not after its start, {start:%Y-%m-%d %H:%M}")
        if len(self.title) > MAX_TITLE_CHARACTERS:
            raise RowError(f"title {quoted(self.title)} is over the limit of {MAX_TITLE_CHARACTERS:,} characters")
        self.title = self.title or UNTITLED

    @property
    def is_active(self) -> bool:
        return self.status in (Status.CONFIRMED, Status.HELD)

    def booking_id(self) -> str:
        """Return the same id at every import: the file's own if Steward exported it, and otherwise a hash."""
        if OWN_ID.fullmatch(self.key):
            return self.key
        if not self.key:
            return derived_id("B", self.resource_id, self.start, self.end, self.owner, self.title, self.is_active)
        # A plain number may only count the rows, and then means another booking in the next file.
        return derived_id("B", self.resource_id, self.key, self.start if self.key.isdigit() else "")

    def series_id(self) -> str | None:
        if not self.series_key or OWN_ID.fullmatch(self.key):
            return self.series_key or None
        return derived_id("S", self.resource_id, self.series_key)


def derived_id(prefix: str, *parts: object) -> str:
    number = int.from_bytes(hashlib.sha256("\0".join(map(str, parts)).encode()).digest()[:16])
    for _ in range(ID_LETTERS):
        number, letter = divmod(number, len(ID_ALPHABET))
        prefix += ID_ALPHABET[letter]
    return prefix
