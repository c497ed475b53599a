"""Migrates a database to this release's schema."""

import importlib
import pkgutil
from pathlib import Path

from sqlalchemy import Connection, MetaData, inspect, text
from sqlalchemy.exc import DBAPIError
from sqlmodel import SQLModel

import models
from models.db.database import Database

FOLDER = Path(__file__).parent
SEAL = "moved_away"  # the prefix of the triggers that block writes to a SQLite file whose data has moved
IS_SEALED = text(f"SELECT 1 FROM sqlite_master WHERE type = 'trigger' AND name GLOB '{SEAL}_*'")
MOVED = "this office has moved to PostgreSQL; set STEWARD_DATABASE_URL to its address there"


class Unusable(Exception):
    """Steward must not run on this database. The message says why, and what to do."""


class NewerSchema(Unusable):
    """The database was migrated by a later release."""


def known_revisions() -> list[str]:
    """Return this release's revision numbers in order. Each migration's file name starts with its number."""
    return sorted(path.name.partition("_")[0] for path in (FOLDER / "versions").glob("[0-9]*.py"))


def stored_revision(database: Database) -> str | None:
    with database.engine.connect() as connection:
        return _revision(connection)


def migrate(database: Database, to: str | None = None) -> None:
    """Upgrade the database if needed. Processes may start together: the first to get the write lock does it."""
    with database.engine.connect() as connection:
        if _is_current(connection):
            return
    with database.write() as session:
        upgrade(session.connection(), to)


def upgrade(connection: Connection, to: str | None = None) -> None:
    """Run the missing migrations inside the caller's write transaction."""
    if _is_current(connection):
        return

    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    try:
        command.upgrade(config, to or "head")
    except DBAPIError as error:
        if "CREATE EXTENSION" not in (error.statement or ""):
            raise
        raise Unusable(
            f"PostgreSQL would not add btree_gist, which keeps bookings apart ({str(error.orig).splitlines()[0]}); "
            "have an administrator run `CREATE EXTENSION btree_gist` in this database"
        ) from None


def all_tables() -> MetaData:
    """Import every module in `models`, and return the metadata of all tables."""
    for module in pkgutil.iter_modules(models.__path__, "models."):
        importlib.import_module(module.name)
    return SQLModel.metadata


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.execute(text("SELECT version_num FROM alembic_version")).scalar()


def _is_current(connection: Connection) -> bool:
    """Return whether the schema is this release's. Raise `Unusable` if it is newer, or the data has moved."""
    known, stored = known_revisions(), _revision(connection)
    if stored is not None and stored not in known:
        raise NewerSchema(
            f"the database was written by a newer Steward: its schema is at revision {stored}, "
            f"and this release knows only up to {known[-1]}; upgrade this one"
        )
    if connection.dialect.name == "sqlite" and connection.execute(IS_SEALED).first():
        raise Unusable(MOVED)
    return stored == known[-1]
