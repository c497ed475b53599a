"""`steward export`: what is stored, to standard output."""

from contextlib import closing

import click

from bot.cli import records
from bot.cli.formats import WRITERS
from bot.cli.streams import utf8_output
from bot.cli.wiring import open_steward
from bot.config.environment import read_environment
from bot.config.file import no_such
from bot.contract import actors
from bot.runtime import people
from bot.workflow.context import TransactionContext


@click.command()
@click.argument("what")
@click.option("--format", "form", type=click.Choice(list(WRITERS)), default="json", show_default=True)
def export(what: str, form: str) -> None:
    """Print bookings, resources, runs or audit.

    `runs --format md` is the table of decisions.
    """
    steward = open_steward(read_environment())
    with closing(steward.database), steward.read() as tx:
        exports = {name: rows for skill in tx.registry.skills.values() for name, rows in skill.exports.items()}
        exports |= {"runs": records.decision_rows if form == "md" else records.run_rows, "audit": records.audit_rows}
        if what not in exports:
            raise click.UsageError(no_such("export", what, exports))
        WRITERS[form](exports[what](TransactionContext(tx, people.actor(tx, actors.STEWARD))), utf8_output())
