"""The secret addresses of calendar feeds."""

import secrets

from sqlmodel import Field

from models.db.table import Table


class Feed(Table, table=True):
    """Each person has addresses of their own, so that revoking one, or leaving, touches nobody else's."""

    __tablename__ = "calendar_feeds"

    secret: str = Field(default_factory=lambda: secrets.token_hex(24), primary_key=True, repr=False)
    user_id: str = Field(index=True)
    resource_id: str | None = Field(default=None, foreign_key="resources.id")  # with none, the person's own bookings
