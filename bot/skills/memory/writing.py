"""The tools that remember and forget.

A card has the memory as a fact, and not in its recommendation, which the model is told when the run ends. Otherwise
the note of a forgetting would repeat what was forgotten.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import Field

from bot.sdk import (
    Arguments,
    Button,
    Context,
    Effect,
    Fact,
    FormField,
    Level,
    OnTimeout,
    Proposal,
    Receipt,
    Refusal,
    RunCommand,
    Scenario,
    WriteTool,
    t,
)
from bot.skills.memory import store
from models.memories import Memory

# Never L5, where someone else's text would no longer hold the write for the person's own yes.
REMEMBERING = Scenario("memory", Effect.REVERSIBLE, Level.L4, highest=Level.L4)
FORGETTING = Scenario("memory-delete", Effect.IRREVERSIBLE, on_timeout=OnTimeout.EXPIRE)
MOST_MEMORIES = 20  # all of them go with each request to the model


class NewMemory(Arguments):
    text: str = Field(min_length=1, max_length=300)


class OneMemory(Arguments):
    memory_id: str


class Remember(WriteTool[NewMemory]):
    """Keep one lasting fact or preference for later conversations, only when the person asks you to remember it."""

    name = "remember"
    arguments = NewMemory
    scenario = REMEMBERING.name
    effect = Effect.REVERSIBLE
    private = True
    approve_label = t("Remember")

    def propose(self, context: Context, arguments: NewMemory) -> Proposal[NewMemory]:
        _check(context, arguments.text)
        return Proposal(
            arguments=arguments,
            question=t("Remember this?"),
            recommendation=t("Remember this"),
            facts=[_shown(arguments.text)],
            needs_answer=True,
        )

    def commit(self, context: Context, proposal: Proposal[NewMemory]) -> Receipt:
        _check(context, proposal.arguments.text)
        context.session.add(memory := Memory(user_id=context.actor.id, text=proposal.arguments.text, at=context.now))
        return Receipt(text=t("I'll remember: {text}", text=memory.text), data={"memory_id": memory.id})

    def undo(self, context: Context, receipt: Receipt) -> None:
        store.forget(context, [store.find(context, receipt.data["memory_id"])])

    def fields(self, context: Context, values: Mapping[str, Any]) -> Sequence[FormField]:
        return [FormField("text", t("Memory"), "text", values.get("text"))]


class Forget(WriteTool[OneMemory]):
    """Delete one of the person's memories for good."""

    name = "forget"
    arguments = OneMemory
    on_demand = True
    scenario = FORGETTING.name
    effect = Effect.IRREVERSIBLE
    private = True
    editable = False
    approve_label = t("Forget")

    def propose(self, context: Context, arguments: OneMemory) -> Proposal[OneMemory]:
        facts = [_shown(store.find(context, arguments.memory_id).text)]
        return Proposal(arguments=arguments, question=t("Forget this?"), recommendation=t("Forget this"), facts=facts)

    def commit(self, context: Context, proposal: Proposal[OneMemory]) -> Receipt:
        store.forget(context, [store.find(context, proposal.arguments.memory_id)])
        return Receipt(text=t("Forgotten."))


def _shown(text: str) -> Fact:
    return Fact(t("Memory"), text, wide=True)


def _check(context: Context, text: str) -> None:
    kept = store.memories(context)
    if any(memory.text.casefold() == text.casefold() for memory in kept):
        raise Refusal(t("I remember that already."), field="text")
    if len(kept) >= MOST_MEMORIES:
        reason = t("I can remember at most {count} things. Please have me forget one first.", count=MOST_MEMORIES)
        raise Refusal(reason, buttons=[Button(t("Show what you remember"), RunCommand("memory"))])
