"""Resources, and bookings that cannot overlap."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

# Active bookings of one resource never overlap, so only the first to end after the new start can be in the way.
# That makes the check one index seek, however many rows there are and in whatever order they come.
SQLITE_TRIGGER = """
CREATE TRIGGER bookings_never_overlap_on_{name} BEFORE {event} ON bookings
WHEN NEW.status IN ('held', 'confirmed') AND NEW."end" > (
    SELECT start FROM bookings
    WHERE resource_id = NEW.resource_id AND status IN ('held', 'confirmed') AND "end" > NEW.start {others}
    ORDER BY "end" LIMIT 1
)
BEGIN SELECT RAISE(ABORT, 'bookings_never_overlap'); END
"""
POSTGRESQL_CONSTRAINT = """
ALTER TABLE bookings ADD CONSTRAINT bookings_never_overlap
EXCLUDE USING gist (resource_id WITH =, tstzrange(start, "end") WITH &&) WHERE (status IN ('held', 'confirmed'))
"""


def upgrade() -> None:
    op.create_table(
        "resources",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("capacity", sa.Integer(), nullable=True),
        sa.Column("features", sa.JSON(), nullable=False),
        sa.Column("aliases", sa.JSON(), nullable=False),
        sa.Column("site", sa.String(), nullable=True),
        sa.Column("timezone", sa.String(), nullable=True),
        sa.Column("scenario", sa.String(), nullable=True),
        sa.Column("from_config", sa.Boolean(), nullable=False),
        sa.Column("retired", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_resources")),
    )
    op.create_table(
        "bookings",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("resource_id", sa.String(), nullable=False),
        sa.Column("user_id", sa.String(), nullable=False),
        sa.Column("start", sa.DateTime(timezone=True), nullable=False),
        sa.Column("end", sa.DateTime(timezone=True), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("attendees", sa.Integer(), nullable=True),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("run_id", sa.String(), nullable=True),
        sa.Column("series_id", sa.String(), nullable=True),
        sa.Column("private", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("checked_in_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("reminded_of", sa.DateTime(timezone=True), nullable=True),
        sa.CheckConstraint('"end" > start', name=op.f("ck_bookings_ends_after_start")),
        sa.ForeignKeyConstraint(["resource_id"], ["resources.id"], name=op.f("fk_bookings_resource_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_bookings")),
    )
    with op.batch_alter_table("bookings", schema=None) as batch_op:
        batch_op.create_index(
            "ix_bookings_active",
            ["resource_id", "end", "start"],
            unique=False,
            sqlite_where=sa.text("status IN ('held', 'confirmed')"),
            postgresql_where=sa.text("status IN ('held', 'confirmed')"),
        )
        batch_op.create_index(batch_op.f("ix_bookings_run_id"), ["run_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_bookings_series_id"), ["series_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_bookings_start_id"), ["start", "id"], unique=False)
        batch_op.create_index(batch_op.f("ix_bookings_user_id_end"), ["user_id", "end"], unique=False)

    if op.get_bind().dialect.name == "sqlite":
        op.execute(SQLITE_TRIGGER.format(name="insert", event="INSERT", others=""))
        op.execute(SQLITE_TRIGGER.format(name="update", event="UPDATE", others="AND id != OLD.id"))
    else:
        op.execute("CREATE EXTENSION IF NOT EXISTS btree_gist")
        op.execute(POSTGRESQL_CONSTRAINT)
