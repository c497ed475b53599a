"""`steward understand` shows which tool call the router makes of each line."""

from datetime import UTC, datetime
from tempfile import TemporaryDirectory

import click

from bot.agent import router
from bot.agent.guess import reading
from bot.cli.formats import as_json, utf8_input, utf8_output
from bot.cli.setup import read_setup
from bot.cli.wiring import open_context, open_steward
from bot.config.environment import read_environment
from bot.contract.intents import Guess
from bot.contract.notices import Call
from bot.runtime.steward import real_time
from bot.workflow.context import TransactionContext

SOMEONE = "U0SOMEONE"


@click.command()
@click.option("--now", type=datetime.fromisoformat, metavar="LOCAL_TIME", help="Such as 2030-01-07T09:00.")
def understand(now: datetime | None) -> None:
    """Show what the router makes of each line of standard input.

    It knows only what is in the config, and stores nothing.
    """
    env, out = read_environment(), utf8_output()
    setup = read_setup(env)
    moment = now.replace(tzinfo=now.tzinfo or setup.config.zone) if now else real_time()
    with TemporaryDirectory(prefix="steward-") as folder:
        env["STEWARD_DATABASE_URL"] = f"sqlite:///{folder}/steward.db"
        steward = open_steward(env, setup, clock=lambda: moment.astimezone(UTC))
        with open_context(SOMEONE, steward) as context:
            for line in utf8_input():
                print(as_json(_meaning(context, line)), file=out, flush=True)


def _meaning(context: TransactionContext, text: str) -> dict[str, object]:
    """Return the router's call for a line, or else its guess. A hidden tool only asks back, so it counts as no call."""
    call = router.understand(context, text)
    if isinstance(call, Call) and not context.tx.registry.tool(call.tool).hidden:
        return {"tool": call.tool, "arguments": call.arguments}
    reading.training(context.tx.steward).start().result()  # however long it takes, so that all lines are read alike
    guess = router.fall_back(context, text)
    found = {"tool": guess.tool, "arguments": guess.arguments} if isinstance(guess, Guess | Call) else None
    return {"tool": None, "guess": found}
