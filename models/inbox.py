"""Incoming requests, which are stored before Slack is acknowledged, and notes that wait for the model."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, Index, false, text, true
from sqlmodel import Field

from models.db.table import StewardTable, new_trace_id


class InboxItem(StewardTable, table=True):
    """One request for Steward to answer: a person's message, or the call of a tool by a button."""

    __tablename__ = "inbox"
    __table_args__ = (
        Index(None, "conversation_id", "id"),
        Index(None, "user_id", "sent_at"),
        Index(None, "set_aside", sqlite_where=text("set_aside = 1"), postgresql_where=text("set_aside")),
    )

    id: int | None = Field(default=None, primary_key=True)
    key: str = Field(unique=True)  # the same for each delivery of one event
    trace_id: str = Field(default_factory=new_trace_id)
    conversation_id: str
    user_id: str
    channel: str  # for a direct message, the person's own id
    thread_ts: str | None = None
    message: dict[str, str] | None = Field(default=None, sa_type=JSON)  # its channel and ts on Slack
    text: str = ""
    files: list[dict[str, str]] = Field(default=[], sa_type=JSON)  # each one's url and label
    # What the model may be shown besides the text, each as a `bot.runtime.chat.Attachment`.
    attachments: list[dict[str, str]] = Field(default=[], sa_type=JSON, sa_column_kwargs={"server_default": "[]"})
    call: dict[str, Any] | None = Field(default=None, sa_type=JSON)
    sent_at: datetime
    due_at: datetime | None = Field(default=None, index=True)  # None once it has been answered
    attempts: int = 0
    # False for an edit, a deletion or a word to someone else, which needs no answer and only ends a silence.
    is_request: bool = Field(default=True, sa_column_kwargs={"server_default": true()})
    set_aside: bool = False  # it kept failing, and was given up
    refused: bool = Field(default=False, sa_column_kwargs={"server_default": false()})  # it was over a limit
    cleared: bool = Field(default=False, sa_column_kwargs={"server_default": false()})  # its text was deleted

    @property
    def forwarded(self) -> str:
        """The text of other people's messages that were passed on with it."""
        return "\n\n".join(
            one["text"] for one in self.attachments if one["kind"] == "forwarded message" and one["text"]
        )

    def drop(self) -> None:
        """Take out all that was said, and leave nothing for a worker to do."""
        self.due_at, self.text, self.files, self.attachments = None, "", [], []


class DeferredRequest(StewardTable, table=True):
    """An event or a click as Slack sent it, which came in a rush and was acknowledged before it was handled."""

    __tablename__ = "steward_deferred_requests"
    __table_args__ = ({"sqlite_autoincrement": True},)  # a worker may still hold the id of one that was erased

    id: int | None = Field(default=None, primary_key=True)
    user_id: str = Field(index=True)  # empty for an event that names nobody
    body: str  # JSON
    due_at: datetime
    attempts: int = 0


class Note(StewardTable, table=True):
    """Something that happened outside a conversation, such as an approval, which the model is told at its next turn."""

    __tablename__ = "notes"

    id: int | None = Field(default=None, primary_key=True)
    conversation_id: str = Field(index=True)
    text: str
    at: datetime
