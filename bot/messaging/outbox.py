"""Queues posts for Slack in the transaction that causes them. `bot.slack.delivery` sends them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from sqlalchemy import Boolean, ColumnElement, bindparam, func
from sqlmodel import UTCDateTime, col, select, update

from bot.contract.notices import Notice, stored
from bot.runtime.steward import Job, Transaction
from models.outbox import IS_QUEUED, Post

# A post that is still queued keeps its wait after a rate limit, and its place among the live ones.
REDRAW = (
    update(Post)
    .where(col(Post.error).is_(None))
    .values(
        revision=Post.revision + 1,
        due_at=func.coalesce(Post.due_at, bindparam("now", type_=UTCDateTime())),
        background=bindparam("can_wait", type_=Boolean) & (col(Post.due_at).is_(None) | col(Post.background)),
    )
    .returning(col(Post.channel))
)
REDRAW_ABOUT = REDRAW.where(col(Post.about) == bindparam("topic"))

TAKING_TURNS = (IS_QUEUED, col(Post.channel) == bindparam("channel"))
TURNS = select(
    select(func.min(Post.turn)).where(*TAKING_TURNS).scalar_subquery(),
    select(func.max(Post.turn)).where(*TAKING_TURNS, col(Post.requester) == bindparam("requester")).scalar_subquery(),
)


class Kind(StrEnum):
    """What a post shows."""

    NOTICE = "notice"  # fixed words; every other kind is drawn from its subject's state at delivery
    CARD = "card"
    RECEIPT = "receipt"
    QUESTION = "question"  # an approver's, for the requester, or its answer, for the approver
    REMINDER = "reminder"
    TICKET = "ticket"  # for staff
    TICKET_STUB = "ticket_stub"  # for the person whom it was opened for
    TICKET_REMINDER = "ticket_reminder"
    WORKING = "working"  # a mark on a person's message while the model thinks


@dataclass(frozen=True)
class Address:
    """Where a post goes."""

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
    from_skill: bool = False,
    requester: str | None = None,
    is_urgent: bool = False,
) -> None:
    """Queue a post about a run, a ticket or an inbox item. A `background` post waits behind those that are awaited.

    Posts that ask others something for a `requester` take turns in their channel, and urgent ones go first.
    """
    # A skill's notice is inserted last, so that it is dropped if the outside commit that queued it fails.
    (tx.insert_later if from_skill else tx.insert)(
        Post,
        channel=to.channel,
        thread_ts=to.thread_ts,
        reader=to.reader,
        kind=kind,
        about=about,
        content=content or {},
        background=background,
        requester=requester,
        turn=_next_turn(tx, to.channel, requester) if requester else 0,
        urgent=is_urgent,
        created_at=tx.now,
        due_at=tx.now,
    )
    tx.wake(Job.DELIVER, to.channel)


def send(tx: Transaction, to: Address, notice: Notice, *, background: bool = False) -> None:
    """Queue a notice, whose words will not change."""
    enqueue(tx, to, Kind.NOTICE, content=stored(notice), background=background)


def tell_admins(tx: Transaction, notice: Notice) -> None:
    for admin in tx.config.admins:
        send(tx, Address(admin), notice)


def redraw(tx: Transaction, about: str, *, background: bool = False) -> set[str]:
    """Queue an update of every post about this run, ticket or inbox item, and return the channels that have one."""
    channels = tx.execute(REDRAW_ABOUT, topic=about, now=tx.now, can_wait=background).scalars().all()
    for channel in channels:
        tx.wake(Job.DELIVER, channel)
    return set(channels)


def redraw_where(tx: Transaction, which: ColumnElement[bool], *, background: bool = False) -> None:
    """Queue an update of every post that meets the condition."""
    for channel in tx.execute(REDRAW.where(which), now=tx.now, can_wait=background).scalars():
        tx.wake(Job.DELIVER, channel)


def _next_turn(tx: Transaction, channel: str, requester: str) -> int:
    """Return the turn after the requester's last queued one, or else the turn that the channel has come to."""
    current, own_last = tx.execute(TURNS, channel=channel, requester=requester).one()
    return int(current or 0 if own_last is None else own_last + 1)
