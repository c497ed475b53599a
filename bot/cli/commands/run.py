"""`steward run`, `serve`, `worker` and `beat`: the commands that run until they are stopped."""

from collections.abc import Collection

import click

from bot.cli.logs import log_to_stderr
from bot.cli.serving import ALL_ROLES, Role, running
from bot.config.environment import read_environment


@click.command()
def run() -> None:
    """Run the Slack listener, HTTP routes, worker and beat in one process."""
    _run_until_stopped(ALL_ROLES)


@click.command()
def serve() -> None:
    """Run only the Slack listener and HTTP routes."""
    _run_until_stopped([Role.LISTENER])


@click.command()
def worker() -> None:
    """Run only a worker. Start as many as you need."""
    _run_until_stopped([Role.WORKER])


@click.command()
def beat() -> None:
    """Run only beat, which starts each sweep."""
    _run_until_stopped([Role.BEAT])


def _run_until_stopped(roles: Collection[Role]) -> None:
    log_to_stderr()
    with running(read_environment(), roles) as steward:
        steward.wait()
