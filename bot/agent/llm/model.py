"""What the loop needs of a model. Messages and blocks have the shape of Anthropic's Messages API."""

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
    """No reply for now. A later try may get one."""

    def __init__(self, cause: str, retry_after_seconds: int = 0) -> None:
        super().__init__(cause)
        self.retry_after_seconds = retry_after_seconds


class ModelRefused(Exception):
    """The service turned the request down, and would do so again."""

    def __init__(self, status: int) -> None:
        super().__init__(f"HTTP {status}")
        self.status = status


class Model(Protocol):
    def reply(self, system: str, tools: Sequence[Block], messages: Sequence[Block]) -> Reply:
        """Raises `ModelDown` or `ModelRefused`."""


def text_block(text: str) -> Block:
    return {"type": "text", "text": text}


def of_type(blocks: Sequence[Block], kind: str) -> list[Block]:
    return [block for block in blocks if block["type"] == kind]
