"""Reads a day or a time from a phrase in English or Chinese.

A reading decides a real booking, so it uses up the whole phrase or is not given at all. Each language cuts the phrase
into facts (`english`, `chinese`), and `resolve` places those facts on the calendar.
"""

import unicodedata
from datetime import datetime

from bot.locale.times import chinese, english
from bot.locale.times.grammar import Unclear
from bot.locale.times.resolve import When, resolve

__all__ = ["When", "read_when"]

LONGEST_PHRASE = 120


def read_when(text: str, now: datetime) -> When | None:
    """Return the one reading of all of `text` that lies ahead of the aware `now`, or None where there is any doubt."""
    if now.tzinfo is None:
        raise ValueError("now needs a time zone")
    if len(text) > LONGEST_PHRASE:
        return None
    text = unicodedata.normalize("NFKC", text).lower().translate(str.maketrans("–—−~〜’,、", "-----'  "))
    text = " ".join(text.split()).rstrip(".。!? ")
    try:
        return resolve(english.read(text) if text.isascii() else chinese.read(text), now)
    except Unclear:
        return None
