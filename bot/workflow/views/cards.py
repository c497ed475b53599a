"""Draws a run's card and receipt from the run's current state."""

from dataclasses import replace
from typing import Any

from bot.config.terms import Effect, OnTimeout
from bot.contract import actors
from bot.contract.notices import Button, CardAction, Fact, Line, Notice, Press, withdraw_button
from bot.contract.tools import Proposal, WriteTool
from bot.locale import Listing, Moment, Part, t
from bot.policy.permission import PolicyDecision, Step
from bot.runtime import people
from bot.runtime.steward import Transaction
from bot.workflow import outcomes, proposals, runs, undo
from bot.workflow.approval import deadlines, questions, revisions, silence, warnings
from bot.workflow.approval.decisions import CardRef
from bot.workflow.approval.flow import policy_for
from bot.workflow.views import routes
from bot.workflow.views.questions import facts as questions_asked
from models.runs import Run, State

MOST_EDITS = 5  # the latest; the audit has them all
GUESSED = t("This is my best guess at what you meant, so please check it.")


def open_card(tx: Transaction, run: Run) -> Notice:
    """Return the card for those whose answer the run is waiting on."""
    proposal, policy, step = runs.proposal_of(run), policy_for(tx, run), runs.STEP_OF[run.state]
    guessed = [GUESSED] if run.guessed and step is Step.CONFIRM else []
    return Notice(
        _recommendation(tx, proposal),
        title=proposal.question,
        facts=_facts(tx, run, proposal, step),
        lines=[Line(line) for line in (*_edits(run), *_progress(tx, run, policy))],
        warnings=warnings.of(run, policy),
        small_print=[*guessed, proposal.impact, if_nobody_answers(tx, run, policy)],
        buttons=_buttons(tx, run, policy),
    )


def closed_card(tx: Transaction, run: Run, step: Step) -> Notice:
    """Return the card for those whose part is over, whether or not the run is."""
    proposal, buttons = runs.proposal_of(run), []
    if run.state is State.AWAIT_APPROVAL:
        status: Part = t("Waiting for approval by {approvers}.", approvers=routes.waiting_on(tx, run))
        if step is Step.CONFIRM:
            buttons = [withdraw_button(run.id)]
    elif run.state is State.AWAIT_CONFIRMATION:
        status = t("Back with {who}, to confirm.", who=actors.mention(run.requester))
    else:
        status = outcomes.status(run)
        if step is Step.APPROVE:  # the requester has it on the receipt
            buttons = _undo_button(tx, run)
        elif run.pending and run.remark and runs.can_be_withdrawn(tx, run):
            buttons = [withdraw_button(run.id)]
    route = routes.lines(tx, run) if run.state is State.AWAIT_APPROVAL else routes.record(tx, run)
    lines = [Line(line) for line in (*_edits(run), *route, runs.remark_of(run)) if line]
    if run.state is State.REJECTED and run.moved_by == run.requester and step is Step.CONFIRM:
        lines.append(Line(outcomes.WHAT_INSTEAD))
    # The approvers' copy is the record of what they decided on. The requester's needs no details once it has ended.
    facts = _facts(tx, run, proposal, step) if step is Step.APPROVE or run.state in runs.WAITING else []
    if not actors.is_person(run.requester):  # an agent's recommendation may say little without its question
        if _recommendation(tx, proposal):
            facts = [Fact(t("Recommended"), proposal.recommendation, wide=True), *facts]
        return Notice(status, title=proposal.question, facts=facts, lines=lines)
    return Notice(status, title=proposal.recommendation, facts=facts, lines=lines, buttons=buttons)


def receipt(tx: Transaction, run: Run) -> Notice:
    """Return what the requester is shown of a run that was carried out, and may have been undone or failed since."""
    if run.state is State.FAILED:
        return closed_card(tx, run, Step.CONFIRM)
    done = runs.receipt_of(run)
    if run.state is not State.SUCCEEDED:
        awaited = [Line(remark)] if run.pending and (remark := runs.remark_of(run)) else []
        return Notice(outcomes.status(run), lines=awaited, small_print=[done.text])
    return Notice(
        done.text,
        facts=done.facts,
        lines=[Line(line) for line in (*_edits(run), *routes.record(tx, run), runs.remark_of(run)) if line],
        small_print=[t("{decision} Reference {run}.", decision=outcomes.how_decided(run), run=run.id)],
        buttons=[*done.buttons, *_undo_button(tx, run)],
    )


def as_receipt(tx: Transaction, run: Run, ticket: Notice) -> Notice:
    """Return the requester's post of the run's ticket, with the approvers' edits and Undo that a receipt has."""
    return replace(ticket, lines=[*map(Line, _edits(run)), *ticket.lines], buttons=_undo_button(tx, run))


