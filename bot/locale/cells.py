"""Escapes text for a spreadsheet's cells, so that it is never run as a formula and reads back unchanged."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

# Text that already starts with apostrophes gets one more, so that `unescape` always returns the original.
FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r\n])")
# Where Excel expects semicolons, it starts a cell after each one, and after each line break, quoted or not.
INNER_FORMULA = r"(?<=[;\r\n]){}(?='*[ \"]*[=+\-@＝＋－＠])"

SEPARATORS = ",;|，；、\n"
ITEM = re.compile(rf'(?<!")"((?:[^"]|"")*)"\s*(?![^{SEPARATORS}])|([^\s{SEPARATORS}][^{SEPARATORS}]*)')


@dataclass(frozen=True)
class Rows:
    """The rows of an export, with column names that are known even if there are no rows."""

    columns: Sequence[str]
    rows: Iterable[Mapping[str, Any]]

    def __iter__(self) -> Iterator[Mapping[str, Any]]:
        return iter(self.rows)


def escape(text: str) -> str:
    text = re.sub(INNER_FORMULA.format(""), "'", text)
    return f"'{text}" if FORMULA.match(text) else text


def unescape(cell: str) -> str:
    if "'" not in cell:
        return cell
    return re.sub(INNER_FORMULA.format("'"), "", cell[1:] if cell[0] == "'" and FORMULA.match(cell) else cell)


def join(items: Iterable[str]) -> str:
    """Return the items as one cell, with quotes around any that `split` would cut."""
    return ", ".join(item if split(item) == [item] and item[0] != '"' else _in_quotes(item) for item in items)


def split(cell: str) -> list[str]:
    """Return the items of a list in one cell."""
    items = (in_quotes.replace('""', '"') or bare.strip() for in_quotes, bare in ITEM.findall(cell))
    return [item for item in items if item]


def _in_quotes(item: str) -> str:
    return '"' + item.replace('"', '""') + '"'
