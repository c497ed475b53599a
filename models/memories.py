"""The memory skill's table."""

from datetime import datetime

from sqlmodel import Field

from models.db.table import StewardTable, short_id


class Memory(StewardTable, table=True):
    """One thing that a person asked Steward to remember."""

    __tablename__ = "steward_memories"

    id: str = Field(default_factory=lambda: short_id("M"), primary_key=True)
    user_id: str = Field(index=True)
    text: str
    at: datetime
