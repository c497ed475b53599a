"""The `find_tools` tool, with which the model loads the tools that an ordinary call leaves out.

Every request lists every tool, so neither the cache nor a thinking block is upset. The API keeps those that are marked
`defer_loading` from the model until a result refers to them.
"""

import json
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from textwrap import shorten

import snowballstemmer

from bot.agent.llm.model import Block, of_type
from bot.config.schema import Config
from bot.contract.refusals import Refusal
from bot.contract.tools import Answer

NAME = "find_tools"
MOST_FOUND = 5
MOST_CHARACTERS = 1200  # of this tool as JSON, however many others there are
LONGEST_LIST, LONGEST_PER_SKILL = 800, 240
WITHOUT_SEARCH = re.compile(r"claude-(3|[a-z]{1,20}-4-([01]\b|20))")


def is_on(config: Config) -> bool:
    """Return whether tools are loaded on demand. Unless the config says, that takes Anthropic's API and Claude 4.5."""
    if config.model_tool_search is not None:
        return config.model_tool_search
    return config.model_provider == "anthropic" and config.is_claude and not WITHOUT_SEARCH.search(config.model)


def defer(tools: Sequence[Block], by_skill: Mapping[str, Sequence[str]]) -> list[Block]:
    """Return the tools with the named ones marked, and with the tool that finds those."""
    if not (names := {name for of_skill in by_skill.values() for name in of_skill}):
        return list(tools)
    lists = [
        shorten(f"{skill}: {', '.join(of_skill)};", LONGEST_PER_SKILL, placeholder=" …;")
        for skill, of_skill in by_skill.items()
    ]
    search = {
        "name": NAME,
        "description": "Load more tools, which you can then call. Look here before saying that you cannot, "
        "and in the same reply as the look-up of an id. " + shorten(" ".join(lists), LONGEST_LIST, placeholder=" …"),
        "input_schema": {
            "type": "object",
            "properties": {"query": {"type": "string", "description": "Their names, or English keywords."}},
            "required": ["query"],
        },
    }
    return [*(tool | {"defer_loading": True} if tool["name"] in names else tool for tool in tools), search]


def find(query: object, deferred: Sequence[Block]) -> Answer | Refusal:
    """Return the tools that the query names, or else those that share its rarest words."""
    asked = set(re.findall(r"[\w-]+", str(query)))
    if named := [tool["name"] for tool in deferred if tool["name"] in asked]:
        return Answer(named[: 2 * MOST_FOUND])
    wanted = _stems(str(query))
    shared = {tool["name"]: wanted & _stems(f"{tool['name']} {tool['description']}") for tool in deferred}
    uses = Counter(stem for stems in shared.values() for stem in stems)

    def score(name: str) -> float:
        return sum((2 if stem in _stems(name) else 1) / uses[stem] for stem in shared[name])

    if found := sorted(filter(score, shared), key=score, reverse=True):
        return Answer(found[:MOST_FOUND])
    return Refusal("No tool matches. These can be loaded by name.", data={"tools": list(shared)})


def with_references(messages: Sequence[Block], deferred: Collection[str]) -> list[Block]:
    """Return the messages with the names that each search found as references, which the API expands.

    Only names are stored, since the API refuses a reference to a tool that has gone from the request since.
    """
    calls = [call for message in messages for call in of_type(message["content"], "tool_use")]
    searches = {call["id"] for call in calls if call.get("name") == NAME} if deferred else set()

    def referring(block: Block) -> Block:
        has_found = block.get("tool_use_id") in searches and not block.get("is_error")
        found = json.loads(block["content"]) if has_found else None
        names = [name for name in found if name in deferred] if isinstance(found, list) else []
        references = [{"type": "tool_reference", "tool_name": name} for name in names]
        return block | {"content": references} if references else block

    return [message | {"content": [referring(block) for block in message["content"]]} for message in messages]


def _stems(text: str) -> set[str]:
    return set(snowballstemmer.stemmer("english").stemWords(re.findall(r"[^\W_]+", text.lower())))
