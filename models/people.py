"""The people whom Steward has met, and who is in the groups that Slack keeps."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field

from models.db.table import StewardTable


class Person(StewardTable, table=True):
    """One Slack user: a cached copy of their profile, and their own preferences."""

    __tablename__ = "people"

    id: str = Field(primary_key=True)
    name: str = ""
    zone: str | None = None
    locale: str = ""
    membership: str = "member"
    fetched_at: datetime | None = None
    manager: str | None = None  # from the import
    profile_manager: str | None = None
    profile_manager_at: datetime | None = None  # when that was fetched

    mode: str = "ask"
    language: str | None = None  # their own choice, which takes the place of `locale`
    home_from: int | None = None  # the position of the first card on the page of App Home that they last clicked on
    cover: str | None = None  # who decides for them until `away_until`
    away_until: datetime | None = Field(default=None, index=True)


class MemberList(StewardTable, table=True):
    """Whom Slack last named for a user group or an e-mail address in config."""

    __tablename__ = "steward_member_lists"

    source: str = Field(primary_key=True)
    members: list[str] | None = Field(default=None, sa_type=JSON)  # None until Slack has answered
    changes: dict[str, Any] = Field(default={}, sa_type=JSON)  # the latest event about each person
    asked_at: datetime | None = None  # whether or not Slack answered
    trusted_until: datetime
    due_at: datetime
