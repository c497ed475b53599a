"""`/steward`, answered privately in its ack."""

import re

from slack_bolt import Ack, App

from bot.contract.notices import OpenForm
from bot.runtime.steward import Steward
from bot.slack.client import Json
from bot.slack.listeners import forms
from bot.slack.listeners.interaction import Interaction
from bot.slack.listeners.typed import decode
from bot.workflow.commands import run_command


def register(app: App) -> None:
    app.command(re.compile(""))(command)  # a second installation may have had to rename it


def command(ack: Ack, steward: Steward, interaction: Interaction, body: Json) -> None:
    person = interaction.admit()
    answer = run_command(steward, person, decode(body.get("text") or ""))
    if isinstance(answer, OpenForm):
        forms.open_request(interaction, answer, person)
        ack()
    else:
        ack(interaction.private_message(answer))
