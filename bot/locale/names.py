"""Finds proper names in a message, even with a slip of one letter."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from itertools import pairwise

SHORTEST, CLOSE_ENOUGH = 4, 0.75  # so three letters of four


def find_names(text: str, names: Iterable[str]) -> list[tuple[int, int, str]]:
    """Return the start, the end and the name of each one that the text holds, in order. A longer name wins.

    Only if none is spelled rightly does one count that is misspelled, or split in two.
    """
    by_spelling = {name.lower(): name for name in names if not re.fullmatch(r"\d?\d?", name)}  # or else an hour
    held = sorted(filter(text.lower().__contains__, by_spelling), key=len, reverse=True)
    pattern = "|".join(f"({re.escape(name)})" for name in held) or "(?!)"
    matches = re.finditer(f"(?<![a-z0-9])(?:{pattern})(?![a-z0-9])", text, re.IGNORECASE)
    if found := [(*match.span(), by_spelling[held[(match.lastindex or 1) - 1]]) for match in matches]:
        return found
    single_words = [name for name in by_spelling if name.isalpha()]
    words = list(re.finditer("[A-Za-z]+", text))
    for first, second in pairwise(words):
        if (joined := text[first.start() : second.end()].lower().replace(" ", "")) in by_spelling:
            return [(first.start(), second.end(), by_spelling[joined])]
    for word in (word for word in words if len(word[0]) >= SHORTEST):
        typed = word[0].lower()
        near = [name for name in single_words if name[0] == typed[0] and abs(len(name) - len(typed)) <= 1]
        if close := get_close_matches(typed, near, 1, max(CLOSE_ENOUGH, 1 - 1.2 / len(typed))):
            return [(*word.span(), by_spelling[close[0]])]
    return []
