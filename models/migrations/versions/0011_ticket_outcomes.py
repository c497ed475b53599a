"""How a ticket ended and for whom it is covered, runs that staff carry out, and requests that Steward asked about."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("tickets", sa.Column("outcome", sa.String(), nullable=True))
    op.add_column("tickets", sa.Column("claimed_for", sa.String(), nullable=True))
    op.add_column("workflow_runs", sa.Column("by_staff", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("exchanges", sa.Column("asked_back", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.create_index("ix_people_away_until", "people", ["away_until"])
    op.create_index("ix_outbox_ts", "outbox", ["ts"])
    op.create_index("ix_outbox_thread_ts", "outbox", ["thread_ts"])
    op.execute("UPDATE exchanges SET asked_back = asked WHERE asked")
    op.execute("UPDATE tickets SET due_at = claimed_at WHERE claimed_at IS NOT NULL AND resolved_at IS NULL")
