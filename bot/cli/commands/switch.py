"""`steward stop` and `steward resume`: the stop switch, for when Slack is out of reach."""

from collections.abc import Callable
from contextlib import closing

import click

from bot.cli.wiring import open_steward
from bot.config.environment import read_environment
from bot.contract.context import Context
from bot.contract.notices import Notice
from bot.contract.refusals import Refusal
from bot.runtime import people
from bot.skills.admin import switch
from bot.skills.admin.wording import COMMAND_LINE
from bot.workflow.context import TransactionContext


@click.command()
def stop() -> None:
    """Let nothing be changed without a person's yes, in every process at once."""
    _throw(switch.stop, [])


@click.command()
@click.argument("scenario", required=False)
def resume(scenario: str | None) -> None:
    """Lift the stop switch, or close a scenario's breaker."""
    _throw(switch.resume, [scenario] if scenario else [])


def _throw(command: Callable[[Context, list[str]], Notice], words: list[str]) -> None:
    steward = open_steward(read_environment())
    with closing(steward.database), steward.read() as tx:
        operator = people.actor(tx, COMMAND_LINE)
        reader = people.reader(tx, operator)
        try:
            notice = command(TransactionContext(tx, operator), words)
        except Refusal as refusal:
            raise click.ClickException(reader.read(refusal.reason)) from None
        for part in (notice.text, *(line.text for line in notice.lines)):
            click.echo(reader.read(part))
