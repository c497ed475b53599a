"""The parts that a message is made of, such as a sentence, a time or an amount.

Parts are stored as JSON and told apart by their field names, so those must never change or clash.
"""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import TypeAlias


@dataclass(frozen=True)
class Text:
    """One of Steward's own sentences. The English template is the translation's key, and is what is stored."""

    template: str
    values: "dict[str, Part]" = field(default_factory=dict)


@dataclass(frozen=True)
class Listing:
    """A list of parts, read as "a, b and c"."""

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
    """A period of time. `zone` is that of the place, shown beside the reader's time if the two differ."""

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
    """Text in Markdown, such as the model's, whose emphasis and lists are kept."""

    markdown: str


@dataclass(frozen=True)
class Code:
    """Fixed-width text, for a table or a timeline."""

    code: str


# A plain string is someone else's text. It is never translated, and never taken as markup.
Part: TypeAlias = (
    str | int | Text | Listing | Link | Mention | Channel | Money | Moment | Span | Day | Duration | Markdown | Code
)


def t(template: str, /, **values: Part) -> Text:
    """Return a sentence to be translated. The template must be a literal, so that it can be extracted."""
    return Text(template, values)


def plural(one: str, many: str, count: int, /, **values: Part) -> Text:
    """Return the sentence `one` or `many` as `t` would, choosing by `count`, which also fills `{count}`."""
    return Text(one if count == 1 else many, {"count": count, **values})
