"""Checks a request by the rules under which Anthropic's Messages API answers 400."""

import hashlib
import json
import re
from collections.abc import Iterator

from bot.playground.surfaces import Json, nodes


def objection(body: Json) -> str | None:
    """Return why the real API would refuse this request, or None."""
    for key in ("model", "max_tokens", "messages"):
        if not body.get(key):
            return f"{key}: Field required"
    return next(_of_settings(body), None) or next(_of_messages(body), None)


def signature(body: Json, position: int) -> str:
    """Return a thinking block's signature: a hash of the system prompt, tools and messages before `position`."""
    system, tools = _blocks(body.get("system", [])), _blocks(body.get("tools", []))
    earlier = [(message["role"], _blocks(message["content"])) for message in body["messages"][:position]]
    return hashlib.sha256(json.dumps([system, tools, earlier], sort_keys=True).encode()).hexdigest()


def _blocks(content: str | list[Json]) -> list[Json]:
    if isinstance(content, str):
        return [{"type": "text", "text": content}]
    return [{key: value for key, value in block.items() if key != "cache_control"} for block in content]


def _of_settings(body: Json) -> Iterator[str]:
    yield from (f"{key} is not supported" for key in ("temperature", "top_p", "top_k") if key in body)
    if body.get("tool_choice", {}).get("type") in ("any", "tool"):
        yield "tool_choice: a forced tool is not supported"
    tools = body.get("tools", [])
    if len({tool["name"] for tool in tools}) < len(tools):
        yield "tools: Tool names must be unique"
    for tool in tools:
        if not re.fullmatch(r"[a-zA-Z0-9_-]{1,128}", tool["name"]):
            yield f"tools: {tool['name']!r} is not a valid name"
        if tool.get("input_schema", {}).get("type") != "object":
            yield f"tools: the input_schema of {tool['name']} must be an object"
    names = {tool["name"] for tool in tools}
    for node in nodes([message["content"] for message in body["messages"] if message["role"] == "user"]):
        if node.get("type") == "tool_reference" and node["tool_name"] not in names:
            yield f"Tool reference {node['tool_name']!r} not found in available tools"


def _of_messages(body: Json) -> Iterator[str]:
    messages = body["messages"]
    if messages[0]["role"] != "user":
        yield "messages: the first message must use the user role"
    asked: list[str] = []
    for position, message in enumerate(messages):
        blocks = _blocks(message["content"])
        if not blocks or any(block["type"] == "text" and not block["text"].strip() for block in blocks):
            yield f"messages.{position}: content must be non-empty"
        answered = [block["tool_use_id"] for block in blocks if block["type"] == "tool_result"]
        if sorted(answered) != sorted(asked):
            yield f"messages.{position}: tool_use ids {asked} need one tool_result each right after, found {answered}"
        if any(block["type"] != "tool_result" for block in blocks[: len(answered)]):
            yield f"messages.{position}: tool_result blocks must come first"
        if any(block["type"] == "thinking" and block.get("signature") != signature(body, position) for block in blocks):
            yield f"messages.{position}: a thinking block is bound to a different conversation"
        asked = [block["id"] for block in blocks if block["type"] == "tool_use"]
    if asked:
        yield f"messages: tool_use ids {asked} were found without tool_result blocks"
