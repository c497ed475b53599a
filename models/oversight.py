"""Batch undos that are under way, and how far the review digest has got."""

from datetime import datetime

from sqlmodel import Field

from models.db.table import Table


class BatchedUndo(Table, table=True):
    """One run in a confirmed batch. A batch's rows go when its report is sent."""

    __tablename__ = "batched_undos"

    batch_id: str = Field(foreign_key="workflow_runs.id", primary_key=True)
    run_id: str = Field(foreign_key="workflow_runs.id", primary_key=True)
    position: int
    begun: bool = False


class Digest(Table, table=True):
    __tablename__ = "digests"

    until: datetime = Field(primary_key=True)  # all work before this has been listed
