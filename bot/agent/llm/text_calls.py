"""Converts the tool calls that a small model writes as text into ordinary `tool_use` blocks, and back."""

import ast
import json
import re
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from bot.agent.llm.instructions import WRITE_ARGUMENTS
from bot.agent.llm.model import Block, of_type, text_block

MIN_PREFIX = 4
MOST_CLOSINGS = 10  # lines that end in ")" and are tried as a call's last, since each try parses it anew
NAME_KEYS = ("name", "tool", "tool_name", "function", "action")
ARGUMENT_KEYS = ("arguments", "args", "input", "parameters", "params", "action_input", "tool_input")
NAME = r"[A-Za-z][A-Za-z0-9_]{0,63}"
WRAPPING = re.compile(r"```\w*|</?(?:tool_calls?|tool_use|function_calls?|tool)>|\[TOOL_CALLS]")
MADE_UP_RESULT = re.compile(r"^[^\w\n]*(observation|tool_response)\b", re.IGNORECASE | re.MULTILINE)
START = re.compile(
    rf"^[ \t*`]*(?:(?P<label>tool|action)\**: *[*`]*(?P<labelled>{NAME})[*`]*|(?P<called>{NAME})(?=\())|(?=\{{)",
    re.IGNORECASE | re.MULTILINE,
)
ARGUMENTS_LABEL = re.compile(rf"\s*(?:{'|'.join(ARGUMENT_KEYS).replace('_', '[_ ]')}): *", re.IGNORECASE)
PAIR = re.compile(r"\s*(?:- )?(\w+) *[:=] *(.+)")
CLOSING = re.compile(r"\)(?=[ \t`.;]*$)", re.MULTILINE)
LINE_END = re.compile(r"[ \t`.;]*$", re.MULTILINE)


@dataclass(frozen=True)
class TextCall:
    name: str
    end: int  # its position in the text
    named: dict[str, Any] = field(default_factory=dict)
    positional: Sequence[Any] = ()


def understand(content: Sequence[Block], tools: Sequence[Block]) -> list[Block]:
    """Return the reply with any calls in its text as blocks. Other blocks, such as thinking, are kept unchanged."""
    if of_type(content, "tool_use"):
        return list(content)
    schemas = {tool["name"]: tool["input_schema"] for tool in tools}
    text = WRAPPING.sub("\n", "\n".join(block["text"] for block in of_type(content, "text")))
    found = list(_find_calls(MADE_UP_RESULT.split(text)[0], schemas))
    if not found:
        return list(content)
    lead = text[: found[0][0]].strip(" \n[")
    kept = [block for block in content if block["type"] != "text"] + ([text_block(lead)] if lead else [])
    return kept + [_tool_use_block(call, schemas) for _, call in found]


def written_out(messages: Sequence[Block]) -> list[Block]:
    """Return the messages with their calls and results as text. A chat template with no tools drops such blocks."""
    return [message | {"content": list(map(_as_text, message["content"]))} for message in messages]


def _as_text(block: Block) -> Block:
    if block["type"] == "tool_use":
        return text_block(json.dumps({"name": block["name"], "arguments": block["input"]}, ensure_ascii=False))
    if block["type"] == "tool_result":  # it stands among the person's words, so it must not be able to close its tag
        return text_block(f"<tool_response>\n{block['content'].replace('<', '‹')}\n</tool_response>")
    return block


def _find_calls(text: str, schemas: dict[str, Block]) -> Iterator[tuple[int, TextCall]]:
    """Yield each call in the text, with the position at which it starts."""
    position = 0
    while start := START.search(text, position):
        if name := start["labelled"]:
            call = _from_label(text, name, start.end(), schemas)
            is_call = "_" in name or name in schemas or (start["label"].lower() == "tool" and name.islower())
        elif name := start["called"]:
            call = _from_parentheses(text, name, start.end())
            is_call = "_" in name or _resolve_name(name, schemas) in schemas
        else:
            call, is_call = _from_json(text, start.end(), schemas), True
        if call and is_call:
            yield start.start(), call
        position = call.end if call else start.end() + 1
        if position > len(text):
            return


