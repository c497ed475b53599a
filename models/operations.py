"""Steward's own housekeeping: the heartbeats of its processes, cooldowns, and the config that it last saw."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON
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


class StoredConfig(StewardTable, table=True):
    """What the admins were last told of `steward.yml`. There is one row."""

    __tablename__ = "steward_config"

    id: int = Field(default=1, primary_key=True, sa_column_kwargs={"autoincrement": False})
    settings: dict[str, Any] = Field(sa_type=JSON)  # of the last version that was put in force, less any secret
    admins: list[str] = Field(sa_type=JSON)
    versions: list[str] = Field(sa_type=JSON)  # the fingerprints of the last few, refused ones too, oldest first
    problems: list[str] = Field(default=[], sa_type=JSON)  # why the last one was refused, if it was
