"""The table of leases."""

from datetime import datetime

from sqlmodel import Field

from models.db.table import StewardTable


class LeaseRow(StewardTable, table=True):
    """One worker's exclusive claim on a key, such as a conversation, until it is released or expires."""

    __tablename__ = "leases"

    key: str = Field(primary_key=True)
    token: str  # known only to the holder
    expires_at: datetime
