"""The people whom Steward has met."""

from datetime import datetime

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
    manager: str | None = None

    mode: str = "ask"
    language: str | None = None  # their own choice, which takes the place of `locale`
    home_from: int | None = None  # the position of the first card on the page of App Home that they last clicked on
    cover: str | None = None  # who decides for them until `away_until`
    away_until: datetime | None = Field(default=None, index=True)
