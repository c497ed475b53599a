"""Reads the rows of a CSV file or a workbook, below whichever row is the header."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Self

from bot.sdk.text import cells
from bot.skills.booking.importing import files
from bot.skills.booking.importing.columns import Columns, heading_key
from bot.skills.booking.importing.files import File
from bot.skills.booking.importing.report import FileLocation, ImportRefused, Report, RowError, quoted

HEADER_WITHIN = 50
SEPARATORS = ",;\t|"
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
RULED_LINE = re.compile(r"[-=_–—`:\s]*")
TOTALS = {"total", "totals", "grandtotal", "sum", "summe", "gesamt", "合计", "合計", "总计", "總計"}
SPREADSHEET_ERRORS = {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!"}


@dataclass(frozen=True, slots=True)
class Row:
    location: FileLocation
    cells: dict[str, str]  # by field, for the columns that the file has

    def __getitem__(self, name: str) -> str:
        return self.cells.get(name, "")


@dataclass(frozen=True)
class Table:
    """One sheet, or a CSV file as one separator splits it."""

    sheet: str
    separator: str
    headings: list[str]
    fields: dict[str, int]
    body: Iterator[tuple[int, list[str]]]

    @classmethod
    def found_in(cls, lines: Iterator[list[str]], expected: Columns, sheet: str = "", separator: str = "") -> Self:
        """Return the table under the line near the top that names the most known columns."""
        numbered = enumerate(lines, 1)
        top = list(islice(numbered, HEADER_WITHIN))
        number, headings = max(top, key=lambda line: len(expected.fields(line[1])), default=(0, []))
        return cls(sheet, separator, headings, expected.fields(headings), chain(top[number:], numbered))


def read_rows(file: File, expected: Columns, report: Report, max_rows: int = files.MAX_ROWS) -> list[Row]:
    """Return the file's rows. A workbook gives those of every sheet that has the same columns."""
    tables = _tables(file, expected)
    best = max(tables, key=lambda table: len(table.fields), default=None)
    if best is None or not best.fields:
        raise ImportRefused(f"{file.name} has no header that Steward knows; name the columns, as in {expected.example}")
    chosen = [table for table in tables if set(table.fields) == set(best.fields)] if best.sheet else [best]
    for table in tables:
        if table.sheet and table not in chosen:
            report.note(f"The sheet {quoted(table.sheet)} was not read, since it has other columns.")
    unread = [quoted(name) for at, name in enumerate(best.headings) if name.strip() and at not in best.fields.values()]
    if unread:
        report.note(f"Columns not read: {', '.join(unread)}.")
    rows: list[Row] = []
    for table in chosen:
        prefix = f"sheet {quoted(table.sheet)} " if chosen[1:] else ""
        for number, line in report.counting(table.body, "Rows read"):
            if "".join(line).strip():
                with report.checking(location := FileLocation(number, f"{prefix}row {number}")):
                    rows.extend(_row(table, location, line, report))
            if len(rows) + len(report.errors) > max_rows:
                raise ImportRefused(f"{file.name} has more than the limit of {max_rows:,} rows; split it")
    return rows


def _tables(file: File, expected: Columns) -> list[Table]:
    if file.is_workbook:
        from bot.skills.booking.importing.workbooks import sheets

        return [Table.found_in(lines, expected, sheet=name) for name, lines in sheets(file)]
    text, separators = file.text, SEPARATORS
    if declared := SEPARATOR_LINE.match(text):  # Excel shows no such row, so it is not counted
        text, separators = text[declared.end() :], declared[1]
    return [Table.found_in(_lines(text, separator), expected, separator=separator) for separator in separators]


def _lines(text: str, separator: str) -> Iterator[list[str]]:
    csv.field_size_limit(files.MAX_FILE_BYTES)
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")  # a StringIO takes 4 bytes a letter
    return (line[: files.MAX_COLUMNS] for line in csv.reader(lines, delimiter=separator, skipinitialspace=True))


def _row(table: Table, location: FileLocation, line: list[str], report: Report) -> Iterator[Row]:
    """Yield the line as a row, unless it is a repeated header, a rule, a comment or a total."""
    filled, width = [cell for cell in line if cell.strip()], len(table.headings)
    if line == table.headings or all(map(RULED_LINE.fullmatch, filled)):
        return
    is_comment = filled[0].startswith("# ") or (filled[0].startswith("#") and len(line) == 1 < width)
    is_total = heading_key(filled[0]) in TOTALS and not any(letter.isalpha() for cell in filled[1:] for letter in cell)
    if is_comment or is_total:
        report.leave_out(location, "a comment or a total")
        return
    if table.separator:
        line = _aligned(line, table.separator, width)
    values = {name: cells.unescape(line[at].strip()) if at < len(line) else "" for name, at in table.fields.items()}
    for name, value in values.items():
        if value in SPREADSHEET_ERRORS and name != "title":
            raise RowError(f"{name} is the spreadsheet error {value}")
    yield Row(location, values)


def _aligned(line: list[str], separator: str, width: int) -> list[str]:
    """Return the line's cells, or raise if they have slid out of their columns."""
    if len(line) == 1 and line[0].count(separator) >= width - 1 > 0:  # an Excel that expects another separator
        line = next(_lines(line[0], separator))  # keeps the whole line in one cell, and saves it in quotes
    if extra := "".join(line[width:]).strip():
        raise RowError(f"{quoted(extra)} is beyond the last column; put quotes around a cell that holds {separator!r}")
    for cell in line:
        if "\n" in cell and any(_is_a_row(part, separator, width) for part in cell.split("\n")[1:]):
            raise RowError(f"the quote before {quoted(cell)} is not closed, and takes in the rows below")
    return line


def _is_a_row(text: str, separator: str, width: int) -> bool:
    """Return whether the text looks like a row rather than a sentence, whose commas have a space after them."""
    return text.count(separator) - text.count(f"{separator} ") >= width - 1 > 1
