"""What came with a message besides its text, for the model."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column("inbox", sa.Column("attachments", sa.JSON(), server_default="[]", nullable=False))
