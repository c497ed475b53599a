"""Brings a database to the schema of this release."""

import importlib
import pkgutil
from pathlib import Path

from sqlalchemy import MetaData, inspect, text
from sqlmodel import SQLModel

import models
from models.database import Database

FOLDER = Path(__file__).parent


class NewerSchema(Exception):
    """The database was migrated by a later release."""


def known_revisions() -> list[str]:
    """Revisions are numbered in order, and each file's name starts with its number."""
    return sorted(path.name.partition("_")[0] for path in (FOLDER / "versions").glob("[0-9]*.py"))


def stored_revision(database: Database) -> str | None:
    with database.engine.connect() as connection:
        if not inspect(connection).has_table("alembic_version"):
            return None
        return connection.execute(text("SELECT version_num FROM alembic_version")).scalar()


def migrate(database: Database, to: str | None = None) -> None:
    """Safe for processes that start together: the one that gets to write first does the work."""
    known, stored = known_revisions(), stored_revision(database)
    if stored is not None and stored not in known:
        raise NewerSchema(f"its schema is at revision {stored}, and this release knows only up to {known[-1]}")
    if stored == known[-1]:
        return

    from alembic import command
    from alembic.config import Config

    with database.write() as session:
        config = Config(attributes={"connection": session.connection()})
        config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
        command.upgrade(config, to or "head")


def all_tables() -> MetaData:
    for module in pkgutil.iter_modules(models.__path__, "models."):
        importlib.import_module(module.name)
    return SQLModel.metadata
