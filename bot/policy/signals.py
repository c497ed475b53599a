"""Signals: the measurable reasons to bring in a person. The model's own confidence is never one."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from bot.locale.text import one_width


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

    @classmethod
    def from_json(cls, stored: Mapping[str, str]) -> Self:
        return cls(SignalKind(stored["kind"]), stored["detail"])


def sensitive_word(text: str, words: Iterable[str], names: Iterable[str] = ()) -> str | None:
    """Return the first of `words` that the text has outside `names`. An English word must be whole, or a plural."""
    text, words = _normalize(text), list(words)
    for name in sorted((name for name in map(_normalize, names) if name in text), key=len, reverse=True):
        if any(_contains(name, word) for word in words):
            text = re.sub(_whole_word(name), " ", text)
    return next((word for word in words if _contains(text, word)), None)


def _contains(text: str, word: str) -> bool:
    return re.search(_whole_word(_normalize(word), ending="s?"), text) is not None


def _whole_word(word: str, ending: str = "") -> str:
    # Not \b: Chinese has no spaces, and an English word may stand right beside it.
    before = "(?<![a-z0-9])" if word[0].isascii() else ""
    after = f"{ending}(?![a-z0-9])" if word[-1].isascii() else ""
    return before + re.escape(word) + after


def _normalize(text: str) -> str:
    return " ".join(one_width(text).casefold().split())
