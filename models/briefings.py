"""When each person wants their briefing."""

from datetime import date, datetime, time

from sqlmodel import Field

from models.db.table import Table


class Briefing(Table, table=True):
    __tablename__ = "briefings"

    user_id: str = Field(primary_key=True)
    hour: time  # on the person's own clock
    chosen_at: datetime
    last_day: date | None = None  # the latest day that has had its briefing
    due_at: datetime | None = Field(default=None, index=True)  # when to look again; None while it is off
