"""The members of user groups and the owners of addresses, and managers from Slack's profiles."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.create_table(
        "steward_member_lists",
        sa.Column("source", sa.String(), nullable=False),
        sa.Column("members", sa.JSON(), nullable=True),
        sa.Column("changes", sa.JSON(), nullable=False),
        sa.Column("asked_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("trusted_until", sa.DateTime(timezone=True), nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("source", name=op.f("pk_steward_member_lists")),
    )
    op.add_column("people", sa.Column("profile_manager", sa.String(), nullable=True))
    op.add_column("people", sa.Column("profile_manager_at", sa.DateTime(timezone=True), nullable=True))
