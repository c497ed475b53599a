"""The rows of a CSV file or a workbook, under whichever row is the header."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Self

from bot.sdk.text import cells
from bot.skills.booking.importing import limits
from bot.skills.booking.importing.columns import Layout, plain
from bot.skills.booking.importing.files import File
from bot.skills.booking.importing.report import Fault, Place, Refused, Report, quoted

HEADER_WITHIN = 50
SEPARATORS = ",;\t|"
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
RULED_LINE = re.compile(r"[-=_–—`:\s]*")
TOTALS = {"total", "totals", "grandtotal", "sum", "summe", "gesamt", "合计", "合計", "总计", "總計"}
SPREADSHEET_ERRORS = {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!"}


@dataclass(frozen=True, slots=True)
class Row:
    place: Place
    cells: dict[str, str]  # by field, for the columns that the file has

    def __getitem__(self, name: str) -> str:
        return self.cells.get(name, "")


@dataclass(frozen=True)
class Table:
    sheet: str
    separator: str
    headings: list[str]
    fields: dict[str, int]
    body: Iterator[tuple[int, list[str]]]

    @classmethod
    def found_in(cls, lines: Iterator[list[str]], layout: Layout, sheet: str = "", separator: str = "") -> Self:
        numbered = enumerate(lines, 1)
        top = list(islice(numbered, HEADER_WITHIN))
        number, headings = max(top, key=lambda line: len(layout.fields(line[1])), default=(0, []))
        return cls(sheet, separator, headings, layout.fields(headings), chain(top[number:], numbered))


def read_rows(file: File, layout: Layout, report: Report, most: int = limits.ROWS) -> list[Row]:
    """A workbook gives the rows of every sheet that has the same columns."""
    tables = _tables(file, layout)
    best = max(tables, key=lambda table: len(table.fields), default=None)
    if best is None or not best.fields:
        raise Refused(f"{file.name} has no header that Steward knows; name the columns, as in {layout.example}")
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
                with report.checking(place := Place(number, f"{prefix}row {number}")):
                    rows.extend(_row(table, place, line, report))
            if len(rows) + len(report.faults) > most:
                raise Refused(f"{file.name} has more than the limit of {most:,} rows; split it")
    return rows


def _tables(file: File, layout: Layout) -> list[Table]:
    if file.is_workbook:
        from bot.skills.booking.importing.workbooks import sheets

        return [Table.found_in(lines, layout, sheet=name) for name, lines in sheets(file)]
    text, separators = file.text, SEPARATORS
    if declared := SEPARATOR_LINE.match(text):  # Excel shows no such row, so it is not counted
        text, separators = text[declared.end() :], declared[1]
    return [Table.found_in(_lines(text, separator), layout, separator=separator) for separator in separators]


def _lines(text: str, separator: str) -> Iterator[list[str]]:
    csv.field_size_limit(limits.FILE_BYTES)
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")  # a StringIO takes 4 bytes a letter
    return (line[: limits.COLUMNS] for line in csv.reader(lines, delimiter=separator, skipinitialspace=True))


def _row(table: Table, place: Place, line: list[str], report: Report) -> Iterator[Row]:
    filled, width = [cell for cell in line if cell.strip()], len(table.headings)
    if line == table.headings or all(map(RULED_LINE.fullmatch, filled)):
        return
    is_comment = filled[0].startswith("# ") or (filled[0].startswith("#") and len(line) == 1 < width)
    is_total = plain(filled[0]) in TOTALS and not any(letter.isalpha() for cell in filled[1:] for letter in cell)
    if is_comment or is_total:
        report.leave_out(place, "a comment or a total")
        return
    if table.separator:
        line = _aligned(line, table.separator, width)
    values = {name: cells.unescape(line[at].strip()) if at < len(line) else "" for name, at in table.fields.items()}
    for name, value in values.items():
        if value in SPREADSHEET_ERRORS and name != "title":
            raise Fault(f"{name} is the spreadsheet error {value}")
    yield Row(place, values)


def _aligned(line: list[str], separator: str, width: int) -> list[str]:
    """Refuses a line whose cells have slid out of their columns."""
    if len(line) == 1 and line[0].count(separator) >= width - 1 > 0:  # an Excel that expects another separator
        line = next(_lines(line[0], separator))  # keeps the whole line in one cell, and saves it in quotes
    if extra := "".join(line[width:]).strip():
        raise Fault(f"{quoted(extra)} is beyond the last column; put quotes around a cell that holds {separator!r}")
    for cell in line:
        if "\n" in cell and any(_is_a_row(part, separator, width) for part in cell.split("\n")[1:]):
            raise Fault(f"the quote before {quoted(cell)} is not closed, and takes in the rows below")
    return line


def _is_a_row(text: str, separator: str, width: int) -> bool:
    """Rather than a sentence, whose commas have a space after them."""
    return text.count(separator) - text.count(f"{separator} ") >= width - 1 > 1
