"""What the model has been told and has said, how each request stands, and what it cost."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, BigInteger, Index
from sqlmodel import Field

from models.db.table import Table


class Conversation(Table, table=True):
    __tablename__ = "conversations"

    id: str = Field(primary_key=True)
    fingerprint: str = ""  # of the prompt and tools that its thinking blocks are bound to
    private: bool = False  # a private tool was used, so answers go by direct message
    answering: int | None = None  # the inbox item that the model has begun and not finished


class Message(Table, table=True):
    """One entry of a transcript, as the Messages API takes it."""

    __tablename__ = "messages"

    id: int | None = Field(default=None, primary_key=True)
    conversation_id: str = Field(index=True)
    item_id: int  # the inbox item that it belongs to
    role: str
    content: list[dict[str, Any]] = Field(sa_type=JSON)
    untrusted: bool = False  # it holds text that someone else wrote
    at: datetime


class Exchange(Table, table=True):
    """The tally of the work on one inbox item. Its budget and its signals are read from this."""

    __tablename__ = "exchanges"
    __table_args__ = (Index(None, "conversation_id", "item_id"),)

    item_id: int = Field(primary_key=True, foreign_key="inbox.id", ondelete="CASCADE")
    conversation_id: str
    at: datetime  # when it was first taken up
    for_model: bool = False
    asked: bool = False  # it ended in a question to the person

    turns: int = 0
    calls: int = 0
    microdollars: int = Field(default=0, sa_type=BigInteger)
    told_to_wrap_up: bool = False
    failed_calls: list[str] = Field(default_factory=list, sa_type=JSON)  # a digest for each, refusals included
    tool_failures: int = 0
    best_score: float | None = None

    delays: int = 0
    told_to_wait: bool = False


class ModelCall(Table, table=True):
    __tablename__ = "model_calls"

    id: int | None = Field(default=None, primary_key=True)
    trace_id: str = Field(index=True)
    user_id: str
    model: str
    input_tokens: int
    output_tokens: int
    cache_write_tokens: int
    cache_read_tokens: int
    microdollars: int = Field(sa_type=BigInteger)  # whole, so that both databases add them up exactly
    milliseconds: int
    at: datetime = Field(index=True)
