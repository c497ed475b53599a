"""Reads the rows of a CSV file or a workbook, below whichever row is the header."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, islice
from typing import Self

from bot.locale import cells
from bot.runtime.importing import files
from bot.runtime.importing.columns import Columns, Values, heading_key
from bot.runtime.importing.files import File
from bot.runtime.importing.lines import Line, csv_lines
from bot.runtime.importing.report import FileLocation, ImportRefused, Report, RowError, quoted

HEADER_WITHIN = 50
SEPARATORS = ",;\t|"
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
RULED_LINE = re.compile(r"[-=_–—`:\s]*")
TOTALS = {"total", "totals", "grandtotal", "sum", "summe", "gesamt", "合计", "合計", "总计", "總計"}
SPREADSHEET_ERRORS = {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!"}
LONGEST_CELL = 32_767  # Excel's own limit


@dataclass(frozen=True, slots=True)
class Row:
    location: FileLocation
    cells: dict[str, str]  # by field, for the columns that the file has

    def __getitem__(self, name: str) -> str:
        return self.cells.get(name, "")


@dataclass(frozen=True)
class Table:
    """One sheet, or a CSV file as one separator splits it."""

    expected: Columns
    sheet: str
    separator: str
    header: Line
    fields: dict[str, int]
    body: Iterator[tuple[int, Line]]

    @classmethod
    def found_in(cls, lines: Iterator[Line], expected: Columns, sheet: str = "", separator: str = "") -> Self:
        """Return the table under the line near the top that names the most known columns."""
        numbered = enumerate(lines, 1)
        top = list(islice(numbered, HEADER_WITHIN))
        number, header = max(top, key=lambda line: len(expected.fields(line[1].cells)), default=(0, Line([])))
        return cls(expected, sheet, separator, header, expected.fields(header.cells), chain(top[number:], numbered))

    @cached_property
    def columns(self) -> dict[str, range]:
        """Each field's columns, which are several under a merged heading."""
        merged = {columns.start: columns for columns in self.header.merged}
        return {name: merged.get(at, range(at, at + 1)) for name, at in self.fields.items()}

    @cached_property
    def decode(self) -> Callable[[Values], Values]:
        return self.expected.decoder(self.header.cells)


def read_rows(file: File, report: Report, expected: Columns, max_rows: int = files.MAX_ROWS) -> list[Row]:
    """Return the file's rows. A workbook gives those of every sheet that has the same columns."""
    tables = _tables(file, expected)
    best = max(tables, key=lambda table: len(table.fields), default=None)
    if best is None or not best.fields:
        raise ImportRefused(f"{file.name} has no header that Steward knows; name the columns, as in {expected.example}")
    if best.header.unclosed:
        raise ImportRefused(f"in the header of {file.name}, {_not_closed(best.header.unclosed)}")
    chosen = [table for table in tables if set(table.fields) == set(best.fields)] if best.sheet else [best]
    for table in tables:
        if table.sheet and table not in chosen:
            report.note(f"The sheet {quoted(table.sheet)} was not read, since it has other columns.")
    read = set(chain(*best.columns.values()))
    if unread := [quoted(name) for at, name in enumerate(best.header.cells) if name.strip() and at not in read]:
        report.note(f"Columns not read: {', '.join(dict.fromkeys(unread))}.")
    rows: list[Row] = []
    for table in chosen:
        prefix = f"sheet {quoted(table.sheet)} " if chosen[1:] else ""
        for number, line in report.counting(table.body, "Rows read"):
            if "".join(line.cells).strip():
                with report.checking(location := FileLocation(number, f"{prefix}row {number}")):
                    rows.extend(_row(table, location, line, report))
            if len(rows) + len(report.errors) > max_rows:
                raise ImportRefused(f"{file.name} has more than the limit of {max_rows:,} rows; split it")
    return rows


def _tables(file: File, expected: Columns) -> list[Table]:
    if file.is_workbook:
        from bot.runtime.importing.workbooks import sheets

        return [Table.found_in(lines, expected, sheet=name) for name, lines in sheets(file)]
    text, separators = expected.mended(file.text), SEPARATORS
    if declared := SEPARATOR_LINE.match(text):  # Excel shows no such row, so it is not counted
        text, separators = text[declared.end() :], declared[1]
    return [Table.found_in(csv_lines(text, one), expected, separator=one) for one in separators]


def _row(table: Table, location: FileLocation, line: Line, report: Report) -> Iterator[Row]:
    """Yield the line as a row, unless it is a repeated header, a rule, a comment or a total."""
    headings = table.header.cells
    filled, width = list(dict.fromkeys(filter(str.strip, line.cells))), len(headings)
    is_header = all(line.cells[at : at + 1] == [headings[at]] for at in table.fields.values())
    if is_header or all(map(RULED_LINE.fullmatch, filled)):
        return
    is_comment = filled[0].startswith("# ") or (filled[0].startswith("#") and len(line.cells) == 1 < width)
    is_total = heading_key(filled[0]) in TOTALS and not any(letter.isalpha() for cell in filled[1:] for letter in cell)
    if is_comment or is_total:
        report.leave_out(location, "a comment or a total")
        return
    written = _aligned(line, table.separator, width) if table.separator else line.cells
    values = {name: _value(table.expected, name, *written[at.start : at.stop]) for name, at in table.columns.items()}
    for columns in line.merged:
        names = [name for name, at in table.fields.items() if at in columns]
        if names[1:] and values[names[0]]:
            values |= table.expected.unmerged(values[names[0]], names)
    yield Row(location, table.decode(values))


@lru_cache(maxsize=4096)  # most values come again and again, and then share their memory too
def _value(expected: Columns, name: str, *written: str) -> str:
    parts = list(dict.fromkeys(filter(None, map(str.strip, written))))
    value = expected.joined(name, parts) if parts[1:] else "".join(parts)
    if value in SPREADSHEET_ERRORS and name not in expected.free_text:
        raise RowError(f"{name} is the spreadsheet error {value}")
    if len(value) > LONGEST_CELL:
        raise RowError(f"{name} {quoted(value)} is over the limit of {LONGEST_CELL:,} characters")
    return cells.unescape(value)


def _aligned(line: Line, separator: str, width: int) -> list[str]:
    """Return the line's cells, or raise if they have slid out of their columns."""
    written = line.cells
    if line.unclosed:
        raise RowError(_not_closed(line.unclosed))
    if len(written) == 1 and written[0].count(separator) >= width - 1 > 0:  # an Excel that expects another separator
        written = next(csv_lines(written[0], separator)).cells  # keeps the whole line in one cell, in quotes
    if extra := "".join(written[width:]).strip():
        raise RowError(f"{quoted(extra)} is beyond the last column; put quotes around a cell that holds {separator!r}")
    for cell in written:
        if "\n" in cell and any(_is_a_row(part, separator, width) for part in cell.split("\n")[1:]):
            raise RowError(_not_closed(cell))
    return written


def _not_closed(cell: str) -> str:
    return f"the quote before {quoted(cell)} is not closed, and takes in the rows below"


def _is_a_row(text: str, separator: str, width: int) -> bool:
    """Return whether the text looks like a row rather than a sentence, whose commas have a space after them."""
    return text.count(separator) - text.count(f"{separator} ") >= width - 1 > 1