def summary(tx: Transaction, run: Run) -> Line:
    """Return a waiting run as one line of a list."""
    text = t(
        "{recommendation} (asked by {who}). {outlook}",
        recommendation=runs.proposal_of(run).recommendation,
        who=actors.mention(run.requester),
        outlook=if_nobody_answers(tx, run, policy_for(tx, run)),
    )
    return Line(text, [Button(t("Show card"), Press(CardAction.SHOW, run.id))])


def if_nobody_answers(tx: Transaction, run: Run, policy: PolicyDecision) -> Part:
    outcome, at = deadlines.outlook(tx, run, policy)
    if run.paused_until and tx.now < run.paused_until < at:
        return t("The deadline waits for the requester's answer, until {when} at most.", when=Moment(run.paused_until))
    if outcome is OnTimeout.PROCEED:
        return t("If nobody answers by {when}, this goes ahead.", when=Moment(at))
    # Governing Steward counts as irreversible only so that it always asks. Its cards say for themselves what lasts.
    is_final = policy.effect is Effect.IRREVERSIBLE and tx.registry.rules(run.scenario).governed
    if outcome is OnTimeout.EXPIRE and silence.is_broken(tx, run, policy, runs.STEP_OF[run.state]):
        return t("You wrote or edited since, so this won't go ahead by itself. It will lapse {when}.", when=Moment(at))
    if outcome is OnTimeout.EXPIRE and is_final:
        return t("This cannot be undone. If nobody answers by {when}, the request expires.", when=Moment(at))
    if outcome is OnTimeout.EXPIRE:
        return t("If nobody answers by {when}, the request expires.", when=Moment(at))
    if is_final:
        return t("This cannot be undone, so it never goes ahead by itself. Next reminder: {when}.", when=Moment(at))
    return t("This never goes ahead by itself. Next reminder: {when}.", when=Moment(at))


def _recommendation(tx: Transaction, proposal: Proposal[Any]) -> Part:
    """Return the recommendation's line, or nothing if the question has said it already."""
    read = people.neutral_reader(tx).read
    if read(proposal.question).rstrip("?？") == read(proposal.recommendation).rstrip(".。"):
        return ""
    return t("Recommended: {recommendation}", recommendation=proposal.recommendation)


def _edits(run: Run) -> list[Part]:
    """Return a sentence with the old and new values of each edit that departs from what the requester asked for."""
    return [one.sentence for one in revisions.of(run) if one.by not in (actors.STEWARD, run.requester)][-MOST_EDITS:]


def _facts(tx: Transaction, run: Run, proposal: Proposal[Any], step: Step) -> list[Fact]:
    asked_by = [Fact(t("Asked by"), actors.mention(run.requester))] if step is Step.APPROVE else []
    if acting_for := runs.acting_for(tx, run):
        asked_by.append(Fact(t("On behalf of"), Listing(list(map(actors.mention, acting_for)))))
    # Questions are answered by direct message, and the requester's own card may be in a channel.
    asked = questions_asked(run) if step is Step.APPROVE or run.channel == run.requester else []
    return [*proposals.facts(proposal), *asked_by, *proposals.grounds(proposal), *asked]


def reason_of(run: Run, proposal: Proposal[Any]) -> Part:
    return proposal.reason or proposal.model_reason or t("{who} asked for it.", who=actors.mention(run.requester))


def _progress(tx: Transaction, run: Run, policy: PolicyDecision) -> list[Part]:
    lines: list[Part] = []
    if run.version > 1 and not run.revisions:  # edited under 0.1.0, which kept no record of how
        lines.append(t("This request has been edited. Please check it as it stands now."))
    if run.state is State.AWAIT_CONFIRMATION:
        if Step.APPROVE not in policy.steps:
            return lines
        if run.decision == 1 or revisions.facts_changed(run):
            lines.append(
                t("Once you confirm, it goes to {approvers} for approval.", approvers=routes.waiting_on(tx, run))
            )
    return lines + routes.lines(tx, run)


def _buttons(tx: Transaction, run: Run, policy: PolicyDecision) -> list[Button]:
    card, tool = str(CardRef.of(run)), tx.registry.tools.get(run.tool)
    buttons = [Button(t("Reject"), Press(CardAction.REJECT, card), "danger")]
    if isinstance(tool, WriteTool):
        if tool.editable and runs.proposal_of(run).editable:
            buttons.insert(0, Button(tool.edit_label, Press(CardAction.EDIT, card)))
        only_passes_it_on = run.state is State.AWAIT_CONFIRMATION and Step.APPROVE in policy.steps
        label = t("Confirm") if only_passes_it_on else tool.approve_label
        buttons.insert(0, Button(label, Press(CardAction.APPROVE, card), "primary"))
    if questions.can_be_asked(run):
        buttons.append(Button(t("Ask the requester"), Press(CardAction.ASK, card)))
    return buttons


def _undo_button(tx: Transaction, run: Run) -> list[Button]:
    return [Button(t("Undo"), Press(CardAction.UNDO, run.id))] if undo.can_be_undone(tx, run) else []
