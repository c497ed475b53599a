"""The parts of a message.

They are stored as JSON and told apart by their field names, so those must stay, and stay distinct.
"""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import TypeAlias


@dataclass(frozen=True)
class Text:
    """Steward's own words. The English is the catalogue's key, so a stored text outlives any catalogue."""

    template: str
    values: "dict[str, Part]" = field(default_factory=dict)


@dataclass(frozen=True)
class Listing:
    """Several parts in a row: "a, b and c"."""

    items: "list[Part]"
    with_and: bool = True


@dataclass(frozen=True)
class Link:
    url: str
    label: "Part"


@dataclass(frozen=True)
class Mention:
    user_id: str


@dataclass(frozen=True)
class Channel:
    channel_id: str


@dataclass(frozen=True)
class Money:
    amount: Decimal
    currency: str


@dataclass(frozen=True)
class Moment:
    at: datetime


@dataclass(frozen=True)
class Span:
    """A stretch of time. `zone` is the place's own, shown beside the reader's where the two differ."""

    start: datetime
    end: datetime
    zone: str | None = None
    with_day: bool = True


@dataclass(frozen=True)
class Day:
    day: date


@dataclass(frozen=True)
class Duration:
    length: timedelta


@dataclass(frozen=True)
class Markdown:
    """The model's text, whose emphasis and lists are kept."""

    markdown: str


@dataclass(frozen=True)
class Code:
    """Fixed-width text, for a table or a timeline."""

    code: str


# A bare string is someone else's text: never translated, never markup.
Part: TypeAlias = (
    str | int | Text | Listing | Link | Mention | Channel | Money | Moment | Span | Day | Duration | Markdown | Code
)


def t(template: str, /, **values: Part) -> Text:
    """A sentence to be translated. The template must be a literal, so that it can be extracted."""
    return Text(template, values)


def plural(one: str, many: str, count: int, /, **values: Part) -> Text:
    """Like `t`, choosing by `count`, which is also the placeholder `{count}`."""
    return Text(one if count == 1 else many, {"count": count, **values})
