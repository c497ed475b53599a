"""What a site's people and managers have set from Slack."""

from datetime import datetime

from sqlalchemy import Index
from sqlmodel import Field

from models.db.table import Table, short_id


class Closure(Table, table=True):
    """A resource takes no bookings from `start` up to `end`, unless it has been reopened."""

    __tablename__ = "closures"
    __table_args__ = (Index(None, "resource_id", "end"),)

    id: str = Field(default_factory=lambda: short_id("C"), primary_key=True)
    resource_id: str = Field(foreign_key="resources.id")
    start: datetime
    end: datetime
    reason: str | None = None
    reopened: bool = False


class HomeSite(Table, table=True):
    """Where a person usually works."""

    __tablename__ = "home_sites"

    user_id: str = Field(primary_key=True)
    site: str


class StrandedBooking(Table, table=True):
    """Someone has been told that this booking has lost its owner or its resource. Nobody is told twice."""

    __tablename__ = "stranded_bookings"

    booking_id: str = Field(primary_key=True)
    cause: str = Field(primary_key=True)


class Round(Table, table=True):
    """When a check that comes round now and then is next due, and the last person that it has reached."""

    __tablename__ = "rounds"

    name: str = Field(primary_key=True)
    due_at: datetime
    reached: str = ""
