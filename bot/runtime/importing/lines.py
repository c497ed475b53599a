"""A line of a table before its columns are known, and the lines of a CSV file."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.runtime.importing import files


class Line(NamedTuple):
    cells: list[str]
    merged: Sequence[range] = ()  # the columns of each cell that is merged across several
    unclosed: str = ""  # a cell whose quote is not closed, so that it has taken in the lines below


def csv_lines(text: str, separator: str) -> Iterator[Line]:
    csv.field_size_limit(files.MAX_FILE_BYTES)
    taken: list[str] = []

    def taking(lines: Iterable[str]) -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    written = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")  # a StringIO takes 4 bytes a letter
    for cells in csv.reader(taking(written), delimiter=separator, skipinitialspace=True):
        is_sound = len(taken) == 1 or _has_sound_quotes(taken, separator)
        unclosed = "" if is_sound else next((cell for cell in cells if "\n" in cell or "\r" in cell), "")
        yield Line(cells[: files.MAX_COLUMNS], unclosed=unclosed)
        taken.clear()


def _has_sound_quotes(lines: list[str], separator: str) -> bool:
    """Return whether each quote that opens a cell is closed at a cell's end. Spaces beside one don't count."""
    try:
        list(csv.reader((line.replace(" ", "") for line in lines), delimiter=separator, strict=True))
    except csv.Error:
        return False
    return True
