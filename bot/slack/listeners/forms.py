"""Opens the forms, and handles their submissions: to make, edit, reject or ask about a request, or approve several."""

import secrets
from enum import StrEnum
from typing import Any

from slack_bolt import Ack, App

from bot.contract.actors import Actor
from bot.contract.forms import Form, FormField
from bot.contract.notices import Call, Notice, OpenForm
from bot.handoff import fulfilment, views
from bot.locale import t
from bot.messaging.outbox import Address
from bot.runtime.steward import Steward
from bot.slack.client import Json
from bot.slack.listeners.interaction import Interaction
from bot.slack.render import modals
from bot.workflow import requests, runs
from bot.workflow.approval import batches, decisions, edits, questions
from bot.workflow.approval.decisions import CardRef
from bot.workflow.context import TransactionContext
from bot.workflow.views import batches as batch_views
from models.runs import Run

CARD = "shown"  # the key in a form's metadata that names its card


class Callback(StrEnum):
    EDIT = "form.edit"
    REJECT = "form.reject"
    QUESTION = "form.question"
    ANSWER = "form.answer"
    BATCH = "form.batch"
    REQUEST = "form.request"
    DECLINE = "form.decline"


def register(app: App) -> None:
    app.view(Callback.EDIT.value)(submit_edit)
    app.view(Callback.REJECT.value)(submit_rejection)
    app.view(Callback.QUESTION.value)(submit_question)
    app.view(Callback.ANSWER.value)(submit_answer)
    app.view(Callback.BATCH.value)(submit_batch)
    app.view(Callback.REQUEST.value)(submit_request)
    app.view(Callback.DECLINE.value)(submit_decline)


def open_edit(interaction: Interaction, card: CardRef, person: Actor) -> None:
    with interaction.steward.read() as tx:
        form = edits.form_for(tx, card, person)
    interaction.open(form, Callback.EDIT, {CARD: str(card)})


def submit_edit(ack: Ack, steward: Steward, interaction: Interaction) -> None:
    person = interaction.admit()
    values = modals.submitted(interaction.view, person.zone)
    warnings = edits.edit(steward, CardRef.parse(interaction.metadata[CARD]), person, values)
    interaction.refresh_home()
    if not warnings:
        ack()
        return
    text = t("Your changes are saved, but not approved yet, because there is a new warning. Please answer on the card.")
    notice = Notice(text, warnings=warnings)
    ack(response_action="update", view=interaction.draw(lambda reader: modals.dialog(reader, notice)))


def open_rejection(interaction: Interaction, card: CardRef, run: Run) -> None:
    reason = FormField("reason", t("Why?"), "long_text", optional=True, hint=t("The person who asked will see this."))
    form = Form(t("Reject the request"), t("Reject"), [reason], runs.proposal_of(run).question)
    interaction.open(form, Callback.REJECT, {CARD: str(card)})


def submit_rejection(ack: Ack, steward: Steward, interaction: Interaction) -> None:
    person = interaction.admit()
    reason = modals.submitted(interaction.view, person.zone)["reason"] or ""
    with steward.write() as tx:
        decisions.reject(tx, CardRef.parse(interaction.metadata[CARD]), person, reason)
    interaction.refresh_home()
    ack()


def open_question(interaction: Interaction, card: CardRef, person: Actor) -> None:
    with interaction.steward.read() as tx:
        run = questions.askable(tx, card, person)
    text = FormField("text", t("Your question"), "long_text", hint=t("It goes on the card, and so does the answer."))
    form = Form(t("Ask the requester"), t("Send"), [text], runs.proposal_of(run).question)
    interaction.open(form, Callback.QUESTION, {CARD: str(card)})


def submit_question(ack: Ack, steward: Steward, interaction: Interaction) -> None:
    person = interaction.admit()
    text = modals.submitted(interaction.view, person.zone)["text"] or ""
    with steward.write() as tx:
        questions.ask(tx, CardRef.parse(interaction.metadata[CARD]), person, text)
    interaction.refresh_home()
    ack()


