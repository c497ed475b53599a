"""Batch undos and review digests."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "digests",
        sa.Column("until", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("until", name=op.f("pk_digests")),
    )
    op.create_table(
        "batched_undos",
        sa.Column("batch_id", sa.String(), nullable=False),
        sa.Column("run_id", sa.String(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("begun", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["batch_id"], ["workflow_runs.id"], name=op.f("fk_batched_undos_batch_id")),
        sa.ForeignKeyConstraint(["run_id"], ["workflow_runs.id"], name=op.f("fk_batched_undos_run_id")),
        sa.PrimaryKeyConstraint("batch_id", "run_id", name=op.f("pk_batched_undos")),
    )
