"""The system prompt and the tools as the model sees them. They are the same for everyone, and built once."""

import hashlib
import json
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import prompts
from bot.agent.llm.model import Block
from bot.config.schema import Config
from bot.contract.arguments import Arguments
from bot.contract.schemas import schema_of
from bot.contract.tools import Tool, WriteTool, description_of
from bot.runtime.registry import SkillRegistry

WRITE_ARGUMENTS = {
    "reason": {"type": "string", "description": "Why, in one sentence, for whoever decides."},
    "replaces": {"type": "string", "description": "The id of the waiting run that this call corrects, if any."},
    "ends_turn": {"type": "boolean", "description": "True if nothing is left to do or to tell after this call."},
}


@dataclass(frozen=True)
class Instructions:
    """What the model is given besides the transcript. The fingerprint changes whenever any of it does."""

    system: str
    tools: list[Block]
    fingerprint: str

    @property
    def tool_names(self) -> list[str]:
        return [tool["name"] for tool in self.tools]


def instructions_for(registry: SkillRegistry, config: Config) -> Instructions:
    return _build(registry, config.model, config.prompt, config.text_tool_calls)


@lru_cache(maxsize=4)
def _build(registry: SkillRegistry, model: str, variant: prompts.Variant, calls_as_text: bool) -> Instructions:
    system = prompts.system_prompt(variant)
    tools = [_describe(tool) for _, tool in sorted(registry.tools.items()) if not tool.hidden]
    if calls_as_text:  # a small model's chat template may drop the request's tools without a word
        system = "\n\n".join([system, prompts.load("text-calls"), "\n".join(map(_in_one_line, tools))])
    return Instructions(system, tools, digest(model, system, tools))


def digest(*values: object) -> str:
    """Return a short hash of JSON values."""
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:16]


def _in_one_line(tool: Block) -> str:
    schema = tool["input_schema"]
    names = [name if name in schema.get("required", ()) else f"{name}?" for name in schema["properties"]]
    return f"- {tool['name']} ({', '.join(names)}): {tool['description']}"


def added_arguments(tool: WriteTool[Any]) -> frozenset[str]:
    """Return the names in `WRITE_ARGUMENTS` that are not the tool's own, and so are not passed on to it."""
    return frozenset(WRITE_ARGUMENTS.keys() - schema_of(tool.arguments)["properties"].keys())


def _describe(tool: Tool[Any]) -> Block:
    schema = {key: value for key, value in schema_of(tool.arguments).items() if key != "title"}
    if tool.arguments is Arguments:
        del schema["description"]  # the base class's docstring is for people who write skills
    if isinstance(tool, WriteTool):
        if "reason" not in schema["properties"]:  # a tool's own may be optional
            schema["required"] = [*schema.get("required", ()), "reason"]
        schema["properties"] = WRITE_ARGUMENTS | schema["properties"]
    return {"name": tool.name, "description": description_of(tool) or tool.name, "input_schema": schema}
