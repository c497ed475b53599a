"""Reads a day or a time from a phrase in English or Chinese.

The result decides a real booking, so a phrase is understood completely or not at all. A language's grammar (`english`,
`chinese`) cuts the phrase into `TimeParts`, and `resolve` places those on the calendar.
"""

import unicodedata
from datetime import datetime

from bot.locale.times import chinese, english
from bot.locale.times.grammar import Unclear
from bot.locale.times.resolve import When, resolve

__all__ = ["When", "read_when"]

MAX_CHARACTERS = 120


def read_when(text: str, now: datetime) -> When | None:
    """Return the one meaning of all of `text` that lies after the aware `now`, or None if there is any doubt."""
    if now.tzinfo is None:
        raise ValueError("now needs a time zone")
    if len(text) > MAX_CHARACTERS:
        return None
    text = unicodedata.normalize("NFKC", text).lower().translate(str.maketrans("–—−~〜’,、", "-----'  "))
    text = " ".join(text.split()).rstrip(".。!? ")
    try:
        return resolve(english.read(text) if text.isascii() else chinese.read(text), now)
    except Unclear:
        return None
