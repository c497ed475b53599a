"""Edits of a waiting run. An edit makes a new version, which is proposed and judged afresh."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from dataclasses import asdict
from datetime import datetime, timedelta
from typing import Any

from pydantic_core import to_jsonable_python

from bot.contract import actors, json_values
from bot.contract.actors import Actor
from bot.contract.forms import Form, FormField
from bot.contract.refusals import Refusal
from bot.contract.tools import Proposal, WriteTool
from bot.handoff.opening import is_private
from bot.locale import Part, t
from bot.runtime import audit
from bot.runtime.steward import Steward, Transaction
from bot.workflow import outcomes, proposals, runs
from bot.workflow.approval import decisions, rechecks, revisions, votes
from bot.workflow.approval.decisions import CardRef
from bot.workflow.approval.flow import advance
from models.runs import Run

PROPOSE_WITHIN_SECONDS = 2  # a form's errors must go back in Slack's ack


def form_for(tx: Transaction, card: CardRef, by: Actor) -> Form:
    """Return the Edit form, without the fields that are kept from this person."""
    run = decisions.still_open(tx, card)
    decisions.seat_of(tx, run, by)
    tool, proposal = tx.registry.write_tool(run.tool), runs.proposal_of(run)
    if not (tool.editable and proposal.editable):
        raise Refusal(t("This request cannot be edited. Please approve or reject it as it stands."))
    kept = () if by.id == run.requester else tool.secrets(proposal.arguments)
    fields = [field for field in tool.fields(runs.context_of(tx, run), proposal.arguments) if field.name not in kept]
    return Form(tool.form_title, t("Save and approve"), fields, proposal.question)


def edit(steward: Steward, card: CardRef, by: Actor, values: Mapping[str, Any]) -> list[Part]:
    """Apply a submitted Edit form, in which a field left empty is None, and return the warnings that it brings.

    Unless it brings one, the edit also counts as this person's yes.
    """
    with steward.read() as tx:
        fields = form_for(tx, card, by).fields
        run = decisions.still_open(tx, card)
    tool, old = steward.registry.write_tool(run.tool), runs.proposal_of(run)
    given = _with_entries(old.arguments, fields, _moved_together(fields, values))
    new, was_outdated = _propose_in_time(steward, run, tool, given)
    warnings = [anomaly for anomaly in new.anomalies if anomaly not in old.anomalies]
    if was_outdated:
        warnings.append(t("The facts have changed since you saw this. Please look at the card again."))
    with steward.write() as tx:
        run = decisions.still_open(tx, card)
        before = runs.typed_arguments(run, tool)
        if before is not None and json_values.is_same(dict(new.arguments), dict(before)) and not warnings:
            decisions.approve(tx, card, by)  # no new version, so that others' votes stand
            return []
        step, seat = runs.STEP_OF[run.state], decisions.seat_of(tx, run, by)
        _revise(tx, run, tool, new, by)
        if not warnings:
            votes.cast(tx, run, step, seat.holder, by.id, seat.stage)
        advance(tx, run)
    return warnings


def _moved_together(fields: Sequence[FormField], values: Mapping[str, Any]) -> dict[str, Any]:
    """Return the form's entries, with each untouched moment moved as far as the one that it `moves_with`."""
    shown = {field.name: field.value for field in fields}

    def distance(name: str) -> timedelta | None:
        if shown.get(name) and values.get(name):
            return datetime.fromisoformat(values[name]) - datetime.fromisoformat(shown[name])
        return None

    moved = {
        field.name: (datetime.fromisoformat(field.value) + shift).isoformat()
        for field in fields
        if field.moves_with and distance(field.name) == timedelta() and (shift := distance(field.moves_with))
    }
    return {**values, **moved}


def _with_entries(stored: Mapping[str, Any], fields: Sequence[FormField], values: Mapping[str, Any]) -> dict[str, Any]:
    """Return the stored arguments with the form's entries. An input that was empty and stays so changes nothing."""
    arguments = deepcopy(dict(stored))
    for field in (field for field in fields if field.name in values):
        holder = arguments[field.within] if field.within else arguments
        entry, was_empty = values[field.name], field.value is None or field.value is False
        if entry is None and not was_empty:
            holder.pop(field.name, None)
        elif entry or not was_empty:
            holder[field.name] = json_values.parse_entry(field, entry) if field.as_json else _as_meant(field, entry)
    return arguments


