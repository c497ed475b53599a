"""Handles button clicks. A button's action id picks its function in `HANDLERS`, which finishes before the ack."""

import hashlib
import json
import re
from collections.abc import Callable

from slack_bolt import Ack, App

from bot.contract.actors import Actor
from bot.contract.notices import MESSAGE_FORM, Call, CardAction, Notice, OpenForm
from bot.contract.refusals import Refusal
from bot.handoff import actions, claims, intake, views
from bot.handoff.views import TicketAction
from bot.locale import t
from bot.messaging import inbox
from bot.slack import home
from bot.slack.listeners import commands, forms, shortcuts
from bot.slack.listeners.interaction import Interaction
from bot.slack.render.blocks import DUPLICATE_MARK, GenericAction
from bot.workflow import tickets, undo
from bot.workflow.approval import decisions
from bot.workflow.approval.decisions import CardRef
from models.tickets import Cause, Outcome


def register(app: App) -> None:
    app.action(re.compile(""))(press)


def press(ack: Ack, interaction: Interaction) -> None:
    action_id = interaction.body["actions"][0]["action_id"].partition(DUPLICATE_MARK)[0]
    if action_id != GenericAction.VISIT:  # Slack opens a link by itself
        HANDLERS.get(action_id, unknown)(interaction, interaction.admit())
        interaction.refresh_home()
    ack()


def approve(click: Interaction, person: Actor) -> None:
    with click.steward.write() as tx:
        decisions.approve(tx, CardRef.parse(click.value), person, click.pressed_at)


def approve_several(click: Interaction, person: Actor) -> None:
    forms.open_batch(click, click.value.split(","), person)


def turn_page(click: Interaction, person: Actor) -> None:
    click.turn_home_to(int(click.value))


def edit(click: Interaction, person: Actor) -> None:
    forms.open_edit(click, CardRef.parse(click.value), person)


def reject(click: Interaction, person: Actor) -> None:
    card = CardRef.parse(click.value)
    with click.steward.write() as tx:
        run = decisions.rejectable(tx, card, person)
        if run.requester == person.id:  # only an approver is asked for a reason
            decisions.reject(tx, card, person)
            return
    forms.open_rejection(click, card, run)


def ask(click: Interaction, person: Actor) -> None:
    forms.open_question(click, CardRef.parse(click.value), person)


def answer(click: Interaction, person: Actor) -> None:
    run_id, _, number = click.value.partition(":")
    forms.open_answer(click, run_id, int(number), person)


def withdraw(click: Interaction, person: Actor) -> None:
    with click.steward.write() as tx:
        decisions.withdraw(tx, click.value, person)
    if click.is_ephemeral:  # Slack cannot update an ephemeral message
        click.tell(Notice(t("Your request is withdrawn.")))


def show(click: Interaction, person: Actor) -> None:
    with click.steward.write() as tx:
        decisions.show(tx, click.value, person)
    if click.is_in_channel:
        click.tell(Notice(t("The card is on its way to your direct messages.")))


def begin_undo(click: Interaction, person: Actor) -> None:
    with click.steward.write() as tx:
        undo.begin(tx, click.value, person)


def ask_a_person(click: Interaction, person: Actor) -> None:
    with click.steward.write() as tx:
        intake.ask_about(tx, [int(item_id) for item_id in click.value.split(",")], person, click.place)


def carry_out(click: Interaction, person: Actor) -> None:
    ticket_id, _, version = click.value.partition(":")
    click.tell(tickets.carry_out(click.steward, ticket_id, int(version), person))


def claim(click: Interaction, person: Actor) -> None:
    with click.steward.write() as tx:
        claims.claim(tx, click.value, person)
    click.tell(Notice(t("Ticket {id} is yours. Please answer in its thread.", id=click.value)))


def share(click: Interaction, person: Actor) -> None:
    with click.steward.write() as tx:
        actions.share(tx, click.value, person)


def resolve(click: Interaction, person: Actor) -> None:
    ticket_id, _, outcome = click.value.partition(":")
    with click.steward.write() as tx:
        if outcome:
            ticket = tickets.record_outcome(tx, ticket_id, person, happened=outcome == Outcome.HAPPENED)
        else:
            ticket = actions.resolve(tx, ticket_id, person)
    if ticket.cause == Cause.UNKNOWN_OUTCOME and not outcome:  # the plain Resolve that older posts have
        click.tell(views.ask_for_outcome(ticket))
    elif click.is_ephemeral:
        click.tell(Notice(t("Ticket {id} is resolved.", id=ticket_id)))


def decline(click: Interaction, person: Actor) -> None:
    forms.open_decline(click, click.value, person)


def call_tool(click: Interaction, person: Actor) -> None:
    """Queue a skill's `Call` button in the inbox, under a key that makes a double click count once."""
    pressed = json.dumps([person.id, click.container.get("channel_id"), click.container.get("message_ts"), click.value])
    button = hashlib.blake2b(pressed.encode(), digest_size=12).hexdigest()
    with click.steward.write() as tx:
        inbox.receive_press(tx, button, click.pressed_at, person.id, click.place, Call(**json.loads(click.value)))


def open_form(click: Interaction, person: Actor) -> None:
    forms.open_request(click, OpenForm(**json.loads(click.value)), person)


def open_message_form(click: Interaction, person: Actor) -> None:
    shortcuts.open_form(click, int(click.value), person)


def run_command(click: Interaction, person: Actor) -> None:
    if notice := commands.run(click, person, click.value):
        click.tell(notice)


def unknown(click: Interaction, person: Actor) -> None:
    raise Refusal(t("This button no longer works."))


HANDLERS: dict[str, Callable[[Interaction, Actor], None]] = {
    CardAction.APPROVE: approve,
    CardAction.SEVERAL: approve_several,
    CardAction.EDIT: edit,
    CardAction.REJECT: reject,
    CardAction.ASK: ask,
    CardAction.ANSWER: answer,
    CardAction.WITHDRAW: withdraw,
    CardAction.SHOW: show,
    CardAction.UNDO: begin_undo,
    TicketAction.ASK: ask_a_person,
    TicketAction.CLAIM: claim,
    TicketAction.CARRY_OUT: carry_out,
    TicketAction.DECLINE: decline,
    TicketAction.SHARE: share,
    TicketAction.RESOLVE: resolve,
    MESSAGE_FORM: open_message_form,
    home.TURN_PAGE: turn_page,
    GenericAction.CALL: call_tool,
    GenericAction.OPEN_FORM: open_form,
    GenericAction.RUN_COMMAND: run_command,
}
