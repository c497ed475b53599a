"""What a waiting run needs to notice a later word or changed facts, and the record of its revisions."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("workflow_runs", sa.Column("heard_at", sa.DateTime(timezone=True), nullable=True))
    op.add_column("workflow_runs", sa.Column("release", sa.String(), nullable=True))
    op.add_column("workflow_runs", sa.Column("check_at", sa.DateTime(timezone=True), nullable=True))
    op.add_column("workflow_runs", sa.Column("revisions", sa.JSON(), server_default="[]", nullable=False))
    op.execute("UPDATE workflow_runs SET check_at = moved_at WHERE state IN ('AWAIT_CONFIRMATION', 'AWAIT_APPROVAL')")
    is_checked = sa.text("check_at IS NOT NULL")
    for columns in (["check_at"], ["subject", "check_at"]):
        name = "_".join(["ix_workflow_runs", *columns])
        op.create_index(name, "workflow_runs", columns, sqlite_where=is_checked, postgresql_where=is_checked)
    op.add_column("inbox", sa.Column("is_request", sa.Boolean(), nullable=False, server_default=sa.true()))
