"""Conversations with the model: their messages, the progress of each request, and the cost of each call."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, BigInteger, Index, false
from sqlmodel import Field

from models.db.table import StewardTable

# The key under which a block that quotes someone else has its `author`, and a thread's `ts` or an image's `url`.
QUOTE = "quote"


class Conversation(StewardTable, table=True):
    """One person's conversation with Steward, in direct messages or in one thread."""

    __tablename__ = "conversations"

    id: str = Field(primary_key=True)
    fingerprint: str = ""  # a hash of the prompt and tools, for which its thinking blocks are valid
    private: bool = False  # a private tool was used, so answers go by direct message
    answering: int | None = None  # the inbox item that the model has begun and not finished
    # While the model was answering, its transcript was to be cleared. The next request does that.
    to_be_cleared: bool = Field(default=False, sa_column_kwargs={"server_default": false()})


class Message(StewardTable, table=True):
    """One message of a conversation's transcript, in the form that the Messages API takes."""

    __tablename__ = "messages"

    id: int | None = Field(default=None, primary_key=True)
    conversation_id: str = Field(index=True)
    item_id: int  # the inbox item that it belongs to
    role: str
    content: list[dict[str, Any]] = Field(sa_type=JSON)
    untrusted: bool = False  # it holds text that someone else wrote
    at: datetime


class Exchange(StewardTable, table=True):
    """The progress of the answer to one inbox item. Its budget and its signals are worked out from these counts."""

    __tablename__ = "exchanges"
    __table_args__ = (Index(None, "conversation_id", "item_id"),)

    item_id: int = Field(primary_key=True, foreign_key="inbox.id", ondelete="CASCADE")
    conversation_id: str
    at: datetime  # when work on it began
    for_model: bool = False  # the router could not answer it
    asked: bool = False  # it ended in a question to the person
    # The question was about this request, so the person's next message goes on with it.
    asked_back: bool = Field(default=False, sa_column_kwargs={"server_default": false()})

    turns: int = 0
    calls: int = 0
    microdollars: int = Field(default=0, sa_type=BigInteger)
    told_to_wrap_up: bool = False
    failed_calls: list[str] = Field(default=[], sa_type=JSON)  # hashes; refusals count too
    tool_failures: int = 0
    best_score: float | None = None  # of its searches, for the retrieval signal

    delays: int = 0  # how often it was put off because of an outage
    told_to_wait: bool = False


class ModelCall(StewardTable, table=True):
    """One call of the model, with its tokens, cost and duration."""

    __tablename__ = "model_calls"

    id: int | None = Field(default=None, primary_key=True)
    trace_id: str = Field(index=True)
    user_id: str
    model: str
    input_tokens: int
    output_tokens: int
    cache_write_tokens: int
    cache_read_tokens: int
    microdollars: int = Field(sa_type=BigInteger)  # an integer, so that both databases sum it exactly
    milliseconds: int
    at: datetime = Field(index=True)
