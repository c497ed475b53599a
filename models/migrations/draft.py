"""Drafts the next migration from changes to the tables: `python -m models.migrations.draft NAME [TABLE…]`."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from alembic.autogenerate import produce_migrations, render_python_code
from alembic.migration import MigrationContext

from models.db.database import Database
from models.migrations import FOLDER, all_tables, known_revisions, migrate

TEMPLATE = '''"""{name}"""

import sqlalchemy as sa
from alembic import op

revision = "{revision}"
down_revision = {down_revision!r}


def upgrade() -> None:
{operations}
'''
# A migration must keep working if SQLModel's column types change, so it uses SQLAlchemy's.
PLAIN_TYPES = {"AutoString": "sa.String()", "UTCDateTime": "sa.DateTime(timezone=True)", "Enum": "sa.String(24)"}


def _plain_type(kind: str, item: object, _: object) -> str | Literal[False]:
    return PLAIN_TYPES.get(type(item).__name__, False) if kind == "type" else False


def draft(name: str, tables: list[str]) -> Path:
    earlier = known_revisions()
    options = {"include_object": lambda _, table, kind, *__: kind != "table" or not tables or table in tables}
    with TemporaryDirectory() as folder:
        database = Database(f"sqlite:///{folder}/draft.db")
        if earlier:
            migrate(database)
        with database.engine.connect() as connection:
            script = produce_migrations(MigrationContext.configure(connection, opts=options), all_tables())
        database.close()
    if not script.upgrade_ops or script.upgrade_ops.is_empty():
        sys.exit("The migrations already match the tables, so there is nothing to draft.")
    # Not in batches: one may rebuild an SQLite table, which fails once other tables refer to its rows.
    code = render_python_code(script.upgrade_ops, render_item=_plain_type)
    operations = "\n".join(line for line in code.splitlines() if "# ###" not in line)
    revision, down_revision = f"{len(earlier) + 1:04}", earlier[-1] if earlier else None
    path = FOLDER / "versions" / f"{revision}_{name}.py"
    path.write_text(TEMPLATE.format(name=name, revision=revision, down_revision=down_revision, operations=operations))
    subprocess.run([sys.executable, "-m", "ruff", "format", "--quiet", path], check=True)
    return path


if __name__ == "__main__":
    print(draft(sys.argv[1], sys.argv[2:]))