def open_answer(interaction: Interaction, run_id: str, number: int, person: Actor) -> None:
    with interaction.steward.read() as tx:
        question = questions.of(questions.answerable(tx, run_id, person))[number]
    text = FormField("text", t("Your answer"), "long_text", hint=t("Everyone who sees the card will see this."))
    form = Form(t("Answer the question"), t("Send"), [text], question.text)
    interaction.open(form, Callback.ANSWER, {"run": run_id, "number": number})


def submit_answer(ack: Ack, steward: Steward, interaction: Interaction) -> None:
    person, metadata = interaction.admit(), interaction.metadata
    text = modals.submitted(interaction.view, person.zone)["text"] or ""
    with steward.write() as tx:
        questions.answer(tx, metadata["run"], metadata["number"], person, text)
    ack()


def open_batch(interaction: Interaction, run_ids: list[str], person: Actor) -> None:
    with interaction.steward.read() as tx:
        cards = batch_views.offer(tx, batches.approvable(tx, run_ids, person))
    form = modals.Checklist(
        t("Approve several"), t("Approve those ticked"), batches.NOT_ROUTINE, t("Approve this?"), cards
    )
    interaction.open(form, Callback.BATCH, {})


def submit_batch(ack: Ack, steward: Steward, interaction: Interaction) -> None:
    person = interaction.admit()
    ticked = [CardRef.parse(card) for card, is_on in modals.submitted(interaction.view, person.zone).items() if is_on]
    with steward.write() as tx:
        outcome = batch_views.outcome(tx, len(ticked), batches.approve(tx, ticked, person))
    interaction.refresh_home()
    ack(response_action="update", view=interaction.draw(lambda reader: modals.dialog(reader, outcome)))


def open_decline(interaction: Interaction, ticket_id: str, person: Actor) -> None:
    with interaction.steward.read() as tx:
        ticket = fulfilment.declinable(tx, ticket_id, person)
    reason = FormField("reason", t("Why?"), "long_text", hint=t("The person who asked will see this."))
    form = Form(t("It can't be done"), t("Close the ticket"), [reason], views.subject(ticket))
    interaction.open(form, Callback.DECLINE, {"ticket": ticket_id})


def submit_decline(ack: Ack, steward: Steward, interaction: Interaction) -> None:
    person = interaction.admit()
    reason = modals.submitted(interaction.view, person.zone)["reason"] or ""
    with steward.write() as tx:
        fulfilment.decline(tx, interaction.metadata["ticket"], person, reason)
    interaction.refresh_home()
    ack()


def open_request(interaction: Interaction, wanted: OpenForm, person: Actor) -> None:
    tool = interaction.steward.registry.write_tool(wanted.form_of)
    with interaction.steward.read() as tx:
        fields = tool.fields(TransactionContext(tx, person), wanted.arguments)
    asked = {field.name for field in fields}
    fixed = {name: value for name, value in wanted.arguments.items() if name not in asked}
    metadata = {"tool": tool.name, "fixed": fixed, "key": f"form:{secrets.token_hex(12)}"}
    interaction.open(Form(tool.form_title, t("Submit"), fields), Callback.REQUEST, metadata)


def submit_request(ack: Ack, steward: Steward, interaction: Interaction) -> None:
    person, metadata = interaction.admit(), interaction.metadata
    start_request(interaction, person, Call(metadata["tool"], metadata["fixed"] | entries(interaction, person)))
    ack()


def entries(interaction: Interaction, person: Actor) -> Json:
    """Return what was entered in a submitted form, without the inputs that were left empty."""
    return {name: value for name, value in modals.submitted(interaction.view, person.zone).items() if value is not None}


def start_request(interaction: Interaction, person: Actor, call: Call, **background: Any) -> None:
    """Start a run from a submitted form, which counts as the person's confirmation. `background` is for its origin."""
    origin = requests.Origin(
        interaction.metadata["key"],
        answer_to=Address(person.id),
        conversation_id=person.id,
        texts=[value for value in entries(interaction, person).values() if isinstance(value, str)],
        confirmed=True,
        **background,
    )
    requests.request(interaction.steward, person, call, origin)
    interaction.refresh_home()
