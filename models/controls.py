"""The settings that admins and the circuit breaker change while Steward runs."""

from sqlmodel import Field

from models.db.table import StewardTable

WHOLE_OFFICE = "*"


class Control(StewardTable, table=True):
    """The level and the stop state of one scenario, or of the whole office.

    For a scenario, `stopped` means that its breaker is open. For `WHOLE_OFFICE`, `level` is the ceiling and `stopped`
    is the stop switch.
    """

    __tablename__ = "controls"

    name: str = Field(primary_key=True)
    level: int | None = None  # None means the level in config
    configured_level: int | None = None  # what config said when `level` was set
    reviewed_level: int | None = None  # the highest that a second admin has approved
    stopped: bool = False
    errors_in_a_row: int = 0
