"""Who is working on what, and until when."""

from datetime import datetime

from sqlmodel import Field

from models.table import Table


class LeaseRow(Table, table=True):
    __tablename__ = "leases"

    key: str = Field(primary_key=True)
    token: str
    expires_at: datetime
