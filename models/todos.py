"""The to-do skill's table."""

from datetime import date, datetime

from sqlalchemy import Index
from sqlmodel import Field

from models.db.table import StewardTable, short_id


class Todo(StewardTable, table=True):
    """One item on one person's to-do list."""

    __tablename__ = "todos"
    __table_args__ = (Index(None, "user_id", "done_at"),)

    id: str = Field(default_factory=lambda: short_id("D"), primary_key=True)
    user_id: str
    text: str
    due: date | None = None
    position: int  # the order in which its owner added it
    done_at: datetime | None = None
