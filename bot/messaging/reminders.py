"""Deadlines and reminders, as decisions and tickets both use them."""

from datetime import datetime, timedelta

from sqlalchemy import bindparam
from sqlmodel import col, select

from bot.messaging import outbox
from bot.messaging.outbox import Address, Kind
from bot.runtime.steward import Transaction
from models.outbox import Post

ROUNDS_BEFORE_ADMINS = 3
NEWEST_DUE = select(Post.due_at).filter_by(about=bindparam("about")).order_by(col(Post.id).desc()).limit(1)


def deadline_after(tx: Transaction, moment: datetime, timeout: timedelta) -> datetime:
    """Return when a timeout that starts at this moment ends. Only working hours count, if the office has any."""
    hours = tx.config.decisions.working_hours
    return hours.after(moment, timeout, tx.config.zone) if hours else moment + timeout


def remind(tx: Transaction, channel: str, kind: Kind = Kind.REMINDER) -> None:
    """Queue a reminder for the channel, unless one is queued. It will list all that is overdue at delivery."""
    about = f"{kind}:{channel}"  # by which it is found without reading through the channel's other posts
    if tx.execute(NEWEST_DUE, about=about).scalar() is None:
        outbox.enqueue(tx, Address(channel), kind, about, background=True)
