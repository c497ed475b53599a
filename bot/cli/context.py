"""Gives a one-off command the same `Context` that a skill gets."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import click

from bot.cli.wiring import open_steward
from bot.config.environment import read_environment
from bot.contract.actors import STEWARD
from bot.contract.refusals import Refusal
from bot.runtime import people
from bot.runtime.steward import Steward
from bot.workflow.context import TransactionContext


@contextmanager
def open_context(user_id: str = STEWARD, steward: Steward | None = None) -> Iterator[TransactionContext]:
    """Give a read-only context that acts for this user, and close the database after. A `Refusal` ends the command."""
    steward = steward or open_steward(read_environment())
    with closing(steward.database), steward.read() as tx:
        context = TransactionContext(tx, people.actor(tx, user_id))
        try:
            yield context
        except Refusal as refusal:
            raise click.ClickException(context.render(refusal.reason)) from None
