"""Handles `/steward`. Its answer goes in the ack, where only the person who typed it sees it."""

import re

from slack_bolt import Ack, App

from bot.contract.actors import Actor
from bot.contract.notices import Notice, OpenForm
from bot.slack.listeners import forms
from bot.slack.listeners.interaction import Interaction
from bot.slack.render.mrkdwn import decode
from bot.workflow.commands import run_command


def register(app: App) -> None:
    app.command(re.compile(""))(command)  # any name, since a second installation must rename the command


def command(ack: Ack, interaction: Interaction) -> None:
    notice = run(interaction, interaction.admit(), decode(interaction.body.get("text") or ""))
    ack(interaction.private_message(notice) if notice else "")


def run(interaction: Interaction, person: Actor, text: str) -> Notice | None:
    """Run a command, and return its notice. If it answers with a form, open that and return None."""
    answer = run_command(interaction.steward, person, text)
    if isinstance(answer, OpenForm):
        forms.open_request(interaction, answer, person)
        return None
    return answer
