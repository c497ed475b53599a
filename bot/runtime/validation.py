"""The ways in which a skill can break the contract, found before it serves anyone."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from bot.config.schema import Config
from bot.config.terms import Effect, Settings
from bot.contract.arguments import Arguments
from bot.contract.skill import Skill
from bot.contract.tools import ReadTool, WriteTool
from bot.policy.scenarios import HIGHEST_LEVEL
from bot.runtime.registry import LOOKUP

TOOL_NAME = re.compile(r"[a-zA-Z0-9_-]{1,64}")  # what the Messages API takes
RESERVED = {("scenario", LOOKUP.name), *(("config key", key) for key in Config.model_fields)}


def validate_skill(skill: Skill, others: Sequence[Skill]) -> list[str]:
    if found := [breach for tool in skill.tools for breach in _of_tool(tool)]:
        return found
    if skill.settings and not (isinstance(skill.settings, type) and issubclass(skill.settings, Settings)):
        return ["its `settings` must be a subclass of Settings"]
    in_use = RESERVED.union(*map(_names, others))
    for kind, name in _names(skill):
        if (kind, name) in in_use:
            found.append(f"the {kind} name `{name}` is in use; choose another")
        in_use.add((kind, name))
    for scenario in skill.scenarios:
        if scenario.level > HIGHEST_LEVEL[scenario.effect]:
            found.append(f"scenario `{scenario.name}` is {scenario.effect}, which never reaches {scenario.level.name}")
    return found


def _names(skill: Skill) -> Iterator[tuple[str, str]]:
    yield "skill", skill.name
    yield from (("tool", tool.name) for tool in skill.tools)
    yield from (("scenario", scenario.name) for scenario in skill.all_scenarios)
    yield from (("command", command.name) for command in skill.commands)
    yield from (("config key", key) for key in (skill.settings.model_fields if skill.settings else ()))


def _of_tool(tool: object) -> Iterator[str]:
    if not isinstance(tool, ReadTool | WriteTool):
        yield f"`{getattr(tool, '__name__', tool)}` must be an instance of a ReadTool or WriteTool; add the brackets"
        return
    name = getattr(tool, "name", None)
    if not (isinstance(name, str) and TOOL_NAME.fullmatch(name)):
        yield f"`{type(tool).__name__}` needs a `name` of up to 64 letters, digits, _ and -"
        return
    yield from (f"tool `{name}` {lack}" for lack in _lacks(tool))


def _lacks(tool: ReadTool[Any] | WriteTool[Any]) -> Iterator[str]:
    arguments = getattr(tool, "arguments", None)
    if not (isinstance(arguments, type) and issubclass(arguments, Arguments)):
        yield "needs `arguments`, a subclass of Arguments"
    if not (type(tool).__doc__ or tool.hidden):
        yield "needs a docstring, which tells the model what it is for"
    if isinstance(tool, ReadTool):
        steps = ["read"]
    else:
        effect = getattr(tool, "effect", None)
        if not isinstance(effect, Effect) or effect is Effect.READ:
            yield "needs an `effect`: Effect.REVERSIBLE, Effect.REVOCABLE or Effect.IRREVERSIBLE"
        elif effect is not Effect.IRREVERSIBLE and type(tool).undo is WriteTool.undo:
            yield f"is {effect} but has no `undo`; write one, or make it irreversible"
        if not getattr(tool, "scenario", None):
            yield "needs a `scenario`: the name by which admins set its level"
        steps = ["propose", "commit"]
    base = ReadTool if isinstance(tool, ReadTool) else WriteTool
    yield from (f"has no `{step}`" for step in steps if getattr(type(tool), step) is getattr(base, step))
