"""What admins and the breaker have set, for one scenario or for the whole office."""

from sqlmodel import Field

from models.db.table import Table

WHOLE_OFFICE = "*"


class Control(Table, table=True):
    """For the whole office, `level` is the ceiling and `stopped` the stop switch. For a scenario, it is the breaker."""

    __tablename__ = "controls"

    name: str = Field(primary_key=True)
    level: int | None = None
    configured_level: int | None = None  # what config said when `level` was set
    reviewed_level: int | None = None
    stopped: bool = False
    errors_in_a_row: int = 0
