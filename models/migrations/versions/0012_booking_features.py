"""The features that were asked for with a booking, so that a replacement can have them too."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("bookings", sa.Column("features", sa.JSON(), server_default="[]", nullable=False))
