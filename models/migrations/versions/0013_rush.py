"""Requests that are stored in a rush, turns and parts for posts, and what keeps many runs and resources quick."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "steward_deferred_requests",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.String(), nullable=False),
        sa.Column("body", sa.String(), nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_steward_deferred_requests"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_steward_deferred_requests_user_id", "steward_deferred_requests", ["user_id"])
    op.add_column("outbox", sa.Column("requester", sa.String(), nullable=True))
    op.add_column("outbox", sa.Column("turn", sa.Integer(), server_default="0", nullable=False))
    op.add_column("outbox", sa.Column("urgent", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("outbox", sa.Column("parts", sa.JSON(), server_default="[]", nullable=False))
    is_queued = sa.text("requester IS NOT NULL AND due_at IS NOT NULL AND ts IS NULL")
    for columns in (["channel", "turn"], ["channel", "requester", "turn"]):
        name = "_".join(["ix_outbox", *columns])
        op.create_index(name, "outbox", columns, sqlite_where=is_queued, postgresql_where=is_queued)
    op.create_index("ix_workflow_runs_created_at_id", "workflow_runs", ["created_at", "id"])
    op.add_column("resources", sa.Column("revision", sa.Integer(), nullable=True))
    op.create_index("ix_resources_revision", "resources", ["revision"])
