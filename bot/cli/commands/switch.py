"""`steward stop` and `steward resume` work the stop switch when Slack is out of reach."""

from collections.abc import Callable

import click

from bot.cli.wiring import open_context
from bot.contract.context import Context
from bot.contract.notices import Notice
from bot.skills.admin import switch
from bot.skills.admin.wording import COMMAND_LINE


@click.command()
def stop() -> None:
    """Let nothing be changed without a person's yes, in every process at once."""
    _run_admin_command(switch.stop, [])


@click.command()
@click.argument("scenario", required=False)
def resume(scenario: str | None) -> None:
    """Lift the stop switch, or close a scenario's breaker."""
    _run_admin_command(switch.resume, [scenario] if scenario else [])


def _run_admin_command(command: Callable[[Context, list[str]], Notice], words: list[str]) -> None:
    with open_context(COMMAND_LINE) as context:
        notice = command(context, words)
        for part in (notice.text, *(line.text for line in notice.lines)):
            click.echo(context.render(part))
