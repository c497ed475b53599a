"""Mark the runs that came of a guess."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column("workflow_runs", sa.Column("guessed", sa.Boolean(), server_default=sa.false(), nullable=False))
