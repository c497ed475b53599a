"""Reminders, memories, and the language that a person chooses."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "steward_memories",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("user_id", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_steward_memories")),
    )
    with op.batch_alter_table("steward_memories", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_steward_memories_user_id"), ["user_id"], unique=False)

    op.create_table(
        "steward_reminders",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("user_id", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("is_sent", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_steward_reminders")),
    )
    with op.batch_alter_table("steward_reminders", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_steward_reminders_is_sent_at"), ["is_sent", "at"], unique=False)
        batch_op.create_index(batch_op.f("ix_steward_reminders_user_id"), ["user_id"], unique=False)

    op.add_column("conversations", sa.Column("to_be_cleared", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("people", sa.Column("language", sa.String(), nullable=True))
