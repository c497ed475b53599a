"""`steward import` loads resources, bookings and managers from files."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path

import click

from bot.cli.formats import utf8_output
from bot.cli.wiring import open_context
from bot.runtime.importing.files import File
from bot.runtime.importing.managers import read_managers
from bot.runtime.importing.report import FileLocation, ImportRefused, Report, quoted
from bot.skills.booking.importing.bookings import import_bookings
from bot.skills.booking.importing.entries import ImportOptions
from bot.skills.booking.importing.resources import import_resources
from bot.workflow import managers
from bot.workflow.context import TransactionContext

FILE = click.Path(readable=False, path_type=Path)
DRY_RUN = click.option("--dry-run", is_flag=True, help="Check everything, and store nothing.")
ENCODING = click.option("--encoding", metavar="NAME", help="Such as cp1250, if letters come out wrong.")


@click.group("import")
def importing() -> None:
    """Bring in resources, bookings or people: all of a file, or none of it."""


@importing.command()
@click.argument("file", type=FILE)
@ENCODING
@DRY_RUN
def resources(file: Path, encoding: str | None, dry_run: bool) -> None:
    """Rooms, desks, parking and equipment, from CSV or XLSX."""
    with _reporting("resource", dry_run) as (context, report):
        import_resources(context, File.read(file, encoding, report), report, dry_run=dry_run)


@importing.command()
@click.argument("file", type=FILE)
@click.option("--resource", metavar="ID", help="The resource of every booking, whatever the file says.")
@click.option("--owner", metavar="USER", help="The owner of every booking: a member ID or an e-mail address.")
@click.option("--owners", type=FILE, metavar="FILE", help="A table of `name` and `owner`, for the file's user names.")
@click.option("--since", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="Leave out what ended before.")
@click.option("--day-first/--month-first", default=None, help="How to read a date such as 01/02/2030.")
@click.option("--skip-clashes", is_flag=True, help="Leave out bookings whose time is taken, and list them.")
@ENCODING
@DRY_RUN
def bookings(
    file: Path,
    resource: str | None,
    owner: str | None,
    owners: Path | None,
    since: datetime | None,
    day_first: bool | None,
    skip_clashes: bool,
    encoding: str | None,
    dry_run: bool,
) -> None:
    """Bookings, from CSV, XLSX or ICS. Importing a file again changes nothing."""
    with _reporting("booking", dry_run) as (context, report):
        names = File.read(owners, encoding, report) if owners else None
        options = ImportOptions(
            resource, owner, names, since.date() if since else None, day_first, skip_clashes, dry_run
        )
        import_bookings(context, File.read(file, encoding, report), options, _ask_order, report)


@importing.command()
@click.argument("file", type=FILE)
@ENCODING
@DRY_RUN
def people(file: Path, encoding: str | None, dry_run: bool) -> None:
    """Who manages whom, from CSV or XLSX as an HR system exports it."""
    with _reporting("manager", dry_run) as (context, report):
        changes = read_managers(context.tx, File.read(file, encoding, report), report)
        if changes and not dry_run:
            with context.write() as writing:
                managers.store(writing.tx, changes)


@contextmanager
def _reporting(noun: str, dry_run: bool) -> Iterator[tuple[TransactionContext, Report]]:
    report = Report(partial(click.echo, err=True))
    try:
        with open_context() as context:
            yield context, report
    except ImportRefused as refusal:
        raise click.ClickException(f"{refusal}\nNothing was stored.") from None
    click.echo("\n".join(report.summary(noun, dry_run=dry_run)), utf8_output())


def _ask_order(location: FileLocation, text: str) -> bool:
    """Ask at the terminal how to read an ambiguous date. Return True if the day comes first."""
    question = f"{location}: day and month could be swapped in {quoted(text)}, and no other date settles it"
    if not sys.stdin.isatty():
        raise ImportRefused(f"{question}; give --day-first or --month-first")
    first: str = click.prompt(f"{question}.\nWhich comes first?", type=click.Choice(["day", "month"]), err=True)
    return first == "day"
