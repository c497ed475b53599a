"""The outbox, which holds everything that Steward posts to Slack."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, Index
from sqlmodel import Field

from models.db.table import StewardTable, new_trace_id


class Post(StewardTable, table=True):
    """One Slack message, sent or still to be sent. The row is kept after delivery, so that it can be updated."""

    __tablename__ = "outbox"
    __table_args__ = (Index(None, "channel", "due_at"),)

    id: int | None = Field(default=None, primary_key=True)
    marker: str = Field(default_factory=new_trace_id)  # sent as metadata, to find the post after a lost reply
    channel: str  # for a direct message, the person's own id
    thread_ts: str | None = Field(default=None, index=True)
    reader: str | None = None  # whose language and zone it uses, where a post in a channel is meant for one person
    kind: str
    about: str | None = Field(default=None, index=True)  # the id of the run or ticket that it shows
    content: dict[str, Any] = Field(default={}, sa_type=JSON)
    background: bool = False  # nobody is waiting for it, so answers go first
    created_at: datetime

    revision: int = 0  # rises whenever what it shows has changed
    due_at: datetime | None = Field(default=None, index=True)  # None while Slack is up to date
    attempts: int = 0
    tried_at: datetime | None = None  # set before a post is sent, since it may arrive unconfirmed
    sent_at: datetime | None = None
    slack_channel: str | None = None
    ts: str | None = Field(default=None, index=True)
    digest: str | None = None  # a hash of what Slack shows, so that an update that changes nothing is not sent
    error: str | None = None  # why it was given up
