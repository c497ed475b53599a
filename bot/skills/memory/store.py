"""Reads and deletes the actor's own memories."""

from collections.abc import Iterable, Sequence

from sqlalchemy import bindparam
from sqlmodel import col, delete, select

from bot.sdk import Context, Refusal, t
from models.memories import Memory

OWN = select(Memory).where(Memory.user_id == bindparam("user")).order_by(col(Memory.at), col(Memory.id))


def memories(context: Context) -> Sequence[Memory]:
    """Return the actor's memories, oldest first."""
    return context.session.exec(OWN, params={"user": context.actor.id}).all()


def find(context: Context, memory_id: str) -> Memory:
    """Return the actor's memory with this id, or raise `Refusal`."""
    memory = context.session.get(Memory, memory_id.upper())
    if memory is None or memory.user_id != context.actor.id:
        raise Refusal(t("I remember no such thing for you. It may be forgotten already."), field="memory_id")
    return memory


def forget(context: Context, unwanted: Iterable[Memory]) -> None:
    """Delete these memories, and the conversations in which the model would still read them."""
    for memory in unwanted:
        context.session.delete(memory)
    context.clear_conversations()


def erase(context: Context) -> int:
    """Delete all of the actor's memories, and return how many there were."""
    return context.session.exec(delete(Memory).filter_by(user_id=context.actor.id)).rowcount


def as_data(memory: Memory) -> dict[str, str]:
    """Return the memory as the model gets it."""
    return {"memory_id": memory.id, "text": memory.text}
