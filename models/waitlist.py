"""Who is waiting for a resource that is taken."""

from datetime import datetime

from sqlalchemy import Index
from sqlmodel import Field

from models.db.table import Table


class WaitlistEntry(Table, table=True):
    """A place on the waitlist. The lower id came first."""

    __tablename__ = "waitlist"
    __table_args__ = (Index(None, "waiting", "end"),)

    id: int | None = Field(default=None, primary_key=True)
    resource_id: str = Field(foreign_key="resources.id")
    user_id: str
    start: datetime
    end: datetime
    title: str
    attendees: int | None = None
    private: bool = False
    waiting: bool = True  # until its owner leaves, or has had their turn
    offer_key: str | None = None  # in the inbox, while the slot is on offer
    offered_until: datetime | None = None
