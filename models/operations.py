"""Steward's own housekeeping: the heartbeats of its processes, and cooldowns."""

from datetime import datetime

from sqlmodel import Field

from models.db.table import StewardTable


class Heartbeat(StewardTable, table=True):
    """The last time that one process, the scheduler, a worker or a listener, showed that it was alive."""

    __tablename__ = "heartbeats"

    name: str = Field(primary_key=True)  # "beat" for the scheduler, or another process's name
    at: datetime | None = None  # None if the scheduler was missed before its first heartbeat
    missed: bool = False  # the admins have been told that the scheduler stopped; or a listener has lost its socket


class Cooldown(StewardTable, table=True):
    """Something that is not to be done again until a given time, such as a warning that was just sent."""

    __tablename__ = "lulls"

    key: str = Field(primary_key=True)
    until: datetime
