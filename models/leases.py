"""Who is working on what, and until when."""

from datetime import datetime

from sqlalchemy import bindparam
from sqlmodel import Field, col

from models.db.table import Table


class LeaseRow(Table, table=True):
    __tablename__ = "leases"

    key: str = Field(primary_key=True)
    token: str
    expires_at: datetime


IS_HELD = (col(LeaseRow.key) == bindparam("lease")) & (col(LeaseRow.token) == bindparam("holder"))
