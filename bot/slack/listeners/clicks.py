"""Buttons. What a click decides is stored before it is acknowledged."""

import hashlib
import json
import re
from collections.abc import Callable
from datetime import UTC, datetime

from slack_bolt import Ack, App

from bot.contract.actors import Actor
from bot.contract.notices import Action, Call, Notice, OpenForm
from bot.contract.refusals import Refusal
from bot.handoff import actions
from bot.handoff.views import TicketAction
from bot.locale import t
from bot.messaging import inbox
from bot.runtime.steward import Steward
from bot.slack.listeners import forms
from bot.slack.listeners.interaction import Interaction
from bot.slack.render.blocks import REPEAT, Generic
from bot.workflow import commands, undo
from bot.workflow.approval import decisions
from bot.workflow.approval.decisions import CardRef


def register(app: App) -> None:
    app.action(re.compile(""))(press)


def press(ack: Ack, steward: Steward, interaction: Interaction) -> None:
    action_id = interaction.body["actions"][0]["action_id"].partition(REPEAT)[0]
    if action_id != Generic.VISIT:
        HANDLERS.get(action_id, unknown)(steward, interaction, interaction.admit())
        interaction.refresh_home()
    ack()


def approve(steward: Steward, click: Interaction, person: Actor) -> None:
    with steward.write() as tx:
        decisions.approve(tx, CardRef.parse(click.value), person)


def edit(steward: Steward, click: Interaction, person: Actor) -> None:
    forms.open_edit(click, CardRef.parse(click.value), person)


def reject(steward: Steward, click: Interaction, person: Actor) -> None:
    shown = CardRef.parse(click.value)
    with steward.write() as tx:
        run = decisions.rejectable(tx, shown, person)
        if run.requester == person.id:  # they owe themselves no reason
            decisions.reject(tx, shown, person)
            return
    forms.open_rejection(click, shown, run)


def withdraw(steward: Steward, click: Interaction, person: Actor) -> None:
    with steward.write() as tx:
        decisions.withdraw(tx, click.value, person)
    if click.container.get("is_ephemeral"):  # such a list is never redrawn
        click.tell(Notice(t("Your request is withdrawn.")))


def show(steward: Steward, click: Interaction, person: Actor) -> None:
    with steward.write() as tx:
        decisions.show(tx, click.value, person)
    if click.is_in_channel:
        click.tell(Notice(t("The card is on its way to your direct messages.")))


def take_back(steward: Steward, click: Interaction, person: Actor) -> None:
    with steward.write() as tx:
        undo.begin(tx, click.value, person)


def claim(steward: Steward, click: Interaction, person: Actor) -> None:
    with steward.write() as tx:
        actions.claim(tx, click.value, person)
    click.tell(Notice(t("Ticket {id} is yours. Please answer in its thread.", id=click.value)))


def share(steward: Steward, click: Interaction, person: Actor) -> None:
    with steward.write() as tx:
        actions.share(tx, click.value, person)


def resolve(steward: Steward, click: Interaction, person: Actor) -> None:
    with steward.write() as tx:
        actions.resolve(tx, click.value, person)
    if click.container.get("is_ephemeral"):
        click.tell(Notice(t("Ticket {id} is resolved.", id=click.value)))


def call(steward: Steward, click: Interaction, person: Actor) -> None:
    pressed = json.dumps([person.id, click.container.get("channel_id"), click.container.get("message_ts"), click.value])
    button = hashlib.blake2b(pressed.encode(), digest_size=12).hexdigest()
    at = datetime.fromtimestamp(float(click.body["actions"][0]["action_ts"]), UTC)
    with steward.write() as tx:
        inbox.receive_press(tx, button, at, person.id, click.place, Call(**json.loads(click.value)))


def open_form(steward: Steward, click: Interaction, person: Actor) -> None:
    forms.open_request(click, OpenForm(**json.loads(click.value)), person)


def run_command(steward: Steward, click: Interaction, person: Actor) -> None:
    answer = commands.run_command(steward, person, click.value)
    if isinstance(answer, OpenForm):
        forms.open_request(click, answer, person)
    else:
        click.tell(answer)


def unknown(steward: Steward, click: Interaction, person: Actor) -> None:
    raise Refusal(t("This button no longer works."))


HANDLERS: dict[str, Callable[[Steward, Interaction, Actor], None]] = {
    Action.APPROVE: approve,
    Action.EDIT: edit,
    Action.REJECT: reject,
    Action.WITHDRAW: withdraw,
    Action.SHOW: show,
    Action.UNDO: take_back,
    TicketAction.CLAIM: claim,
    TicketAction.SHARE: share,
    TicketAction.RESOLVE: resolve,
    Generic.CALL: call,
    Generic.OPEN_FORM: open_form,
    Generic.RUN_COMMAND: run_command,
}
