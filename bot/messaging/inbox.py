"""Stores what comes in, once, for a worker to deal with in order."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from pydantic_core import to_jsonable_python
from sqlalchemy import bindparam
from sqlmodel import col, select

from bot.contract.notices import Call
from bot.locale import Link
from bot.messaging import limits
from bot.messaging.outbox import Address
from bot.runtime.steward import Job, Transaction
from models.inbox import InboxItem
from models.prepared import Prepared

DOUBLE_CLICK = timedelta(seconds=3)
FOR_PEOPLE = "handoff:"  # how a lane begins, which stands in for a conversation's id
WITH_KEY = Prepared(select(InboxItem.id).where(InboxItem.key == bindparam("key")))


def conversation_of(user_id: str, place: Address) -> str:
    """A person's direct messages, or their own part in one channel thread."""
    return user_id if place.channel == user_id else f"{user_id}:{place.channel}:{place.thread_ts}"


def job_for(conversation_id: str) -> Job:
    return Job.PASS_ON if conversation_id.startswith(FOR_PEOPLE) else Job.CONVERSE


def receive(
    tx: Transaction,
    key: str,
    user_id: str,
    place: Address,
    *,
    text: str = "",
    call: Call | None = None,
    message: dict[str, str] | None = None,
    files: Sequence[Link] = (),
    sent_at: datetime | None = None,
    lane: str | None = None,
    is_limited: bool = True,
) -> InboxItem | None:
    """Gives a copy with no id, or None for a key that has been seen. What comes in a lane meets no limit."""
    if tx.session.run(WITH_KEY, key=key):
        return None
    item = InboxItem(
        key=key,
        conversation_id=lane or conversation_of(user_id, place),
        user_id=user_id,
        channel=place.channel,
        thread_ts=place.thread_ts,
        message=message,
        text=text.replace("\0", ""),
        files=to_jsonable_python(files),
        call=to_jsonable_python(call),
        sent_at=sent_at or tx.now,
        due_at=tx.now,
    )
    if is_limited and not lane:
        limits.screen(tx, item)
    tx.session.append(item)
    tx.wake(job_for(item.conversation_id), item.conversation_id)
    return item


def receive_press(tx: Transaction, button: str, at: datetime, user_id: str, place: Address, call: Call) -> None:
    """A double click counts once. A later press of the same button is meant, and counts again."""
    prefix = f"press:{button}:"
    twin = select(InboxItem.id).where(
        InboxItem.conversation_id == conversation_of(user_id, place),
        col(InboxItem.key).startswith(prefix),
        col(InboxItem.sent_at).between(at - DOUBLE_CLICK, at + DOUBLE_CLICK),
    )
    if not tx.session.exec(twin).first():
        receive(tx, f"{prefix}{at.timestamp()}", user_id, place, call=call, sent_at=at)


def is_known(tx: Transaction, user_id: str, place: Address) -> bool:
    """Whether the person has spoken to Steward there, so that a follow-up needs no mention."""
    earlier = select(InboxItem.id).where(InboxItem.conversation_id == conversation_of(user_id, place)).limit(1)
    return tx.session.exec(earlier).first() is not None
