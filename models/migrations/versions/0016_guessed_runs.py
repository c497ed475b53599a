"""Mark the runs that came of a guess."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    with op.batch_alter_table("workflow_runs", schema=None) as batch_op:
        batch_op.add_column(sa.Column("guessed", sa.Boolean(), server_default=sa.false(), nullable=False))