def _as_meant(field: FormField, entry: object) -> object:
    """Return the entry with the line ends of the text that was shown, or that text if it was only trimmed."""
    if not (isinstance(entry, str) and isinstance(shown := field.value, str)):
        return entry
    typed, lines = entry.replace("\r\n", "\n"), shown.replace("\r\n", "\n")
    if typed in (lines, lines.strip()):
        return shown
    return entry if lines == shown else typed.replace("\n", "\r\n")


def _propose_in_time(
    steward: Steward, run: Run, tool: WriteTool[Any], given: Mapping[str, Any]
) -> tuple[Proposal[Any], bool]:
    """Return the edited proposal, and whether the card was out of date before the edit."""

    def propose() -> tuple[Proposal[Any], bool]:
        with steward.read() as tx:
            new = proposals.propose(runs.context_of(tx, run), tool, given, runs.proposal_of(run).model_reason)
            try:
                return new, rechecks.is_outdated(tx, run, rechecks.propose_again(tx, run))
            except Refusal:  # as when a clash is the very reason for the edit
                return new, False

    pool = ThreadPoolExecutor(1)
    try:
        return pool.submit(propose).result(PROPOSE_WITHIN_SECONDS)
    except TimeoutError:
        raise Refusal(t("Checking these values took too long. Nothing has changed; please try again.")) from None
    finally:
        pool.shutdown(wait=False)


def _revise(tx: Transaction, run: Run, tool: WriteTool[Any], new: Proposal[Any], by: Actor) -> None:
    before, after = dict(runs.typed_arguments(run, tool) or runs.proposal_of(run).arguments), dict(new.arguments)
    changed = [name for name in after | before if not json_values.is_same(after.get(name), before.get(name))]
    fields = _changed_fields(tx, run, tool, new, changed)
    changes = [revisions.change(old, now, _currency(now, new)) for old, now in fields]
    revisions.revise(tx, run, tool, new, by.id, changes)
    runs.clear_deadline(run)
    typed = [*(after.get(name) for name in changed), *(now.value for _, now in fields)]
    _flag_words(tx, run, [text for text in typed if isinstance(text, str)])
    # The audit log is kept for ever, so it takes no words, and nothing of a private request.
    logged = [] if is_private(tx, run) else [(old, now) for old, now in fields if now.kind not in ("text", "long_text")]
    values = {now.name: {"old": old.value, "new": now.value} for old, now in logged}
    audit.record(tx, by.id, "edited", run, version=run.version, fields=changed, values=to_jsonable_python(values))
    outcomes.note(tx, run, t("Edited by {who}. These values replace the earlier ones.", who=actors.mention(by.id)))


def _changed_fields(
    tx: Transaction, run: Run, tool: WriteTool[Any], new: Proposal[Any], changed: Sequence[str]
) -> list[tuple[FormField, FormField]]:
    """Return each changed field of the form as it was and as it is now, except those that are secret."""
    context, before, after = runs.context_of(tx, run), run.proposal["arguments"], new.arguments.model_dump(mode="json")
    shown = set(changed) - {*tool.secrets(before), *tool.secrets(after)}
    old = {field.name: field for field in tool.fields(context, before)}
    pairs = [(old[now.name], now) for now in tool.fields(context, after) if now.name in old]
    return [(was, now) for was, now in pairs if (now.within or now.name) in shown and was.value != now.value]


def _currency(field: FormField, proposal: Proposal[Any]) -> str | None:
    """Return the currency of a field that holds the proposal's amount of money."""
    money = proposal.amount
    return money.currency if money and field.kind == "amount" and str(field.value) == str(money.amount) else None


def _flag_words(tx: Transaction, run: Run, typed: list[str]) -> None:
    known = {signal["kind"] for signal in run.signals}
    raised = proposals.word_signals(runs.context_of(tx, run), run.scenario, typed)
    run.signals = [*run.signals, *(asdict(signal) for signal in raised if signal.kind not in known)]
