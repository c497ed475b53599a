"""What an import reports: its errors, what it left out, and what it stored."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

PROGRESS_EVERY = 10_000
LOCATIONS_NAMED = 5
QUOTED_CHARACTERS = 60

Item = TypeVar("Item")


class ImportRefused(Exception):
    """Stops the whole import, with nothing stored."""


class RowError(Exception):
    """Says what is wrong with one row or event. The import goes on checking the others."""


@dataclass(frozen=True, slots=True)
class FileLocation:
    """A row or an event, named as a person would find it in the file."""

    number: int
    name: str

    def __str__(self) -> str:
        return self.name


@dataclass
class Report:
    progress: Callable[[str], None]  # no lambda, since the process that parses the file calls it too
    notes: dict[str, None] = field(default_factory=dict)  # in order, and each once
    errors: dict[tuple[int, str], None] = field(default_factory=dict)
    stored: Counter[str] = field(default_factory=Counter)
    left_out: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def note(self, sentence: str) -> None:
        self.notes[sentence] = None

    def add_error(self, location: FileLocation, cause: object) -> None:
        self.errors[location.number, f"{location}: {cause}"] = None

    def leave_out(self, location: FileLocation, why: str) -> None:
        self.left_out[why].append(location.name)

    @contextmanager
    def checking(self, location: FileLocation) -> Iterator[None]:
        """Record a `RowError` and go on, so that one run names every error."""
        try:
            yield
        except RowError as error:
            self.add_error(location, error)

    def counting(self, items: Iterable[Item], doing: str) -> Iterator[Item]:
        """Yield the items, and report progress as they go by."""
        for count, item in enumerate(items, 1):
            yield item
            if count % PROGRESS_EVERY == 0:
                self.progress(f"{doing}: {count:,}")

    def refuse_if_errors(self, *advice: str) -> None:
        if self.errors:
            lines = [line for _, line in sorted(self.errors, key=lambda error: error[0])]
            raise ImportRefused("\n".join([f"{counted(len(lines), 'problem')} to mend:", *lines, *advice]))

    def summary(self, noun: str, *, dry_run: bool) -> Iterator[str]:
        yield from self.notes
        for why, locations in self.left_out.items():
            named = list(dict.fromkeys(locations))
            where = ", ".join(named[:LOCATIONS_NAMED]) + (", …" if named[LOCATIONS_NAMED:] else "")
            yield f"Left out {len(locations):,}: {why} ({where})."
        done = ", ".join(f"{counted(count, noun)} {how}" for how, count in self.stored.items() if count)
        if done:
            yield f"Dry run, so nothing was stored. It would be: {done}." if dry_run else f"Stored: {done}."
        else:
            why = "everything was left out, as listed above" if self.left_out else f"the file holds no {noun}s"
            yield f"Nothing was stored: {why}."


def quoted(value: str) -> str:
    """Return the value in quotes: shortened, on one line, and with nothing that a terminal would act on."""
    shown = "".join(letter if letter.isprintable() else " " for letter in value[:QUOTED_CHARACTERS])
    return f'"{shown}…"' if value[QUOTED_CHARACTERS:] else f'"{shown}"'


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
