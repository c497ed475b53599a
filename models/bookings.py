"""What can be booked, and its bookings.

The migration adds what cannot be declared here: triggers on SQLite, and an exclusion constraint on PostgreSQL, by
which no two active bookings of one resource overlap. Rebuilding the table on SQLite drops its triggers.
"""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import JSON, CheckConstraint, Index, text
from sqlmodel import Field

from models.db.table import UNMISTAKABLE, Table, short_id

ID_ALPHABET = UNMISTAKABLE  # of the ids of bookings and series


class Status(StrEnum):
    HELD = "held"  # while an approver is awaited
    CONFIRMED = "confirmed"
    CANCELLED = "cancelled"
    RELEASED = "released"  # nobody checked in


# Spelled out, since a database uses a partial index only for a query that repeats its condition.
ACTIVE = text("status IN ('held', 'confirmed')")


def new_series_id() -> str:
    return short_id("S")


class Resource(Table, table=True):
    __tablename__ = "resources"

    id: str = Field(primary_key=True)
    name: str
    kind: str = "room"
    capacity: int | None = None
    features: list[str] = Field(default_factory=list, sa_type=JSON)
    aliases: list[str] = Field(default_factory=list, sa_type=JSON)
    site: str | None = None
    timezone: str | None = None  # with none, the office's
    scenario: str | None = None
    from_config: bool = False
    retired: bool = False  # it takes no new bookings, and keeps its history


class Booking(Table, table=True):
    """One occurrence. It takes its resource from `start` up to, but not including, `end`."""

    __tablename__ = "bookings"
    __table_args__ = (
        CheckConstraint('"end" > start', name="ends_after_start"),
        Index("ix_bookings_active", "resource_id", "end", "start", sqlite_where=ACTIVE, postgresql_where=ACTIVE),
        Index(None, "user_id", "end"),
        Index(None, "start", "id"),
    )

    id: str = Field(default_factory=lambda: short_id("B"), primary_key=True)
    resource_id: str = Field(foreign_key="resources.id")
    user_id: str
    start: datetime
    end: datetime
    title: str
    attendees: int | None = None
    status: str = Status.CONFIRMED
    run_id: str | None = Field(default=None, index=True)  # the run that last changed it
    series_id: str | None = Field(default=None, index=True)  # shared by the occurrences of one series
    private: bool = False  # its title is kept even from the model and the resource's feed
    checked_in_at: datetime | None = None
    reminded_of: datetime | None = None  # the start that its owner was reminded of, which a move leaves behind
