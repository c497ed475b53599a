"""Tickets for hand-offs and for approved work, and the replies that are relayed through them."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field

from models.db.table import StewardTable, short_id


class Cause(StrEnum):
    """Why a request was handed to a person."""

    ASKED = "asked"
    SIGNAL = "signal"
    LEVEL = "level"  # L0
    DRAFT = "draft"  # L1
    UNKNOWN_OUTCOME = "unknown_outcome"
    PROBLEM = "problem"  # it came up after the work was accepted or done
    FULFILMENT = "fulfilment"  # no hand-off: its run has succeeded, and a group does the work


class Outcome(StrEnum):
    """How a ticket ended, where it was not simply resolved."""

    CARRIED_OUT = "carried_out"  # it went back into the workflow, which tells the requester how it ends
    HAPPENED = "happened"
    DID_NOT_HAPPEN = "did_not_happen"
    DECLINED = "declined"  # its group cannot do the work
    CANCELLED = "cancelled"  # its run was undone


class Ticket(StewardTable, table=True):
    """One request that Steward has handed to staff, until one of them resolves it."""

    __tablename__ = "tickets"

    id: str = Field(default_factory=lambda: short_id("T"), primary_key=True)
    cause: str
    signals: list[dict[str, str]] = Field(default=[], sa_type=JSON)  # each one's kind and detail
    scenario: str | None = None  # None if someone simply asked for a person
    trace_id: str = Field(index=True)
    run_id: str | None = None
    requester: str
    created_at: datetime = Field(index=True)

    matter: dict[str, Any] = Field(default={}, sa_type=JSON)  # a stored `Notice`, whose first fact names its subject
    shared: bool = False  # until then, staff see neither the requester nor the matter
    group: str | None = None  # that does the work, for a fulfilment
    reach: int = Field(default=0, sa_column_kwargs={"server_default": "0"})  # 1 adds its backup, and 2 the admins

    claimed_by: str | None = None
    claimed_for: str | None = None  # who had claimed it, while their cover has it
    claimed_at: datetime | None = None
    resolved_by: str | None = None
    resolved_at: datetime | None = Field(default=None, index=True)
    outcome: str | None = None
    due_at: datetime | None = Field(default=None, index=True)  # None before delivery and once it is resolved
    reminders: int = 0  # since staff last claimed or answered it


class TicketReply(StewardTable, table=True):
    """One message that Steward relays between a ticket's requester and staff."""

    __tablename__ = "ticket_replies"

    id: int | None = Field(default=None, primary_key=True)
    ticket_id: str = Field(foreign_key="tickets.id", index=True)
    author: str
    staff_post_id: int | None = None  # the ticket's post that staff replied to; None for the requester
    text: str
    files: list[dict[str, str]] = Field(default=[], sa_type=JSON)
    at: datetime
    relayed_to: list[int] = Field(default=[], sa_type=JSON)  # the posts whose threads show it
