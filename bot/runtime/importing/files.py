"""A file to import, and the limits on its size."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self, TypeVar

from bot.runtime.files import Unreadable, decode
from bot.runtime.importing.report import ImportRefused, Report
from bot.runtime.isolation import read_isolated

# Each limit is far above what an office has, and is checked before the work that it bounds.
MEGABYTE = 1_000_000
MAX_FILE_BYTES = 50 * MEGABYTE
MAX_UNZIPPED_BYTES = 250 * MEGABYTE
MAX_ROWS = 250_000  # or occurrences, in a calendar
MAX_COLUMNS = 200  # those beyond are not read
READING_SECONDS, SECONDS_PER_MEGABYTE = 60, 20

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

Item = TypeVar("Item")


@dataclass(frozen=True)
class File:
    """A file's content. Its format is told from the content, whatever its name."""

    name: str
    data: bytes
    encoding: str | None = None  # as the options give it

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
        return cls(path.name, data, encoding)

    def parsed(self, parser: Callable[..., Iterable[Item]], report: Report, *arguments: Any) -> list[Item]:
        """Return the items of `parser(file, report, *arguments)`, which runs in a process with limits."""
        seconds = READING_SECONDS + SECONDS_PER_MEGABYTE * (len(self.data) // MEGABYTE)
        try:
            *items, filled_in = read_isolated(_parse, parser, self, report, arguments, seconds=seconds)
        except Unreadable as problem:
            raise ImportRefused(f"{self.name} cannot be read: {problem}") from None
        vars(report).update(vars(filled_in))
        return items

    @property
    def is_workbook(self) -> bool:
        return self.data.startswith(ZIP)

    @property
    def is_calendar(self) -> bool:
        return not self.is_workbook and self.text[:1000].lstrip().upper().startswith("BEGIN:VCALENDAR")

    @property
    def text(self) -> str:
        return self.decoded[0]

    @cached_property
    def decoded(self) -> tuple[str, str]:
        """The text, and the name of its encoding if that was a guess."""
        try:
            text, encoding = decode(self.data, self.encoding)
        except Unreadable as problem:
            raise Unreadable(f"{problem}, or give --encoding. An import takes CSV, XLSX or ICS.") from None
        return unicodedata.normalize("NFC", text.replace("\0", "")), encoding


def _parse(parser: Callable[..., Iterable[Any]], file: File, report: Report, arguments: Any) -> Iterator[Any]:
    """Yield the parser's items and then the report, which is a copy in this process."""
    if not file.is_workbook and (encoding := file.decoded[1]):
        report.note(f"{file.name} was read as {encoding}. If its letters come out wrong, give --encoding.")
    yield from parser(file, report, *arguments)
    yield report
