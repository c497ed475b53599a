"""`steward backup` and `steward move-database`."""

import sqlite3
from contextlib import closing
from pathlib import Path

import click
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from bot.cli.wiring import open_steward
from bot.config.environment import database_url, read_environment
from models.db.backup import back_up
from models.db.database import Database
from models.migrations import Unusable
from models.migrations.moving import CannotMove, move


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the SQLite database to a new FILE. Steward may be running."""
    database = _sqlite_file(database_url(read_environment()), otherwise="back it up with pg_dump")
    if file.exists():
        raise click.ClickException(f"{file} exists, and a backup replaces nothing; give a new name")
    try:
        back_up(database, file)
    except OSError as error:
        raise click.ClickException(f"{file} cannot be written ({error.strerror})") from None
    except sqlite3.Error as error:
        raise click.ClickException(f"{database} was not copied ({error})") from None
    click.echo(f"Backed up {database} to {file}.")


@click.command("move-database")
@click.argument("url")
def move_database(url: str) -> None:
    """Move from SQLite to the empty PostgreSQL database at URL."""
    env = read_environment()
    file = _sqlite_file(database_url(env), otherwise="unset it, or set it to the SQLite database that is to move")
    if _address(url, "URL").get_backend_name() not in ("postgres", "postgresql"):
        raise click.ClickException("URL must name a PostgreSQL database; write postgresql://USER@HOST/NAME")
    try:
        with closing(Database(url)) as target, closing(open_steward(env).database) as source:
            counts = move(source, target)
    except ImportError:
        raise click.ClickException("PostgreSQL needs a driver; install Steward with its `postgres` extra") from None
    except (CannotMove, Unusable) as error:
        raise click.ClickException(f"nothing was moved: {error}") from None
    except DBAPIError as error:
        raise click.ClickException(f"the move did not finish: {str(error.orig).splitlines()[0]}") from None
    click.echo(f"Moved {sum(counts.values())} rows in {len(counts)} tables. {file} takes no more changes.")
    click.echo("Set STEWARD_DATABASE_URL to the new address, and start Steward again.")


def _sqlite_file(url: str, otherwise: str) -> Path:
    """Return the file of a SQLite database. For any other, end the command with the advice in `otherwise`."""
    address = _address(url, "STEWARD_DATABASE_URL")
    if address.get_backend_name() != "sqlite":
        raise click.ClickException(f"STEWARD_DATABASE_URL is not a SQLite database; {otherwise}")
    if not (file := Path(address.database or "")).is_file():
        raise click.ClickException(f"there is no database at {file}; run this in the folder that has steward.yml")
    return file


def _address(url: str, name: str) -> URL:
    try:
        return make_url(url)
    except (ArgumentError, ValueError):
        raise click.ClickException(f"{name} is no database address, such as postgresql://USER@HOST/NAME") from None
