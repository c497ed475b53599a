"""What a conversation holds that did not come from the model."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.agent.llm.model import of_type
from bot.contract.tools import ReadTool, Tool
from bot.runtime.registry import SkillRegistry
from models.conversations import Message


@dataclass(frozen=True)
class Result:
    tool: Tool[Any] | None
    arguments: object
    data: object
    failed: bool = False
    is_fresh: bool = True  # of the request in hand
    name: str = ""  # as the model wrote it

    @property
    def is_finding(self) -> bool:
        return isinstance(self.tool, ReadTool) and not self.failed


@dataclass(frozen=True)
class Evidence:
    words: Sequence[str] = ()  # the person's messages, and Steward's notes with the clock
    results: Sequence[Result] = ()

    @classmethod
    def of(cls, messages: Sequence[Message], registry: SkillRegistry) -> "Evidence":
        calls = {call["id"]: call for message in messages for call in of_type(message.content, "tool_use")}
        results = []
        for message in messages:
            for block in of_type(message.content, "tool_result"):
                call, is_fresh = calls[block["tool_use_id"]], message.item_id == messages[-1].item_id
                name, data, failed = call.get("name", ""), _data(block["content"]), block.get("is_error", False)
                results.append(Result(registry.tools.get(name), call.get("input"), data, failed, is_fresh, name))
        told = [message for message in messages if message.role == "user" and not is_send_back(message)]
        spoken = [message for message in told if not of_type(message.content, "tool_result")]
        return cls([block["text"] for message in spoken for block in of_type(message.content, "text")], results)


CHECK = "Your answer was not posted."


def is_send_back(message: Message) -> bool:
    """Whether it sent an answer back. It names the numbers in doubt, so it must not pass for their source."""
    return message.role == "user" and message.content[0].get("text", "").startswith(f"<steward>\n{CHECK}")


def _data(content: str) -> object:
    try:
        return json.loads(content)
    except ValueError:
        return content
