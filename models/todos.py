"""Each person's own to-dos."""

from datetime import date, datetime

from sqlalchemy import Index
from sqlmodel import Field

from models.db.table import Table, short_id


class Todo(Table, table=True):
    __tablename__ = "todos"
    __table_args__ = (Index(None, "user_id", "done_at"),)

    id: str = Field(default_factory=lambda: short_id("D"), primary_key=True)
    user_id: str
    text: str
    due: date | None = None
    position: int  # among its owner's, in the order of adding
    done_at: datetime | None = None
