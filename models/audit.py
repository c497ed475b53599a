"""The audit log. It holds no message text, so it can be kept for ever."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field

from models.db.table import StewardTable


class AuditEntry(StewardTable, table=True):
    """One thing that a person, an agent or Steward did, such as approving a run or changing a level."""

    __tablename__ = "audit_log"

    id: int | None = Field(default=None, primary_key=True)
    at: datetime
    actor: str
    action: str
    run_id: str | None = Field(default=None, index=True)
    trace_id: str | None = None
    detail: dict[str, Any] = Field(default={}, sa_type=JSON)
