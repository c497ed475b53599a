"""What a waiting run needs to notice a later word or changed facts, and the record of its revisions."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("workflow_runs", sa.Column("heard_at", sa.DateTime(timezone=True), nullable=True))
    op.add_column("workflow_runs", sa.Column("check_at", sa.DateTime(timezone=True), nullable=True))
    op.add_column("workflow_runs", sa.Column("revisions", sa.JSON(), server_default="[]", nullable=False))
    op.create_index("ix_workflow_runs_check_at", "workflow_runs", ["check_at"])
