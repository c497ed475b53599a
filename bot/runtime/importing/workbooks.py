"""Reads a workbook's cells as text, so that they can be parsed like a CSV file's."""

import io
import unicodedata
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time, timedelta
from typing import IO, Any, NamedTuple
from xml.parsers import expat

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape

from bot.runtime.importing import files
from bot.runtime.importing.files import File
from bot.runtime.importing.lines import Line
from bot.runtime.importing.report import ImportRefused

LAST_ROW = 1_048_576  # Excel's own limit


class Merge(NamedTuple):
    """Merged cells, without their first row's number."""

    columns: range  # from 0
    last_row: int


def sheets(file: File) -> list[tuple[str, Iterator[Line]]]:
    """Return each visible sheet's name and lines."""
    with _reading(file), zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        unzipped = sum(part.file_size for part in archive.infolist())
    if unzipped > (limit := files.MAX_UNZIPPED_BYTES):
        raise ImportRefused(f"{file.name} unzips to more than the limit of {limit // files.MEGABYTE} MB")
    warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, which are of no use here
    with _reading(file):
        reader: Any = ExcelReader(io.BytesIO(file.data), read_only=True, data_only=True, keep_links=False)
        reader.read()
        parts = {sheet.name: relation.target for sheet, relation in reader.parser.find_sheets()}
        visible = [sheet for sheet in reader.wb.worksheets if sheet.sheet_state == "visible"]
        return [(one.title, _lines(file, one, _merges(reader.archive.open(parts[one.title])))) for one in visible]


def _merges(sheet: IO[bytes]) -> dict[int, list[Merge]]:
    """Return the merged cells by their first row. openpyxl gives them only with every cell in memory."""
    merges = defaultdict(list)

    def note(tag: str, attributes: dict[str, str]) -> None:
        if tag.endswith("mergeCell"):
            left, top, right, bottom = range_boundaries(attributes["ref"])
            if columns := range(files.MAX_COLUMNS)[(left or 1) - 1 : right]:
                merges[top or 1].append(Merge(columns, bottom or LAST_ROW))

    parser = expat.ParserCreate()
    parser.StartElementHandler = note
    with sheet:
        parser.ParseFile(sheet)
    return merges


def _lines(file: File, sheet: Any, merges: dict[int, list[Merge]]) -> Iterator[Line]:
    """Yield the rows, with a merged cell's value in each of its places. A row with no value of its own stays empty."""
    sheet.reset_dimensions()  # some programs state them wrongly
    current: dict[Merge, str] = {}
    with _reading(file):
        for number, row in zip(range(1, LAST_ROW + 1), sheet.iter_rows(), strict=False):
            cells = [_text(cell) for cell in row[: files.MAX_COLUMNS]]
            current = {merge: value for merge, value in current.items() if merge.last_row >= number}
            current |= {merge: "".join(cells[merge.columns.start :][:1]) for merge in merges.get(number, ())}
            if current and any(cells):
                cells += [""] * (max(merge.columns.stop for merge in current) - len(cells))
                for merge, value in current.items():
                    cells[merge.columns.start : merge.columns.stop] = [value] * len(merge.columns)
            yield Line(cells, [merge.columns for merge in current if merge.columns[1:]])


@contextmanager
def _reading(file: File) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # openpyxl lets through whatever zip and XML parsers raise
        raise ImportRefused(f"{file.name} is no workbook, or a damaged one; save it as .xlsx or .csv") from error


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
