"""The shape of a language's patterns, and the text helpers that apply them."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.sdk.text import bare, normalized

LONGEST_MESSAGE = 250
NAMED = "\ue000"  # replaces a resource's name in a message


class Intent(Enum):
    BOOK = auto()
    FREE = auto()  # is it free, at the time named or else now?
    FREE_TIMES = auto()  # when is it free, on the day named or else today?
    LIST = auto()
    CANCEL = auto()
    MOVE = auto()
    EXTEND = auto()  # by a length
    EXTEND_UNTIL = auto()
    END = auto()


@dataclass(frozen=True)
class NeedsGrammar:
    """Patterns for a request that names no resource. FEATURE, SITE and THING stand for the office's own words."""

    features: str
    site: str
    headcounts: tuple[str, ...]  # a number that comes with the group `bare` might be an hour instead
    sentence: str


@dataclass(frozen=True)
class CorrectionGrammar:
    """Patterns for the pieces of a correction, such as "Etna at 4"."""

    resource: str
    headcount: str  # with the group `count`
    until: str  # with the group `end`
    time_range: str  # the templates that follow are read as times; this one takes a start and an end
    early_and_late: tuple[str, str]  # each takes a time, and puts it into that part of the day


@dataclass(frozen=True)
class Grammar:
    """One language's regular expressions, which are matched in any letter case."""

    # Each must match all that is left. The groups `when` and `when2` must then hold a time and nothing else.
    # The group `target` holds the time or length that a booking is changed to, and `destination` its new resource.
    sentences: Sequence[tuple[Intent, str]]
    kinds: Mapping[str, str]  # what the group `kind` may hold, for each kind of resource
    quoted_title: str  # with the group `title`
    headcount: str  # with the group `count`
    needs: NeedsGrammar
    corrections: CorrectionGrammar
    take_title: Callable[[str], tuple[str | None, str]] = lambda text: (None, text)  # an unquoted one, and the rest
    opening: str = ""  # what may come before a request, besides the usual courtesies

    def without_courtesies(self, text: str) -> str:
        return re.sub(f"^{self.opening}", "", bare(text))

    def kind_of(self, word: str) -> str | None:
        """Return the kind of resource that the word means, if it means one."""
        return next((kind for kind, pattern in self.kinds.items() if re.fullmatch(pattern, word, re.I)), None)


def take(pattern: str, text: str) -> tuple[re.Match[str] | None, str]:
    """Return the pattern's first match, and the text with a space in its place."""
    match = re.search(pattern, text, re.I)
    return match, normalize(f"{text[: match.start()]} {text[match.end() :]}") if match else text


def normalize(text: str) -> str:
    """Return the text normalized, with one kind of apostrophe too, since a resource's name may hold one."""
    return normalized(text).replace("’", "'")
