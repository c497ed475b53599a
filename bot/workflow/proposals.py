"""TODO"""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.contract.arguments import parse
from bot.contract.context import Context
from bot.contract.tools import Proposal, WriteTool
from bot.policy.signals import Signal, SignalKind, sensitive_word
from bot.workflow.context import transaction_of


def propose(context: Context, tool: WriteTool[Any], given: Mapping[str, Any], model_reason: str) -> Proposal[Any]:
    proposal = tool.propose(context, parse(tool.arguments, given, context.actor.zone))
    for part in ("question", "recommendation", "impact"):
        if not str(getattr(proposal, part)).strip():
            raise ValueError(f"{tool.name} made a proposal with no {part}")
    reason = "" if tool.secrets(given) else model_reason  # it may repeat them
    return proposal.model_copy(update={"model_reason": reason.replace("\0", "")})


def word_signals(context: Context, scenario: str, texts: Sequence[str]) -> list[Signal]:
    text, words = "\n".join(texts), transaction_of(context).registry.rules(scenario).words
    if not sensitive_word(text, words):  # the usual case, which needs no names
        return []
    names = [
        name
        for skill in transaction_of(context).registry.skills.values()
        if skill.names
        for name in skill.names(context)
    ]
    return [Signal(SignalKind.WORDS, word)] if (word := sensitive_word(text, words, names)) else []
