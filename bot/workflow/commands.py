"""Runs `/steward …`, whether it was typed or came from a button."""

import unicodedata

from bot.locale import t
from bot.workflow.context import Context
from bot.workflow.notices import Notice, OpenForm
from bot.workflow.people import Actor
from bot.workflow.refusals import Refusal
from bot.workflow.steward import Steward

QUOTES = "\"'“”‘’`"


def run_command(steward: Steward, actor: Actor, text: str) -> Notice | OpenForm:
    words = [word.strip(QUOTES) for word in unicodedata.normalize("NFKC", text).split()]
    name, *rest = [word for word in words if word] or ["help"]
    command = steward.toolbox.commands.get(name.lower())
    if command is None:
        raise Refusal(t("There is no command “{name}”. Try `/steward help`.", name=name))
    if command.admins_only and not actor.is_admin:
        raise Refusal(t("Only Steward's admins can use that command."))
    with steward.read() as tx:
        return command.run(Context(tx, actor), rest)
