"""The outbox, which holds everything that Steward posts to Slack."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, Index, false, text
from sqlmodel import Field

from models.db.table import StewardTable, new_trace_id

# Spelled out, since a database uses a partial index only for a query that repeats its condition.
IS_QUEUED = text("requester IS NOT NULL AND due_at IS NOT NULL AND ts IS NULL")


class Post(StewardTable, table=True):
    """One Slack message, sent or still to be sent. The row is kept after delivery, so that it can be updated."""

    __tablename__ = "outbox"
    __table_args__ = (
        Index(None, "channel", "due_at"),
        Index(None, "channel", "turn", sqlite_where=IS_QUEUED, postgresql_where=IS_QUEUED),
        Index(None, "channel", "requester", "turn", sqlite_where=IS_QUEUED, postgresql_where=IS_QUEUED),
    )

    id: int | None = Field(default=None, primary_key=True)
    marker: str = Field(default_factory=new_trace_id)  # sent as metadata, to find the post after a lost reply
    channel: str  # for a direct message, the person's own id
    thread_ts: str | None = Field(default=None, index=True)
    reader: str | None = None  # whose language and zone it uses, where a post in a channel is meant for one person
    kind: str
    about: str | None = Field(default=None, index=True)  # the id of the run or ticket that it shows
    content: dict[str, Any] = Field(default={}, sa_type=JSON)
    background: bool = False  # nobody is waiting for it, so answers go first
    requester: str | None = None  # for whom it asks, if it asks others for a decision or for help
    turn: int = Field(default=0, sa_column_kwargs={"server_default": "0"})  # in its channel, a lower one goes first
    urgent: bool = Field(default=False, sa_column_kwargs={"server_default": false()})  # it goes before all others
    created_at: datetime

    revision: int = 0  # rises whenever what it shows has changed
    due_at: datetime | None = Field(default=None, index=True)  # None while Slack is up to date
    attempts: int = 0
    tried_at: datetime | None = None  # set before a post is sent, since it may arrive unconfirmed
    sent_at: datetime | None = None
    slack_channel: str | None = None
    ts: str | None = Field(default=None, index=True)
    digest: str | None = None  # a hash of what Slack shows, so that an update that changes nothing is not sent
    # A long post is several messages, and `ts` and `digest` are the last one's. This has both for each other one.
    parts: list[list[str]] = Field(default=[], sa_type=JSON, sa_column_kwargs={"server_default": "[]"})
    error: str | None = None  # why it was given up
