"""People, as Slack last described them, and what they have chosen."""

from datetime import datetime

from sqlmodel import Field

from models.db.table import Table


class Person(Table, table=True):
    __tablename__ = "people"

    id: str = Field(primary_key=True)
    name: str = ""
    zone: str | None = None
    locale: str = ""
    membership: str = "member"
    fetched_at: datetime | None = None

    mode: str = "ask"
    cover: str | None = None
    away_until: datetime | None = None
