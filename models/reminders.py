"""The reminder skill's table."""

from datetime import datetime

from sqlalchemy import Index
from sqlmodel import Field

from models.db.table import StewardTable, short_id


class PersonalReminder(StewardTable, table=True):
    """Something that a person asked to be told at a certain time. Once sent, it stays for its Snooze button."""

    __tablename__ = "steward_reminders"
    __table_args__ = (Index(None, "is_sent", "at"),)

    id: str = Field(default_factory=lambda: short_id("N"), primary_key=True)
    user_id: str = Field(index=True)
    text: str
    at: datetime
    is_sent: bool = False
