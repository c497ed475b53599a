"""Stores each incoming message or button press once, for a worker to deal with in order."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime, timedelta

from pydantic_core import to_jsonable_python
from sqlalchemy import Exists, bindparam, exists
from sqlalchemy.orm import Mapped
from sqlmodel import col, select

from bot.contract.notices import Call
from bot.contract.refusals import Refusal
from bot.locale import Link
from bot.messaging import limits, outbox
from bot.messaging.outbox import Address
from bot.runtime import people
from bot.runtime.chat import Attachment
from bot.runtime.steward import Job, Transaction
from models.db.nul import without_nul
from models.inbox import DeferredRequest, InboxItem

DOUBLE_CLICK = timedelta(seconds=3)
FOR_PEOPLE = "handoff:"  # begins the name of a lane: a queue that has a conversation's place in the inbox
WITH_KEY = select(InboxItem.id).where(InboxItem.key == bindparam("key"))


def conversation_of(user_id: str, place: Address) -> str:
    """Return the id of a conversation: a person's direct messages, or their own part in one channel thread."""
    return user_id if place.channel == user_id else f"{user_id}:{place.channel}:{place.thread_ts}"


def job_for(conversation_id: str) -> Job:
    """Return the job that works through this conversation or lane."""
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
    attachments: Sequence[Attachment] = (),
    sent_at: datetime | None = None,
    lane: str | None = None,
    is_limited: bool = True,
    is_request: bool = True,
) -> InboxItem | None:
    """Store an item and wake a worker. Return None if its key has been seen before.

    An item for a `lane` is meant for people, and no limit applies to it. One that is no request is stored without its
    words, and needs no worker. One that is over a limit is only marked, and its worker refuses it.
    """
    if tx.execute(WITH_KEY, key=key).first():
        return None
    item = InboxItem(
        key=key,
        conversation_id=lane or conversation_of(user_id, place),
        user_id=user_id,
        channel=place.channel,
        thread_ts=place.thread_ts,
        message=message,
        text=without_nul(text),
        files=to_jsonable_python(files),
        attachments=without_nul([asdict(attachment) for attachment in attachments]),
        call=to_jsonable_python(call),
        sent_at=sent_at or tx.now,
        due_at=tx.now,
    )
    if not is_request:
        item.is_request = False
        item.drop()
    elif is_limited and not lane:
        item.refused = limits.is_over_a_limit(tx, item)
    tx.session.add(item)
    if item.due_at:
        tx.wake(job_for(item.conversation_id), item.conversation_id)
    return item


def receive_press(tx: Transaction, button: str, at: datetime, user_id: str, place: Address, call: Call) -> None:
    """Store a button's call. A double click counts once, and a later press of the same button counts again."""
    prefix = f"press:{button}:"
    twin = select(InboxItem.id).where(
        InboxItem.conversation_id == conversation_of(user_id, place),
        col(InboxItem.key).startswith(prefix),
        col(InboxItem.sent_at).between(at - DOUBLE_CLICK, at + DOUBLE_CLICK),
    )
    if not tx.session.exec(twin).first():
        receive(tx, f"{prefix}{at.timestamp()}", user_id, place, call=call, sent_at=at)


def is_known(tx: Transaction, user_id: str, place: Address) -> bool:
    """Return whether the person has spoken to Steward in this place, so that a follow-up needs no mention."""
    earlier = select(InboxItem.id).where(InboxItem.conversation_id == conversation_of(user_id, place)).limit(1)
    return tx.session.exec(earlier).first() is not None


def has_deferred(tx: Transaction) -> bool:
    """Return whether any event or click has been acknowledged, and is yet to be handled."""
    return (
        tx.session.exec(select(DeferredRequest.id).where(DeferredRequest.due_at <= tx.now).limit(1)).first() is not None
    )


def deferred_from(user_id: Mapped[str]) -> Exists:
    """Return the condition that this person has such a request. Their other work waits, since it may take that back."""
    return exists().where(col(DeferredRequest.user_id) == user_id)


def turn_away(tx: Transaction, item: InboxItem, refusal: Refusal) -> None:
    """Drop the words of a sender whom Steward does not serve, and tell them. A bot is not told, as it might answer."""
    item.drop()
    if not people.is_bot(tx, item.user_id):
        outbox.send(tx, Address(item.user_id), refusal.notice)