def _from_json(text: str, at: int, schemas: dict[str, Block]) -> TextCall | None:
    data, end = _json_at(text, at)
    if isinstance(data, dict) and isinstance(data.get("function"), dict):
        data = data["function"]
    if not isinstance(data, dict):
        return None
    name_key = next((key for key in NAME_KEYS if isinstance(data.get(key), str)), None)
    if name_key is None or not re.fullmatch(NAME, name := data[name_key]):
        return None
    if key := next((key for key in ARGUMENT_KEYS if key in data), None):
        given = data[key]
        return _call_with(name, end, (_json_at(given, 0)[0] or given) if isinstance(given, str) else given)
    if name_key != "tool" and not ("_" in name or name in schemas):
        return None  # a record, such as {"name": "Fuji"}
    return TextCall(name, end, {key: value for key, value in data.items() if key not in (name_key, "type")})


def _from_label(text: str, name: str, at: int, schemas: dict[str, Block]) -> TextCall | None:
    """Read what follows `tool: name`: parentheses, JSON, one labelled value, lines of `key: value`, or nothing."""
    if text.startswith("(", at):
        return _from_parentheses(text, name, at)
    label = ARGUMENTS_LABEL.match(text, at)
    data, end = _json_at(text, label.end() if label else at)
    if isinstance(data, dict):
        return TextCall(name, end, data)
    if label:
        line = text[label.end() :].partition("\n")[0]
        if line.strip() and not re.match(r"\w+ *=", line):
            return _call_with(name, label.end() + len(line), _value(line))
        if call := _from_parentheses(f"({line})", name, 0) if line.strip() else None:
            return TextCall(name, label.end() + len(line), call.named)
        at = label.end()
    known, named = schemas.get(_resolve_name(name, schemas), {}).get("properties", {}), {}
    while (pair := PAIR.match(text, at)) and pair[1] in known:
        named[pair[1]], at = _value(pair[2]), pair.end()
    return TextCall(name, at, named) if LINE_END.match(text, at) else None


def _from_parentheses(text: str, name: str, at: int) -> TextCall | None:
    """Parse, and never run, a call like Python's. It must end its line, or it is only a mention in prose."""
    for closing in islice(CLOSING.finditer(text, at), MOST_CLOSINGS):
        try:
            node = ast.parse(f"f{text[at : closing.end()]}", mode="eval").body
            if isinstance(node, ast.Call):
                named = {keyword.arg or "": _literal(keyword.value) for keyword in node.keywords}
                positional = [_literal(argument) for argument in node.args]
                if len(positional) == 1 and not named:
                    return _call_with(name, closing.end(), positional[0])
                return TextCall(name, closing.end(), named, positional)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
    return None


def _literal(node: ast.expr) -> Any:
    """Return an argument's value. One that is not a literal, such as `fuji` or `14 - 5`, is taken as text."""
    try:
        return json.loads(json.dumps(ast.literal_eval(node), allow_nan=False))
    except (ValueError, TypeError):
        return _value(ast.unparse(node))


def _call_with(name: str, end: int, given: Any) -> TextCall:
    if isinstance(given, dict):
        return TextCall(name, end, given)
    return TextCall(name, end, positional=[] if given in (None, "", "none", "None", "{}", []) else [given])


def _value(written: str) -> Any:
    data, end = _json_at(written := written.strip(), 0)
    return data if end == len(written) else written.strip("'`")


def _json_at(text: str, at: int) -> tuple[Any, int]:
    """Return the JSON value that starts at `at`, and its end. NaN stays text, since no database can store it."""
    try:
        return json.JSONDecoder(parse_constant=str).raw_decode(text, len(text) - len(text[at:].lstrip()))
    except (ValueError, RecursionError):
        return None, at


def _resolve_name(name: str, schemas: dict[str, Block]) -> str:
    """Return the one tool name that starts with `name`, or else `name` unchanged, for the loop to refuse."""
    fitting = [known for known in schemas if known.startswith(name.lower())]
    return fitting[0] if name not in schemas and len(fitting) == 1 and len(name) >= MIN_PREFIX else name


def _tool_use_block(call: TextCall, schemas: dict[str, Block]) -> Block:
    name = _resolve_name(call.name, schemas)
    parameters = [key for key in schemas.get(name, {}).get("properties", {}) if key not in WRITE_ARGUMENTS]
    arguments = dict(zip([*parameters, "reason"], call.positional, strict=False)) | call.named
    return {"type": "tool_use", "id": f"toolu_{uuid.uuid4().hex}", "name": name, "input": arguments}
