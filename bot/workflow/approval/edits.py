"""Edits of a waiting run. An edit makes a new version, which is proposed and judged afresh."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from typing import Any

from bot.contract import actors
from bot.contract.actors import Actor
from bot.contract.forms import Form, FormField
from bot.contract.refusals import Refusal
from bot.contract.tools import Proposal, WriteTool
from bot.locale import t
from bot.policy.permission import Step
from bot.runtime import audit
from bot.runtime.steward import Steward, Transaction
from bot.workflow import outcomes, proposals, runs
from bot.workflow.approval import approvers, decisions, votes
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


def edit(steward: Steward, card: CardRef, by: Actor, values: Mapping[str, Any]) -> None:
    """Apply a submitted Edit form, which also counts as this person's yes. A field left empty is None."""
    with steward.read() as tx:
        fields = form_for(tx, card, by).fields
        run = decisions.still_open(tx, card)
    tool = steward.registry.write_tool(run.tool)
    new = _propose_in_time(steward, run, tool, _with_entries(run.proposal["arguments"], fields, values))
    with steward.write() as tx:
        run = decisions.still_open(tx, card)
        if new.arguments == runs.typed_arguments(run, tool) and not _brings_anomaly(runs.proposal_of(run), new):
            decisions.approve(tx, card, by)  # no new version, so that others' votes stand
        else:
            _revise(tx, run, tool, new, by)


def _with_entries(stored: Mapping[str, Any], fields: Sequence[FormField], values: Mapping[str, Any]) -> dict[str, Any]:
    """Return the stored arguments with the form's entries. An input that was empty and stays so changes nothing."""
    arguments = dict(stored)
    for field in (field for field in fields if field.name in values):
        entry, was_empty = values[field.name], field.value is None or field.value is False
        if entry is None and not was_empty:
            arguments.pop(field.name, None)
        elif entry or not was_empty:
            arguments[field.name] = entry
    return arguments


def _propose_in_time(steward: Steward, run: Run, tool: WriteTool[Any], given: Mapping[str, Any]) -> Proposal[Any]:
    def propose() -> Proposal[Any]:
        with steward.read() as tx:
            return proposals.propose(runs.context_of(tx, run), tool, given, runs.proposal_of(run).model_reason)

    pool = ThreadPoolExecutor(1)
    try:
        return pool.submit(propose).result(PROPOSE_WITHIN_SECONDS)
    except TimeoutError:
        raise Refusal(t("Checking these values took too long. Nothing has changed; please try again.")) from None
    finally:
        pool.shutdown(wait=False)


def _revise(tx: Transaction, run: Run, tool: WriteTool[Any], new: Proposal[Any], by: Actor) -> None:
    old = runs.proposal_of(run)
    before, after = dict(runs.typed_arguments(run, tool) or old.arguments), dict(new.arguments)
    step, seat, scenario = runs.STEP_OF[run.state], decisions.seat_of(tx, run, by), run.scenario
    confirmed = any(vote.seat == run.requester for vote in votes.on(tx, run))
    runs.release(tx, run)
    runs.set_proposal(run, tool, new)
    run.version += 1
    runs.clear_deadline(run)
    changed = [name for name in after | before if after.get(name) != before.get(name)]
    _flag_words(tx, run, [after[name] for name in changed if isinstance(after.get(name), str)])
    audit.record(tx, by.id, "edited", run, version=run.version, fields=changed)
    outcomes.note(tx, run, t("Edited by {who}. These values replace the earlier ones.", who=actors.mention(by.id)))

    if step is Step.APPROVE and _goes_further(old, new):
        run.must_confirm = True
    elif step is Step.APPROVE and confirmed:
        votes.cast(tx, run, Step.CONFIRM, run.requester, run.requester)
    if run.scenario != scenario:
        run.reach = approvers.EscalationLevel.GROUP
    if not _brings_anomaly(old, new):
        votes.cast(tx, run, step, seat, by.id)
    advance(tx, run)


def _flag_words(tx: Transaction, run: Run, typed: list[str]) -> None:
    known = {signal["kind"] for signal in run.signals}
    raised = proposals.word_signals(runs.context_of(tx, run), run.scenario, typed)
    run.signals = [*run.signals, *(asdict(signal) for signal in raised if signal.kind not in known)]


def _brings_anomaly(old: Proposal[Any], new: Proposal[Any]) -> bool:
    return any(anomaly not in old.anomalies for anomaly in new.anomalies)


def _goes_further(old: Proposal[Any], new: Proposal[Any]) -> bool:
    """Return whether an approver's edit is more than the requester said yes to."""
    raised = new.amount is not None and (old.amount is None or new.amount.amount > old.amount.amount)
    return raised or new.subject != old.subject
