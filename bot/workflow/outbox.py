"""Queues posts in the transaction that causes them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, case, literal
from sqlmodel import col, update

from bot.workflow.notices import Notice, stored
from bot.workflow.steward import Job, Transaction
from models.outbox import Post


class Kind(StrEnum):
    NOTICE = "notice"  # fixed words; every other kind is drawn from how things stand at delivery
    CARD = "card"
    RECEIPT = "receipt"
    REMINDER = "reminder"
    TICKET = "ticket"  # for staff
    TICKET_STUB = "ticket_stub"  # for the person whom it was opened for
    TICKET_REMINDER = "ticket_reminder"
    WORKING = "working"  # a mark on a person's message while the model thinks


@dataclass(frozen=True)
class Address:
    channel: str  # for a direct message, the person's own id
    thread_ts: str | None = None
    reader: str | None = None  # where a post in a channel is meant for one person


def enqueue(
    tx: Transaction,
    to: Address,
    kind: Kind,
    about: str | None = None,
    content: dict[str, Any] | None = None,
    *,
    background: bool = False,
) -> Post:
    post = Post(
        channel=to.channel,
        thread_ts=to.thread_ts,
        reader=to.reader,
        kind=kind,
        about=about,
        content=content or {},
        background=background,
        created_at=tx.now,
        due_at=tx.now,
    )
    tx.session.add(post)
    tx.wake(Job.DELIVER, to.channel)
    return post


def send(tx: Transaction, to: Address, notice: Notice, *, background: bool = False) -> Post:
    return enqueue(tx, to, Kind.NOTICE, content=stored(notice), background=background)


def tell_admins(tx: Transaction, notice: Notice) -> None:
    for admin in tx.config.admins:
        send(tx, Address(admin), notice)


def redraw(tx: Transaction, about: str) -> None:
    """Bring every post about this up to date."""
    redraw_where(tx, col(Post.about) == about)


def redraw_where(tx: Transaction, which: ColumnElement[bool], *, background: bool = False) -> None:
    changes = {
        "revision": Post.revision + 1,
        # A post that is still queued keeps its wait after a rate limit, and its place among the live ones.
        "due_at": case((col(Post.due_at).is_(None), literal(tx.now, col(Post.due_at).type)), else_=Post.due_at),
        "background": background and (col(Post.due_at).is_(None) | col(Post.background)),
    }
    statement = update(Post).where(which, col(Post.error).is_(None)).values(changes).returning(col(Post.channel))
    for channel in tx.session.exec(statement.execution_options(synchronize_session=False)).scalars():
        tx.wake(Job.DELIVER, channel)
