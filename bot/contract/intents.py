"""Intents: the kinds of request that a skill teaches Steward by example, and the guesses that come of them."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from bot.contract.context import Context
from bot.contract.notices import Call, Notice


@dataclass(frozen=True)
class Guess:
    """What a message probably asks for: a tool, and the arguments that were found so far."""

    tool: str
    arguments: Mapping[str, Any] = field(default_factory=dict)
    question: Notice | Call | None = None  # asks for what is missing, in place of the tool's call


Extractor = Callable[[Context, str], Guess | None]


@dataclass(frozen=True, eq=False)
class Intent:
    """A kind of request, known by examples of how people word it."""

    tool: str
    examples: Sequence[str]  # in which NAME stands for any of the skills' `names`
    extract: Extractor | None = None  # finds the arguments in a message, or declines it with None
    only_if: Callable[[str], bool] | None = None  # any other message is left to the next likeliest intent

    @classmethod
    def read(cls, file: Path, **extractors: Extractor) -> list[Self]:
        """Return the intents of a TOML file, in which each tool's name holds a text with one example on each line."""
        written = tomllib.loads(file.read_text("utf-8"))
        if unknown := extractors.keys() - written.keys():
            raise ValueError(f"{file} has no examples for {', '.join(sorted(unknown))}")
        return [cls(tool, [*filter(None, text.splitlines())], extractors.get(tool)) for tool, text in written.items()]
