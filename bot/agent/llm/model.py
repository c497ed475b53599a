"""The interface to a language model. Messages and blocks have the shape of Anthropic's Messages API."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Protocol

from bot.config.schema import Config

Block = dict[str, Any]
NORMAL_STOPS = ("tool_use", "end_turn", "stop_sequence", "pause_turn")


@dataclass(frozen=True)
class Usage:
    input_tokens: int = 0
    output_tokens: int = 0
    cache_write_tokens: int = 0
    cache_read_tokens: int = 0


@dataclass(frozen=True)
class Reply:
    content: Sequence[Block]
    stop_reason: str
    usage: Usage = field(default_factory=Usage)


NO_USAGE = Usage()


class ModelFailure(Exception):
    """A try that gave no reply. `usage` is what it may have cost all the same."""

    def __init__(self, summary: str, usage: Usage) -> None:
        super().__init__(summary)
        self.usage = usage


class ModelDown(ModelFailure):
    """The model did not reply, but a later try may succeed."""

    def __init__(self, cause: str, retry_after_seconds: int = 0, usage: Usage = NO_USAGE) -> None:
        super().__init__(cause, usage)
        self.retry_after_seconds = retry_after_seconds


class Cause(StrEnum):
    """What a refusal is about."""

    CONVERSATION = "conversation"  # its messages are malformed or too long
    BILLING = "billing"  # the account has no credit, or has reached a usage or spend limit
    OTHER = "other"


class ModelRefused(ModelFailure):
    """The service rejected the request, and would reject it again. Its `explanation` may quote the request."""

    def __init__(self, status: int, cause: Cause = Cause.OTHER, explanation: str = "", usage: Usage = NO_USAGE) -> None:
        super().__init__(f"HTTP {status}" if cause is Cause.OTHER else f"HTTP {status}, {cause}", usage)
        self.status, self.cause, self.explanation = status, cause, explanation


class Model(Protocol):
    def reply(self, system: str, tools: Sequence[Block], messages: Sequence[Block], config: Config) -> Reply:
        """Return the model's next message. Raise `ModelDown` or `ModelRefused` if there is none."""


def text_block(text: str) -> Block:
    return {"type": "text", "text": text}


def of_type(blocks: Sequence[Block], kind: str) -> list[Block]:
    return [block for block in blocks if block["type"] == kind]
