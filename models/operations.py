"""Signs of life from the processes, and what need not be said or done again for a while."""

from datetime import datetime

from sqlmodel import Field

from models.db.table import Table


class Heartbeat(Table, table=True):
    __tablename__ = "heartbeats"

    name: str = Field(primary_key=True)  # "beat", or a worker's own
    at: datetime | None = None  # none where beat was missed before it had ever ticked
    missed: bool = False  # the admins have been told that it stopped


class Cooldown(Table, table=True):
    __tablename__ = "lulls"

    key: str = Field(primary_key=True)
    until: datetime
