"""Deadlines and reminders, as decisions and tickets both use them."""

from datetime import datetime, timedelta

from sqlalchemy import bindparam
from sqlmodel import col, select

from bot.config.working_time import WorkCalendar
from bot.messaging import outbox
from bot.messaging.outbox import Address, Kind
from bot.runtime.steward import Transaction
from models.outbox import Post

ROUNDS_BEFORE_ADMINS = 3
NEWEST_DUE = select(Post.due_at).filter_by(about=bindparam("about")).order_by(col(Post.id).desc()).limit(1)


def calendar_of(tx: Transaction, group: str | None) -> WorkCalendar:
    """Return the working time of a group, which is the office's unless the group has its own."""
    return tx.registry.calendars.of(tx.config.groups.get(group) if group else None)


def deadline_after(tx: Transaction, moment: datetime, timeout: timedelta, group: str | None = None) -> datetime:
    """Return when a timeout that starts at this moment ends. Only the group's working time counts, or the office's."""
    return calendar_of(tx, group).after(moment, timeout)


def remind(tx: Transaction, channel: str, kind: Kind = Kind.REMINDER) -> None:
    """Queue a reminder for the channel, unless one is queued. It will list all that is overdue at delivery."""
    about = f"{kind}:{channel}"  # by which it is found without reading through the channel's other posts
    if tx.execute(NEWEST_DUE, about=about).scalar() is None:
        outbox.enqueue(tx, Address(channel), kind, about, background=True)
