"""Collects the evidence in a conversation: everything in it that the model did not write itself."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.agent.llm import tool_search
from bot.agent.llm.model import of_type
from bot.agent.transcript import TranscriptMessage
from bot.contract.tools import ReadTool, Tool, WriteTool
from bot.runtime.registry import SkillRegistry

SENT_BACK = "Your answer was not posted."


@dataclass(frozen=True)
class ToolResult:
    """One call of a tool, and what it returned."""

    tool: Tool[Any] | None
    arguments: object
    data: object
    failed: bool = False
    is_current: bool = True  # it belongs to the request that is being answered
    name: str = ""  # as the model wrote it

    @property
    def is_lookup(self) -> bool:
        return isinstance(self.tool, ReadTool) and not self.failed

    @property
    def is_write(self) -> bool:
        return isinstance(self.tool, WriteTool)


@dataclass(frozen=True)
class Evidence:
    words: Sequence[str] = ()  # the person's messages and Steward's notes, which include the time
    results: Sequence[ToolResult] = ()
    question: str = ""  # the message that is being answered
    current_words: Sequence[str] = ()  # that, and what came with it, such as a thread
    has_picture: bool = False  # among what came with it

    @classmethod
    def of(cls, messages: Sequence[TranscriptMessage], registry: SkillRegistry, question: str = "") -> "Evidence":
        calls = {call["id"]: call for message in messages for call in of_type(message.content, "tool_use")}
        results = []
        for message in messages:
            for block in of_type(message.content, "tool_result"):
                call, is_current = calls[block["tool_use_id"]], message.item_id == messages[-1].item_id
                name, data, failed = call.get("name", ""), _data(block["content"]), block.get("is_error", False)
                if name == tool_search.NAME and name not in registry.tools:
                    continue  # which tools there are says nothing about the office
                results.append(ToolResult(registry.tools.get(name), call.get("input"), data, failed, is_current, name))
        told = [message for message in messages if message.role == "user" and not is_send_back(message)]
        spoken = [message for message in told if not of_type(message.content, "tool_result")]
        words = [block["text"] for message in spoken for block in of_type(message.content, "text")]
        current = [block for message in spoken if message.item_id == messages[-1].item_id for block in message.content]
        said = [block["text"] for block in of_type(current, "text") if not is_stewards(block["text"])]
        return cls(words, results, question, said, any(block["type"] != "text" for block in current))


def is_stewards(words: str) -> bool:
    return words.startswith("<steward>")


def is_send_back(message: TranscriptMessage) -> bool:
    """Return whether the message sent an answer back. It repeats the doubted details, so it is not a source."""
    return message.role == "user" and message.content[0].get("text", "").startswith(f"<steward>\n{SENT_BACK}")


def _data(content: str) -> object:
    try:
        return json.loads(content)
    except (ValueError, TypeError):
        return content
