"""Handles "Handle with Steward" on a message. It counts as forwarding that message to Steward, with no comment.

Where no model can read the message, a skill's form is opened for it.
"""

import secrets

from slack_bolt import Ack, App

from bot.agent.llm.connect import has_model
from bot.contract.actors import Actor
from bot.contract.forms import Form
from bot.contract.notices import Call, Notice
from bot.contract.refusals import Refusal
from bot.locale import Link, t
from bot.messaging import inbox
from bot.messaging.outbox import Address
from bot.policy.signals import Signal, SignalKind
from bot.runtime.steward import Steward, Transaction
from bot.slack.attachments import as_forwarded
from bot.slack.client import Json
from bot.slack.listeners import forms
from bot.slack.listeners.interaction import Interaction
from bot.workflow.context import TransactionContext
from models.inbox import InboxItem

HANDLE, FORM = "steward.handle", "form.message"
TOOL = "tool"  # the form's choice of what to do


def register(app: App) -> None:
    app.message_shortcut(HANDLE)(handle)
    app.view(FORM)(submit_form)


def handle(ack: Ack, steward: Steward, interaction: Interaction, body: Json) -> None:
    person, needs_form = interaction.admit(), not has_model(steward.env, steward.config)
    with steward.write(scope=f"person:{person.id}") as tx:
        item = inbox.receive(
            tx,
            f"shortcut:{body['trigger_id']}",
            person.id,
            Address(person.id),
            files=_link(body),
            attachments=as_forwarded(body["message"]),
        )
        if item and needs_form:
            item.due_at = None  # the form answers it
    if item and item.id and needs_form:
        open_form(interaction, item.id, person)
    elif item:
        interaction.tell(Notice(t("I'm looking into it, and will answer in a direct message.")))
    ack()


def open_form(interaction: Interaction, item_id: int, person: Actor) -> None:
    """Open the form for a message that the person has passed on."""
    steward = interaction.steward
    with steward.read() as tx:
        text, skill = _passed_on(tx, item_id, person).forwarded, tx.registry.message_skill

    def make() -> Form:
        with steward.read() as tx:
            if skill and skill.message_form and (form := skill.message_form(TransactionContext(tx, person), text)):
                return form
        raise Refusal(t("No language model is set up, so I can't read messages. Please tell an admin."))

    interaction.open_when_ready(make, FORM, {"item": item_id, "key": f"form:{secrets.token_hex(12)}"})


def submit_form(ack: Ack, steward: Steward, interaction: Interaction) -> None:
    person = interaction.admit()
    with steward.read() as tx:
        item = _passed_on(tx, interaction.metadata["item"], person)
    given = forms.entries(interaction, person)
    forms.start_request(
        interaction,
        person,
        Call(given.pop(TOOL), given),
        forwarded=item.forwarded,
        files=[Link(**file) for file in item.files],
        signals=[Signal(SignalKind.UNTRUSTED)] if steward.config.signals.untrusted_text else [],
    )
    ack()


def _passed_on(tx: Transaction, item_id: int, person: Actor) -> InboxItem:
    item = tx.session.get(InboxItem, item_id)
    if item is None or item.cleared or item.user_id != person.id:
        raise Refusal(t("This button no longer works."))
    return item


def _link(body: Json) -> list[Link]:
    """Return a link to the message, by which a card or a ticket leads back to it."""
    domain, channel, ts = (body.get("team") or {}).get("domain"), body["channel"], body["message"]["ts"]
    url = f"https://{domain}.slack.com/archives/{channel['id']}/p{ts.replace('.', '')}"
    return [Link(url, f"#{channel.get('name') or channel['id']}")] if domain else []
