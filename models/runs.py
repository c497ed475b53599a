"""Runs, their changes of state, and the votes on them."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, Enum, Index, false, text
from sqlmodel import Field

from models.db.table import StewardTable, short_id


class State(StrEnum):
    """Where a run is on its way from request to end."""

    NEW = "NEW"
    UNDERSTOOD = "UNDERSTOOD"
    SEARCHED = "SEARCHED"
    AWAIT_CONFIRMATION = "AWAIT_CONFIRMATION"
    AWAIT_APPROVAL = "AWAIT_APPROVAL"
    APPROVED = "APPROVED"
    EXECUTING = "EXECUTING"
    SUCCEEDED = "SUCCEEDED"
    UNDOING = "UNDOING"
    UNDONE = "UNDONE"
    DENIED = "DENIED"
    REJECTED = "REJECTED"
    WITHDRAWN = "WITHDRAWN"
    EXPIRED = "EXPIRED"
    HANDED_OFF = "HANDED_OFF"
    FAILED = "FAILED"


WAITING = (State.AWAIT_CONFIRMATION, State.AWAIT_APPROVAL)
STATE: Any = Enum(State, native_enum=False, length=24)  # text, so that a new state needs no migration
JSON_OR_NULL: Any = JSON(none_as_null=True)
IS_CHECKED = text("check_at IS NOT NULL")  # true of few runs, which keeps its indexes small


class Run(StewardTable, table=True):
    """One request to change something, from its proposal through approval to its receipt or other end."""

    __tablename__ = "workflow_runs"
    __table_args__ = (
        Index(None, "scenario", "reserved_at"),
        Index(None, "scenario", "created_at"),
        Index(None, "created_at", "id"),
        Index(None, "state", "requester"),
        Index(None, "check_at", sqlite_where=IS_CHECKED, postgresql_where=IS_CHECKED),
        Index(None, "subject", "check_at", sqlite_where=IS_CHECKED, postgresql_where=IS_CHECKED),
    )

    id: str = Field(default_factory=lambda: short_id("R"), primary_key=True)
    key: str = Field(unique=True)  # names the request, so that a retry finds the same run
    trace_id: str = Field(index=True)
    state: State = Field(default=State.NEW, sa_type=STATE)
    scenario: str
    tool: str
    requester: str
    created_at: datetime

    conversation_id: str | None = Field(default=None, index=True)
    channel: str | None = None  # where the requester is answered, if anywhere
    thread_ts: str | None = None

    version: int = 1  # of the proposal; each edit raises it
    proposal: dict[str, Any] = Field(default={}, sa_type=JSON)
    signals: list[dict[str, str]] = Field(default=[], sa_type=JSON)
    subject: str | None = Field(default=None, index=True)
    amount: str | None = None  # a decimal; SQLite would round a numeric column
    stale_at: datetime | None = None
    by_staff: bool = Field(default=False, sa_column_kwargs={"server_default": false()})  # taken up from its ticket
    guessed: bool = Field(default=False, sa_column_kwargs={"server_default": false()})  # it always needs a yes
    heard_at: datetime | None = None  # when the requester last spoke for it; any later word breaks their silence
    release: str | None = None  # the version of Steward that worded its proposal; None for 0.1.0
    check_at: datetime | None = None  # when its card's facts are next looked up again, or its work is verified
    # Why it has more than one version; see `bot.workflow.approval.revisions`.
    revisions: list[dict[str, Any]] = Field(default=[], sa_type=JSON, sa_column_kwargs={"server_default": "[]"})
    # What approvers have asked its requester; see `bot.workflow.approval.questions`.
    questions: list[dict[str, Any]] = Field(default=[], sa_type=JSON, sa_column_kwargs={"server_default": "[]"})

    # A run waits for one decision at a time, so these columns describe the open one.
    decision: int = 0  # its number: how many the run has opened
    stage: str = Field(default="", sa_column_kwargs={"server_default": ""})  # its key, for an approval
    paused_until: datetime | None = None  # at the latest, while the requester has a question to answer
    deadline: datetime | None = None  # None until a card is delivered
    said_to_go_ahead: bool = False  # whether the card, as last shown, says that a timeout carries it out
    reminders: int = 0
    reach: int = 0  # its `EscalationLevel`
    must_confirm: bool = False  # an approver's edit went further than what was asked for
    holding: bool = False  # the tool's `hold` has set something aside
    decided_by: str | None = None
    decided_how: str | None = None  # "person", "timeout" or "level"
    decided_at: datetime | None = None

    due_at: datetime | None = Field(default=None, index=True)  # when the sweep next looks at it
    attempts: int = 0
    level: int | None = None  # at which it was carried out
    reserved_at: datetime | None = None  # since when its amount counts toward the caps
    # What its tool returned while the work is accepted and not yet done.
    pending: dict[str, Any] | None = Field(default=None, sa_type=JSON_OR_NULL)
    receipt: dict[str, Any] | None = Field(default=None, sa_type=JSON)
    remark: Any = Field(default=None, sa_type=JSON, nullable=True)  # why it ended as it did
    moved_by: str | None = None  # who caused its last change of state
    moved_at: datetime


class Transition(StewardTable, table=True):
    """One run's entry into one state."""

    __tablename__ = "state_transitions"

    id: int | None = Field(default=None, primary_key=True)
    run_id: str = Field(foreign_key="workflow_runs.id", index=True)
    state: State = Field(sa_type=STATE)
    at: datetime


class Vote(StewardTable, table=True):
    """One person's confirmation or approval of one version of a run's proposal."""

    __tablename__ = "votes"

    run_id: str = Field(foreign_key="workflow_runs.id", primary_key=True)
    version: int = Field(primary_key=True)
    step: str = Field(primary_key=True)
    seat: str = Field(primary_key=True)  # whose vote it counts as; a cover votes for someone who is away
    user_id: str
    at: datetime
    # The stage is no part of the key, since a seat counts in one at most.
    stage: str = Field(default="", sa_column_kwargs={"server_default": ""})
    reach: int = Field(default=0, sa_column_kwargs={"server_default": "0"})  # how far its stage had been escalated
