"""The admin skill's tables."""

from datetime import datetime

from sqlmodel import Field

from models.db.table import StewardTable


class BatchedUndo(StewardTable, table=True):
    """One run in a confirmed batch undo. A batch's rows are deleted when its report is sent."""

    __tablename__ = "batched_undos"

    batch_id: str = Field(foreign_key="workflow_runs.id", primary_key=True)  # the run that the admin confirmed
    run_id: str = Field(foreign_key="workflow_runs.id", primary_key=True)
    position: int
    begun: bool = False


class Digest(StewardTable, table=True):
    """One daily digest that has been sent."""

    __tablename__ = "digests"

    until: datetime = Field(primary_key=True)  # all work before this has been listed
