"""The briefing skill's table."""

from datetime import date, datetime, time

from sqlmodel import Field

from models.db.table import StewardTable


class Briefing(StewardTable, table=True):
    """One person's choice of when to get their daily briefing."""

    __tablename__ = "briefings"

    user_id: str = Field(primary_key=True)
    hour: time  # in the person's time zone
    chosen_at: datetime
    last_day: date | None = None  # the last day on which it came due
    due_at: datetime | None = Field(default=None, index=True)  # the sweep's next look; None while it is off
