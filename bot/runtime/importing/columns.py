"""Recognises a table's columns by their headings."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.runtime.importing.report import RowError, quoted

Values = dict[str, str]  # a row's cells, by field


@dataclass(frozen=True, eq=False)
class Columns:
    """The fields of one kind of table, each with its possible headings. Of two in a file, the first named here wins.

    A subclass can allow for the habits of the programs that write such tables.
    """

    names: Mapping[str, str]
    needs: frozenset[str]  # a header has at least one of these fields
    example: str
    never: frozenset[str] = frozenset()  # headings that show a table to be about something else
    free_text: frozenset[str] = frozenset()  # fields in which "#N/A" is no spreadsheet error

    def fields(self, headings: Sequence[str]) -> dict[str, int]:
        """Return each field's position, or an empty dict if the line is no header."""
        keys = [heading_key(heading) for heading in headings]
        ranked = sorted((self._ranks[heading], at) for at, heading in enumerate(keys) if heading in self._ranks)
        fields = {name: at for (_, name), at in reversed(ranked)}
        return fields if self.needs & set(fields) and self.never.isdisjoint(keys) else {}

    def mended(self, text: str) -> str:
        """Return a CSV file's text as it should be read."""
        return text

    def decoder(self, headings: Sequence[str]) -> Callable[[Values], Values]:
        """Return what turns the values of a row under this header into what was typed."""
        return dict

    def joined(self, name: str, parts: Sequence[str]) -> str:
        """Return a field's value from the different cells under its merged heading."""
        raise RowError(f"{quoted(parts[0])} and {quoted(parts[1])} are under one merged heading; give each its own")

    def unmerged(self, value: str, names: Sequence[str]) -> Values:
        """Return the values of the fields that one cell is merged across."""
        across = f"{quoted(value)} is merged across {' and '.join(sorted(names))}"
        raise RowError(f"{across}; unmerge it, or delete the row if it is only a heading")

    @cached_property
    def _ranks(self) -> dict[str, tuple[int, str]]:
        return {
            heading_key(heading): (rank, name)
            for name, headings in self.names.items()
            for rank, heading in enumerate(headings.split(","))
        }


def heading_key(heading: str) -> str:
    """Return the heading's letters and digits, in lower case and without accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", heading).casefold()))
