"""Objective reasons to bring in a person. The model's confidence is not one."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class SignalKind(StrEnum):
    TOOL_FAILED = "tool_failed"
    STEPS = "steps"
    RETRIEVAL = "retrieval"
    WORDS = "words"
    AMOUNT = "amount"
    UNTRUSTED = "untrusted"


@dataclass(frozen=True)
class Signal:
    kind: SignalKind
    detail: str = ""  # the word, the count or the score


def sensitive_word(text: str, words: Iterable[str], names: Iterable[str] = ()) -> str | None:
    """The first of `words` in the text, outside any of `names`. An English word must stand whole, or in the plural."""
    text, words = _folded(text), list(words)
    for name in sorted(map(_folded, names), key=len, reverse=True):
        if any(_holds(name, word) for word in words):
            text = re.sub(_whole(name), " ", text)
    return next((word for word in words if _holds(text, word)), None)


def _holds(text: str, word: str) -> bool:
    return re.search(_whole(_folded(word), ending="s?"), text) is not None


def _whole(word: str, ending: str = "") -> str:
    # Not \b: Chinese has no spaces, and an English word may stand right beside it.
    before = "(?<![a-z0-9])" if word[0].isascii() else ""
    after = f"{ending}(?![a-z0-9])" if word[-1].isascii() else ""
    return before + re.escape(word) + after


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
