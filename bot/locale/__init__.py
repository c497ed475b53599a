"""Messages that are stored without a language, and rendered in each reader's language and time zone."""

from bot.locale.parts import (
    Channel,
    Code,
    Day,
    Duration,
    Link,
    Listing,
    Markdown,
    Mention,
    Moment,
    Money,
    Part,
    Span,
    Text,
    plural,
    t,
)
from bot.locale.reader import Reader

__all__ = [
    "Channel",
    "Code",
    "Day",
    "Duration",
    "Link",
    "Listing",
    "Markdown",
    "Mention",
    "Moment",
    "Money",
    "Part",
    "Reader",
    "Span",
    "Text",
    "plural",
    "t",
]
