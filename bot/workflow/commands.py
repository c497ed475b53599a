"""Runs `/steward …`, whether it was typed or came from a button."""

from bot.contract.actors import Actor
from bot.contract.notices import Notice, OpenForm
from bot.contract.refusals import Refusal
from bot.locale import t
from bot.locale.text import one_width
from bot.messaging import limits
from bot.runtime.steward import Steward
from bot.workflow.context import TransactionContext

QUOTES = "\"'“”‘’`"


def run_command(steward: Steward, actor: Actor, text: str) -> Notice | OpenForm:
    """Run the command that the text names, and return its answer."""
    if over := limits.too_long(steward.config, text):
        raise over
    words = [word.strip(QUOTES) for word in one_width(text).split()]
    name, *rest = [word for word in words if word] or ["help"]
    command = steward.registry.commands.get(name.lower())
    if command is None:
        raise Refusal(t("There is no command “{name}”. Try `/steward help`.", name=name))
    if command.admins_only and not actor.is_admin:
        raise Refusal(t("Only Steward's admins can use that command."))
    with steward.read() as tx:
        return command.run(TransactionContext(tx, actor), rest)
