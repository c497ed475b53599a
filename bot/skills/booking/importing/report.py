"""What an import has to say: what is wrong, what it left out, and what it stored."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

PROGRESS_EVERY = 10_000
PLACES_NAMED = 5
QUOTED_CHARACTERS = 60

Item = TypeVar("Item")


class Refused(Exception):
    """The import stops, and nothing is stored."""


class Fault(Exception):
    """What is wrong with one row or event."""


@dataclass
class Report:
    progress: Callable[[str], None]
    notes: dict[str, None] = field(default_factory=dict)  # in order, and each once
    faults: dict[tuple[int, str], None] = field(default_factory=dict)
    stored: Counter[str] = field(default_factory=Counter)
    left_out: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def note(self, sentence: str) -> None:
        self.notes[sentence] = None

    def fault(self, place: "Place", cause: object) -> None:
        self.faults[place.number, f"{place}: {cause}"] = None

    def leave_out(self, place: "Place", why: str) -> None:
        self.left_out[why].append(place.name)

    @contextmanager
    def checking(self, place: "Place") -> Iterator[None]:
        """Keeps a fault and goes on, so that one run names them all."""
        try:
            yield
        except Fault as fault:
            self.fault(place, fault)

    def counting(self, items: Iterable[Item], doing: str) -> Iterator[Item]:
        for count, item in enumerate(items, 1):
            yield item
            if count % PROGRESS_EVERY == 0:
                self.progress(f"{doing}: {count:,}")

    def refuse_if_faulty(self, *advice: str) -> None:
        if self.faults:
            lines = [line for _, line in sorted(self.faults, key=lambda fault: fault[0])]
            raise Refused("\n".join([f"{counted(len(lines), 'problem')} to mend:", *lines, *advice]))

    def summary(self, noun: str, *, dry_run: bool) -> Iterator[str]:
        yield from self.notes
        for why, places in self.left_out.items():
            named = list(dict.fromkeys(places))
            where = ", ".join(named[:PLACES_NAMED]) + (", …" if named[PLACES_NAMED:] else "")
            yield f"Left out {len(places):,}: {why} ({where})."
        done = ", ".join(f"{counted(count, noun)} {how}" for how, count in self.stored.items() if count)
        if done:
            yield f"Dry run, so nothing was stored. It would be: {done}." if dry_run else f"Stored: {done}."
        else:
            why = "everything was left out, as listed above" if self.left_out else f"the file holds no {noun}s"
            yield f"Nothing was stored: {why}."


@dataclass(frozen=True, slots=True)
class Place:
    """A row or an event, as a person would find it in the file."""

    number: int
    name: str

    def __str__(self) -> str:
        return self.name


def quoted(value: str) -> str:
    """On one line, and with nothing in it that a terminal would act on."""
    shown = "".join(letter if letter.isprintable() else " " for letter in value[:QUOTED_CHARACTERS])
    return f'"{shown}…"' if value[QUOTED_CHARACTERS:] else f'"{shown}"'


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
