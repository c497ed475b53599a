"""Tickets that belong to a group, which fulfils an approved request."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.add_column("tickets", sa.Column("group", sa.String(), nullable=True))
    op.add_column("tickets", sa.Column("reach", sa.Integer(), server_default="0", nullable=False))
