"""What a language must say about itself for its messages to be read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

NAMED = "\ue000"  # stands in a message where a resource's name stood


class Aim(Enum):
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
class Wording:
    """Each is a pattern, matched in any letter case."""

    opening: str  # courtesies, which are dropped
    closing: str
    # Each must match all that is left. The groups `when` and `when2` must then hold a time and nothing else.
    # The group `target` holds the time or length that a booking is changed to, and `destination` its new resource.
    sentences: Sequence[tuple[Aim, str]]
    kinds: Mapping[str, str]  # what the group `kind` may hold, for each kind of resource
    quoted_title: str  # with the group `title`
    headcount: str  # with the group `count`
    take_title: Callable[[str], tuple[str | None, str]] = lambda text: (None, text)  # an unquoted one, and the rest
