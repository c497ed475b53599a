"""What is next to be done about a booking that is about to start."""

from datetime import datetime
from enum import StrEnum

from sqlmodel import Field

from models.db.table import Table


class Stage(StrEnum):
    REMIND = "remind"
    ASK = "ask"  # for a check-in
    RELEASE = "release"


class Reminder(Table, table=True):
    """It is deleted once nothing is left to do."""

    __tablename__ = "booking_reminders"

    booking_id: str = Field(primary_key=True)
    start: datetime  # as it was then; a booking that has moved begins afresh
    stage: str
    due_at: datetime = Field(index=True)
