"""Asks a write tool for its proposal, and looks for sensitive words in what led to it."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.contract.arguments import parse
from bot.contract.context import Context
from bot.contract.notices import Fact
from bot.contract.tools import Proposal, WriteTool
from bot.locale import Code, Listing, t
from bot.policy.signals import Signal, SignalKind, sensitive_word
from bot.workflow.context import TransactionContext
from models.db.nul import without_nul


def propose(context: Context, tool: WriteTool[Any], given: Mapping[str, Any], model_reason: str) -> Proposal[Any]:
    """Check the given arguments, and return the tool's proposal with the model's reason added."""
    proposal = tool.propose(context, parse(tool.arguments, given, context.actor.zone))
    for part in ("question", "recommendation"):
        if not str(getattr(proposal, part)).strip():
            raise ValueError(f"{tool.name} made a proposal with no {part}")
    reason = "" if tool.secrets(given) else model_reason  # it may repeat them
    if any(fact.value in (reason, Code(reason)) for fact in proposal.facts):  # the tool's own argument, shown already
        reason = ""
    return proposal.model_copy(update={"model_reason": without_nul(reason)})


def facts(proposal: Proposal[Any]) -> list[Fact]:
    """Return the proposal's facts, after any message that led to it."""
    forwarded = [Fact(t("Forwarded message"), proposal.forwarded, wide=True)] if proposal.forwarded else []
    return [*forwarded, *proposal.facts]


def grounds(proposal: Proposal[Any]) -> list[Fact]:
    """Return the reasons and the evidence that the proposal gives, for a card or a ticket."""
    given = [
        (t("Why"), proposal.reason),
        (t("Why, in the assistant's words"), proposal.model_reason),
        (t("Evidence"), Listing(list(proposal.evidence)) if proposal.evidence else None),
    ]
    return [Fact(label, value, wide=True) for label, value in given if value]


def word_signals(context: TransactionContext, scenario: str, texts: Sequence[str]) -> list[Signal]:
    """Return a signal if the texts have one of the scenario's sensitive words, other than inside a proper name."""
    text, registry = "\n".join(texts), context.tx.registry
    words = registry.rules(scenario).words
    if not sensitive_word(text, words):  # the usual case, which needs no names
        return []
    names = [name for skill in registry.skills.values() if skill.names for name in skill.names(context)]
    return [Signal(SignalKind.WORDS, word)] if (word := sensitive_word(text, words, names)) else []
