"""What is particular to LibreBooking's exports of resources, reservations and users."""

import html
import re
from collections.abc import Iterable

from bot.runtime.importing.columns import heading_key

# Any one of these sets of headings tells an export of LibreBooking from other tables, whose text is taken as it is.
HEADINGS = (
    {"schedule", "resourcetype"},
    {"sortorder", "resourcetype"},
    {"maximumconcurrentreservations"},
    {"resource", "begin", "referencenumber"},
    {"firstname", "username", "lastlogin"},
)
UNCLOSED = ',"Maximum Concurrent Reservations'  # the resources' last fixed heading, for which no row has a cell
FIRST_LINE = re.compile(r'"[^\r\n]*')
# It stores text escaped for HTML, and older releases put a backslash before an apostrophe.
ESCAPE = re.compile(r"&(?:amp|lt|gt|quot|apos|#0?39);|\\(?=')")
KINDS = {
    "parking": r"\b(?:car ?park|garage)",
    "desk": r"\b(?:workstation|seat|cubicle|bench)",
    "room": r"room|\b(?:conference|meeting|hall|lab|studio|office|auditorium|booth|space|theat|suite|lounge|venue)",
    "equipment": r"\b(?:vehicle|car|van|bus|truck|bike|bicycle|projector|laptop|computer|camera|device|tool)s?\b",
}


def is_export(headings: Iterable[str]) -> bool:
    keys = set(map(heading_key, headings))
    return any(own <= keys for own in HEADINGS)


def with_header_mended(text: str) -> str:
    """Return the text with its header's quotes right. That of users has one out of place at each custom attribute."""
    if not (first := FIRST_LINE.match(text)):
        return text
    header = first[0].replace(f'{UNCLOSED},"', ',"')
    if header.rstrip().endswith(UNCLOSED):
        header += '"'
    if '"Groups"",' in header:
        header = header.replace('"",', '","')
    return text if header == first[0] else header + text[first.end() :]


def unescaped(values: dict[str, str]) -> dict[str, str]:
    """Return a row's values as they were typed. A reservation's user is escaped twice."""
    plain = {name: _unescaped(value) for name, value in values.items()}
    return plain | {"owner": _unescaped(plain["owner"])} if "owner" in plain else plain


def kind_of(own_type: str, *, has_seats: bool) -> str:
    """Return the kind that is nearest to a type which the office has named itself."""
    known = (kind for kind, words in KINDS.items() if re.search(words, own_type))
    return next(known, "room" if has_seats else "equipment")


def _unescaped(text: str) -> str:
    return ESCAPE.sub(lambda escape: html.unescape(escape[0].lstrip("\\")), text)
