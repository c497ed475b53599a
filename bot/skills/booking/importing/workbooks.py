"""Reads a workbook's cells as text, so that they can be parsed like a CSV file's."""

import io
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time, timedelta
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from bot.skills.booking.importing import files
from bot.skills.booking.importing.files import File
from bot.skills.booking.importing.report import ImportRefused

LAST_ROW = 1_048_576  # Excel's own limit


def sheets(file: File) -> list[tuple[str, Iterator[list[str]]]]:
    """Return each visible sheet's name and lines."""
    with _reading(file), zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        unzipped = sum(part.file_size for part in archive.infolist())
    if unzipped > (limit := files.MAX_UNZIPPED_BYTES):
        raise ImportRefused(f"{file.name} unzips to more than the limit of {limit // files.MEGABYTE} MB")
    warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, which are of no use here
    with _reading(file):
        workbook = load_workbook(io.BytesIO(file.data), read_only=True, data_only=True, keep_links=False)
    return [(sheet.title, _lines(file, sheet)) for sheet in workbook.worksheets if sheet.sheet_state == "visible"]


def _lines(file: File, sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs state them wrongly
    with _reading(file):
        for _, row in zip(range(LAST_ROW), sheet.iter_rows(), strict=False):
            yield [_text(cell) for cell in row[: files.MAX_COLUMNS]]


@contextmanager
def _reading(file: File) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # openpyxl lets through whatever zip and XML parsers raise
        raise ImportRefused(
            f"{file.name} is no workbook that can be read ({error}); save it as .xlsx or .csv"
        ) from error


def _text(cell: Any) -> str:
    match cell.value:
        case None:
            return ""
        case datetime() as moment:
            moment = (moment + timedelta(milliseconds=500)).replace(microsecond=0)
            is_a_day = moment.time() == time.min and "h" not in cell.number_format.lower()
            return (moment.date() if is_a_day else moment).isoformat()
        case timedelta() as length:
            hours, minutes = divmod(round(length.total_seconds() / 60), 60)
            return f"{hours}:{minutes:02}"
        case float() as number if number.is_integer():
            return str(int(number))
        case value:
            return unicodedata.normalize("NFC", unescape(str(value)).replace("\0", ""))
