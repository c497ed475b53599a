"""A file to import, and the limits on its size."""

import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import chardet

from bot.skills.booking.importing.report import ImportRefused, Report

# Each limit is far above what an office has, and is checked before the work that it bounds.
MEGABYTE = 1_000_000
MAX_FILE_BYTES = 50 * MEGABYTE
MAX_UNZIPPED_BYTES = 250 * MEGABYTE
MAX_ROWS = 250_000  # or occurrences, in a calendar
MAX_COLUMNS = 200  # those beyond are not read
MAX_RESOURCES = 20_000
MAX_EVENTS = 50_000
MAX_SERIES_OCCURRENCES = 20_000
MAX_TITLE_CHARACTERS = 10_000

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "gb18030", "big5")
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class File:
    """A file's content. Its format is told from the content, whatever its name."""

    name: str
    data: bytes = b""  # of a workbook
    text: str = ""  # of any other

    @classmethod
    def read(cls, path: Path, encoding: str | None, report: Report) -> Self:
        report.progress(f"Reading {path.name}")
        try:
            with path.open("rb") as stream:
                data = stream.read(MAX_FILE_BYTES + 1)
        except OSError as error:
            raise ImportRefused(f"{path} cannot be read: {error.strerror}") from None
        if len(data) > MAX_FILE_BYTES:
            raise ImportRefused(f"{path.name} is over the limit of {MAX_FILE_BYTES // MEGABYTE} MB; split it")
        if not data.strip():
            raise ImportRefused(f"{path.name} is empty")
        if data.startswith(OLD_EXCEL):
            raise ImportRefused(f"{path.name} is an .xls workbook or has a password; save it as .xlsx, with none")
        if data.startswith(ZIP):
            return cls(path.name, data=data)
        encoding = encoding or chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)["encoding"]
        if not encoding:
            raise ImportRefused(f"{path.name} is not CSV, XLSX or ICS, or needs --encoding")
        try:
            text = data.decode(encoding)
        except (UnicodeError, LookupError) as error:
            raise ImportRefused(
                f"{path.name} is not {encoding} text ({error}); give --encoding, or save it as UTF-8"
            ) from None
        if not text.isascii() and not encoding.lower().startswith("utf"):
            report.note(f"{path.name} was read as {encoding}. If its letters come out wrong, give --encoding.")
        return cls(path.name, text=unicodedata.normalize("NFC", text.replace("\0", "").lstrip("\ufeff")))

    @property
    def is_workbook(self) -> bool:
        return bool(self.data)

    @property
    def is_calendar(self) -> bool:
        return self.text[:1000].lstrip().upper().startswith("BEGIN:VCALENDAR")
