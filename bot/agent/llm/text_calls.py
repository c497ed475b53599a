"""Understands the tool calls that a small model writes as text, and makes ordinary `tool_use` blocks of them."""

import ast
import json
import re
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.agent.llm.instructions import WRITE_ARGUMENTS
from bot.agent.llm.model import Block, of_type, text_block

SHORTEST_PREFIX = 4
NAME_KEYS = ("name", "tool", "tool_name", "function", "action")
ARGUMENT_KEYS = ("arguments", "args", "input", "parameters", "params", "action_input", "tool_input")
NAME = r"[A-Za-z][A-Za-z0-9_]{0,63}"
WRAPPING = re.compile(r"```\w*|</?(?:tool_calls?|tool_use|function_calls?|tool)>|\[TOOL_CALLS]")
MADE_UP_RESULT = re.compile(r"^\W*(observation|tool_response)\b", re.IGNORECASE | re.MULTILINE)
START = re.compile(
    rf"^[ \t*`]*(?:(?P<label>tool|action)\**: *[*`]*(?P<labelled>{NAME})[*`]*|(?P<called>{NAME})(?=\())|(?=\{{)",
    re.IGNORECASE | re.MULTILINE,
)
ARGUMENTS_LABEL = re.compile(rf"\s*(?:{'|'.join(ARGUMENT_KEYS).replace('_', '[_ ]')}): *", re.IGNORECASE)
PAIR = re.compile(r"\s*(?:- )?(\w+) *[:=] *(.+)")
LINE_END = re.compile(r"[ \t`.;]*$", re.MULTILINE)


@dataclass(frozen=True)
class Written:
    name: str
    end: int  # in the text
    named: dict[str, Any] = field(default_factory=dict)
    positional: Sequence[Any] = ()


def understand(content: Sequence[Block], tools: Sequence[Block]) -> list[Block]:
    """The reply with its written calls as blocks. All else is kept as it is, thinking above all."""
    if of_type(content, "tool_use"):
        return list(content)
    schemas = {tool["name"]: tool["input_schema"] for tool in tools}
    text = WRAPPING.sub("\n", "\n".join(block["text"] for block in of_type(content, "text")))
    found = list(_calls(MADE_UP_RESULT.split(text)[0], schemas))
    if not found:
        return list(content)
    lead = text[: found[0][0]].strip(" \n[")
    kept = [block for block in content if block["type"] != "text"] + ([text_block(lead)] if lead else [])
    return kept + [_block(call, schemas) for _, call in found]


def _calls(text: str, schemas: dict[str, Block]) -> Iterator[tuple[int, Written]]:
    position = 0
    while start := START.search(text, position):
        if name := start["labelled"]:
            call = _labelled(text, name, start.end(), schemas)
            is_meant = "_" in name or name in schemas or (start["label"].lower() == "tool" and name.islower())
        elif name := start["called"]:
            call = _parenthesized(text, name, start.end())
            is_meant = "_" in name or _resolved(name, schemas) in schemas
        else:
            call, is_meant = _from_json(text, start.end(), schemas), True
        if call and is_meant:
            yield start.start(), call
        position = call.end if call else start.end() + 1
        if position > len(text):
            return


def _from_json(text: str, at: int, schemas: dict[str, Block]) -> Written | None:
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
        return _with(name, end, (_json_at(given, 0)[0] or given) if isinstance(given, str) else given)
    if name_key != "tool" and not ("_" in name or name in schemas):
        return None  # a record, such as {"name": "Fuji"}
    return Written(name, end, {key: value for key, value in data.items() if key not in (name_key, "type")})


def _labelled(text: str, name: str, at: int, schemas: dict[str, Block]) -> Written | None:
    """After `tool: name` come parentheses, JSON, one labelled value, lines of `key: value`, or nothing."""
    if text.startswith("(", at):
        return _parenthesized(text, name, at)
    label = ARGUMENTS_LABEL.match(text, at)
    data, end = _json_at(text, label.end() if label else at)
    if isinstance(data, dict):
        return Written(name, end, data)
    if label:
        line = text[label.end() :].partition("\n")[0]
        if line.strip() and not re.match(r"\w+ *=", line):
            return _with(name, label.end() + len(line), _value(line))
        if call := _parenthesized(f"({line})", name, 0) if line.strip() else None:
            return Written(name, label.end() + len(line), call.named)
        at = label.end()
    known, named = schemas.get(_resolved(name, schemas), {}).get("properties", {}), {}
    while (pair := PAIR.match(text, at)) and pair[1] in known:
        named[pair[1]], at = _value(pair[2]), pair.end()
    return Written(name, at, named) if LINE_END.match(text, at) else None


def _parenthesized(text: str, name: str, at: int) -> Written | None:
    """The call must end its line, or it is a mention in prose. It is parsed, never run."""
    for closing in re.finditer(r"\)(?=[ \t`.;]*$)", text[at:], re.MULTILINE):
        try:
            node = ast.parse(f"f{text[at : at + closing.end()]}", mode="eval").body
            if isinstance(node, ast.Call):
                named = {keyword.arg or "": _literal(keyword.value) for keyword in node.keywords}
                positional = [_literal(argument) for argument in node.args]
                if len(positional) == 1 and not named:
                    return _with(name, at + closing.end(), positional[0])
                return Written(name, at + closing.end(), named, positional)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
    return None


def _literal(node: ast.expr) -> Any:
    """What is no plain value, such as `fuji` or `14 - 5`, is taken as text."""
    try:
        return json.loads(json.dumps(ast.literal_eval(node), allow_nan=False))
    except (ValueError, TypeError):
        return _value(ast.unparse(node))


def _with(name: str, end: int, given: Any) -> Written:
    if isinstance(given, dict):
        return Written(name, end, given)
    return Written(name, end, positional=[] if given in (None, "", "none", "None", "{}", []) else [given])


def _value(written: str) -> Any:
    data, end = _json_at(written := written.strip(), 0)
    return data if end == len(written) else written.strip("'`")


def _json_at(text: str, at: int) -> tuple[Any, int]:
    """The value that starts here, and where it ends. NaN stays text, since no database takes it."""
    try:
        return json.JSONDecoder(parse_constant=str).raw_decode(text, len(text) - len(text[at:].lstrip()))
    except (ValueError, RecursionError):
        return None, at


def _resolved(name: str, schemas: dict[str, Block]) -> str:
    """A name that fits no tool, or several, is left as it is, to be answered with the known ones."""
    fitting = [known for known in schemas if known.startswith(name.lower())]
    return fitting[0] if name not in schemas and len(fitting) == 1 and len(name) >= SHORTEST_PREFIX else name


def _block(call: Written, schemas: dict[str, Block]) -> Block:
    name = _resolved(call.name, schemas)
    parameters = [key for key in schemas.get(name, {}).get("properties", {}) if key not in WRITE_ARGUMENTS]
    arguments = dict(zip([*parameters, "reason"], call.positional, strict=False)) | call.named
    return {"type": "tool_use", "id": f"toolu_{uuid.uuid4().hex}", "name": name, "input": arguments}
