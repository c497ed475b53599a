"""TODO"""

from datetime import datetime, timedelta

from sqlalchemy import bindparam
from sqlmodel import col, select

from bot.messaging import outbox
from bot.messaging.outbox import Address, Kind
from bot.runtime.steward import Transaction
from models.outbox import Post
from models.prepared import Prepared

ROUNDS_BEFORE_ADMINS = 3
NEWEST_DUE = Prepared(select(Post.due_at).filter_by(about=bindparam("about")).order_by(col(Post.id).desc()).limit(1))


def deadline_after(tx: Transaction, moment: datetime, timeout: timedelta) -> datetime:
    """Where the office has working hours, time stands still outside them."""
    hours = tx.config.decisions.working_hours
    return hours.after(moment, timeout, tx.config.zone) if hours else moment + timeout


def remind(tx: Transaction, channel: str, kind: Kind = Kind.REMINDER) -> None:
    """One message for each reader: it is drawn at delivery, and lists all that is overdue then."""
    about = f"{kind}:{channel}"  # by which it is found without reading through the channel's other posts
    if tx.session.first(NEWEST_DUE, about=about) is None:
        outbox.enqueue(tx, Address(channel), kind, about, background=True)
