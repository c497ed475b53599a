"""`steward erase` deletes one person's messages, to-dos, reminders and memories."""

import sys
from contextlib import closing

import click

from bot.cli.wiring import open_steward
from bot.config.environment import read_environment
from bot.contract import actors
from bot.contract.refusals import Refusal
from bot.runtime import people
from bot.skills.admin.wording import COMMAND_LINE
from bot.workflow import erasure
from models.db.database import Database, DatabaseDown
from models.people import Person

LABELS = {
    "messages": "messages and button presses",
    "transcript": "entries in the model's transcripts",
    "quotes": "quotes of them in others' threads and forwards",
    "notes": "notes for the model",
    "posts": "stored answers to them, and replies passed on for them",
    "tickets": "tickets' text",
    "replies": "their replies to tickets",
    "runs": "copies in runs and receipts",
    "todos": "to-dos",
    "memory": "memories",
}
KEPT = (
    "Kept: the audit log, model costs, their profile and preferences, and their bookings, refunds and other runs "
    "with the titles and reasons in them.\nWhat is in Slack itself, or in a backup, is not touched."
)


@click.command()
@click.argument("user")
@click.option("--yes", is_flag=True, help="Don't ask first.")
def erase(user: str, yes: bool) -> None:
    """Erase the messages, to-dos, reminders and memories of USER, a Slack member ID. Steward may be running."""
    if not (actors.is_person(user) and user.isalnum() and user.isupper()):
        raise click.BadParameter("write a member ID such as U012AB3CD (profile, ⋮, Copy member ID)", param_hint="USER")
    steward = open_steward(read_environment())
    with closing(steward.database):
        with steward.read() as tx:
            known, reader = tx.session.get(Person, user), people.reader(tx, people.actor(tx, COMMAND_LINE))
        who = f"{known.name} ({user})" if known and known.name else user
        if not yes and sys.stdin.isatty():
            question = f"Erase the messages, to-dos, reminders and memories of {who}? This cannot be undone."
            click.confirm(question, abort=True)
        try:
            with steward.write() as tx:
                removed = erasure.erase(tx, user, COMMAND_LINE)
        except Refusal as refusal:
            raise click.ClickException(reader.read(refusal.reason)) from None
        lines = [f"{count:>7}  {LABELS.get(kind, kind)}" for kind, count in removed.items() if count]
        report = [f"Erased for {who}:", *lines, KEPT] if lines else [f"Nothing of {who} was found to erase."]
        click.echo("\n".join(report))
        if steward.database.is_sqlite and not _rewrite_file(steward.database):
            raise click.ClickException("the file could not be rewritten, so it may hold remnants; run this again")


def _rewrite_file(database: Database) -> bool:
    """Rewrite the SQLite file, whose free pages and log still hold deleted text. Return whether that worked."""
    try:
        with database.engine.connect() as connection:
            connection.exec_driver_sql("VACUUM")
            return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy
    except DatabaseDown:
        return False
