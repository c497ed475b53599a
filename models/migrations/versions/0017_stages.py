"""Stages of approval, managers, and approvers' questions. What waits already is in the one stage with no key."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("people", sa.Column("manager", sa.String(), nullable=True))
    op.add_column("people", sa.Column("home_from", sa.Integer(), nullable=True))
    op.add_column("votes", sa.Column("stage", sa.String(), server_default="", nullable=False))
    op.add_column("votes", sa.Column("reach", sa.Integer(), server_default="0", nullable=False))
    op.add_column("workflow_runs", sa.Column("questions", sa.JSON(), server_default="[]", nullable=False))
    op.add_column("workflow_runs", sa.Column("stage", sa.String(), server_default="", nullable=False))
    op.add_column("workflow_runs", sa.Column("paused_until", sa.DateTime(timezone=True), nullable=True))
