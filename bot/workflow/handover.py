"""Hands a run to a person, by opening a ticket for it."""

from collections.abc import Sequence
from typing import Any

from sqlmodel import select

from bot.contract import actors
from bot.contract.notices import Fact
from bot.contract.tools import Proposal
from bot.handoff import actions
from bot.handoff.opening import EXPLANATIONS, is_private, matter_of, open_ticket, report_problem
from bot.locale import Part, t
from bot.policy.signals import Signal, SignalKind
from bot.runtime.steward import Transaction
from bot.workflow import outcomes, proposals, runs
from models.inbox import InboxItem
from models.runs import Run, State
from models.tickets import Cause, Ticket


def hand_over(tx: Transaction, run: Run, cause: Cause, detail: Part | None = None) -> None:
    """End the run, and open a ticket with what a person needs to take it from here, such as a `detail` of the error."""
    outcomes.end(tx, run, State.HANDED_OFF, remark=EXPLANATIONS[cause])
    if detail:  # only now, since it may quote another system, and the model's note takes no one else's text
        runs.set_remark(run, t("{explanation} {detail}", explanation=EXPLANATIONS[cause], detail=detail))
    proposal = runs.proposal_of(run)
    signals = [Signal.from_json(signal) for signal in run.signals]
    is_sensitive = run.channel == run.requester and any(signal.kind is SignalKind.WORDS for signal in signals)
    if is_sensitive and cause is Cause.UNKNOWN_OUTCOME:  # the check cannot wait for Share, and needs no reason
        proposal, is_sensitive = proposal.model_copy(update={"reason": None, "model_reason": ""}), False
    if cause is Cause.UNKNOWN_OUTCOME:  # nor does it need what someone else wrote
        proposal = proposal.model_copy(update={"forwarded": ""})
    messages = _messages(tx, run, cause)
    tool = tx.registry.tools.get(run.tool)
    quotes_secrets = bool(messages and tool and tool.secrets(proposal.arguments))
    is_unseen_guess = run.guessed and cause in (Cause.LEVEL, Cause.DRAFT)  # it may be no request at all
    waits_for_share = is_sensitive or quotes_secrets or is_unseen_guess or is_private(tx, run)
    open_ticket(
        tx,
        cause,
        run.requester,
        run.trace_id,
        shared=not (waits_for_share and actors.is_person(run.requester)),  # an agent has no button to press
        messages=messages,
        subject=_subject(proposal, cause),
        facts=[*_facts(proposal), *([Fact(t("What happened"), detail, wide=True)] if detail else [])],
        signals=signals,
        scenario=run.scenario,
        run=run,
    )


def report_afterwards(tx: Transaction, run: Run, why: Part, *, has_failed: bool) -> None:
    """Open a ticket for work that went wrong after it was accepted or done, since someone relies on it by now."""
    if has_failed:
        outcomes.end(tx, run, State.FAILED, remark=why)
    run.check_at = None
    proposal = runs.proposal_of(run)
    report_problem(tx, run, why, [_subject(proposal, Cause.PROBLEM), *proposal.facts])


def restate(tx: Transaction, ticket: Ticket, run: Run) -> None:
    """Have the ticket show the run's proposal as it now stands."""
    proposal, cause = runs.proposal_of(run), Cause(ticket.cause)
    ticket.matter = matter_of(_subject(proposal, cause), _messages(tx, run, cause), _facts(proposal))
    actions.changed(tx, ticket, actors.STEWARD, "ticket_restated", version=run.version)


def _subject(proposal: Proposal[Any], cause: Cause) -> Fact:
    label = {Cause.LEVEL: t("Request"), Cause.DRAFT: t("Draft")}.get(cause, t("What was tried"))
    return Fact(label, proposal.recommendation, wide=True)


def _messages(tx: Transaction, run: Run, cause: Cause) -> Sequence[InboxItem]:
    """Return the person's own words, which staff get only at L0."""
    return tx.session.exec(select(InboxItem).filter_by(trace_id=run.trace_id)).all() if cause is Cause.LEVEL else []


def _facts(proposal: Proposal[Any]) -> list[Fact]:
    warnings = [Fact(t("⚠ Take note"), anomaly, wide=True) for anomaly in proposal.anomalies]
    return [*proposals.facts(proposal), *proposals.grounds(proposal), *warnings]
