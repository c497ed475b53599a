"""The interface to a language model. Messages and blocks have the shape of Anthropic's Messages API."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

Block = dict[str, Any]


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


class ModelDown(Exception):
    """The model did not reply, but a later try may succeed."""

    def __init__(self, cause: str, retry_after_seconds: int = 0) -> None:
        super().__init__(cause)
        self.retry_after_seconds = retry_after_seconds


class ModelRefused(Exception):
    """The service rejected the request, and would reject it again."""

    def __init__(self, status: int) -> None:
        super().__init__(f"HTTP {status}")
        self.status = status


class Model(Protocol):
    def reply(self, system: str, tools: Sequence[Block], messages: Sequence[Block]) -> Reply:
        """Return the model's next message. Raise `ModelDown` or `ModelRefused` if there is none."""


def text_block(text: str) -> Block:
    return {"type": "text", "text": text}


def of_type(blocks: Sequence[Block], kind: str) -> list[Block]:
    return [block for block in blocks if block["type"] == kind]
