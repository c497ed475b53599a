"""Sends answers. One whose request raised a signal is marked as unsure, and a ticket brings in a person."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlmodel import col, select

from bot.agent import signals
from bot.agent.inbox_job import InboxJob
from bot.config.terms import Level
from bot.contract.notices import Fact, Notice
from bot.contract.tools import ReadTool
from bot.handoff.opening import add_to, open_ticket
from bot.locale import t
from bot.messaging.explanations import explain_signal
from bot.policy.levels import effective_level
from bot.policy.signals import Signal, SignalKind
from bot.runtime.steward import Transaction
from bot.workflow import controls, proposals
from models.conversations import Exchange
from models.inbox import InboxItem
from models.runs import Run
from models.tickets import Cause, Ticket

LOOKUP = ReadTool.scenario


@dataclass(frozen=True)
class FlaggedRequest:
    """A request, with the messages that led up to it and that no card or resolved ticket has dealt with."""

    messages: list[InboxItem]
    signals: list[Signal]
    ticket: Ticket | None  # that is open for it


def send(
    tx: Transaction,
    job: InboxJob,
    notice: Notice,
    post: Callable[[Transaction, Notice], None] | None = None,
    *,
    with_lead_up: bool = True,
) -> None:
    """Send an answer, with a warning and a ticket if there are signals.

    Without `with_lead_up`, only this message's own signals count, as for the router's answers.
    """
    flagged = _flagged_request(tx, job)
    counted = _signals_that_count(tx, flagged.signals if with_lead_up else _raised(tx, job, [(job.item, job.exchange)]))
    if not flagged.messages:
        counted = []
    warnings = [
        t("I'm unsure about this answer. {reason}", reason=explain_signal(signal, to_requester=True))
        for signal in counted
    ]
    small_print = list(notice.small_print)
    if counted and flagged.ticket:
        small_print.append(t("A person has been asked already, in ticket {id}.", id=flagged.ticket.id))
    (post or job.answer)(tx, replace(notice, warnings=[*notice.warnings, *warnings], small_print=small_print))
    if counted:
        _open(tx, job, flagged, [Fact(t("Steward's answer"), notice.text, wide=True)])


def open_ticket_if_flagged(tx: Transaction, job: InboxJob) -> None:
    """Open a ticket for a request that has a signal and gets no answer from the model."""
    flagged = _flagged_request(tx, job)
    if _signals_that_count(tx, flagged.signals):
        _open(tx, job, flagged)


def leave_to_people(tx: Transaction, job: InboxJob, tool: ReadTool[Any]) -> None:
    """Open a ticket for a look-up whose scenario is at L0."""
    flagged = _flagged_request(tx, job, always=True)
    if flagged.ticket and flagged.ticket.trace_id == job.item.trace_id:
        return
    is_sensitive = _is_direct(job) and any(signal.kind is SignalKind.WORDS for signal in flagged.signals)
    open_ticket(
        tx,
        Cause.LEVEL,
        job.actor.id,
        job.item.trace_id,
        shared=not (tool.private or is_sensitive),
        messages=[job.item],
        facts=[Fact(t("Look-up"), tool.name)],
        scenario=tool.scenario,
    )


def _open(tx: Transaction, job: InboxJob, flagged: FlaggedRequest, facts: Sequence[Fact] = ()) -> None:
    if flagged.ticket is None:
        open_ticket(
            tx,
            Cause.SIGNAL,
            job.actor.id,
            job.item.trace_id,
            shared=not _is_direct(job),
            messages=flagged.messages,
            facts=facts,
            signals=flagged.signals,
            scenario=LOOKUP,
        )
        return
    # Share covered what the ticket showed then, and not what is written to Steward afterwards.
    stays_out = flagged.ticket.trace_id == job.item.trace_id or (flagged.ticket.shared and _is_direct(job))
    add_to(tx, flagged.ticket, None if stays_out else job.item, flagged.signals)


def _is_direct(job: InboxJob) -> bool:
    return job.answer_to.channel == job.actor.id


def _signals_that_count(tx: Transaction, raised: list[Signal]) -> list[Signal]:
    is_trusted = raised and effective_level(tx.registry.rules(LOOKUP), controls.state_of(tx, LOOKUP)) is Level.L5
    return [] if is_trusted else raised


def _flagged_request(tx: Transaction, job: InboxJob, *, always: bool = False) -> FlaggedRequest:
    history = signals.request_history(tx, job)
    if not (always or _raised(tx, job, history)):  # the usual case, with no ticket to look for
        return FlaggedRequest([], [], None)
    traces = [item.trace_id for item, _ in history]
    tickets = tx.session.exec(select(Ticket).where(col(Ticket.trace_id).in_(traces))).all()
    dealt_with = {ticket.trace_id for ticket in tickets if ticket.resolved_at}
    dealt_with.update(tx.session.exec(select(Run.trace_id).where(col(Run.trace_id).in_(traces))))
    start = max((place + 1 for place, trace in enumerate(traces) if trace in dealt_with), default=0)
    # What was said while a ticket was open belongs to it, so it does not open another once that is resolved.
    settled_at = max((ticket.resolved_at for ticket in tickets if ticket.resolved_at), default=None)
    history = [
        (item, exchange)
        for item, exchange in history[start:]
        if item is job.item or settled_at is None or exchange.at > settled_at
    ]
    own = (ticket for ticket in tickets if ticket.cause == Cause.SIGNAL or ticket.trace_id == job.item.trace_id)
    ticket = next((ticket for ticket in own if ticket.trace_id in traces[start:]), None)
    return FlaggedRequest([item for item, _ in history], _raised(tx, job, history), ticket)


def _raised(tx: Transaction, job: InboxJob, history: list[tuple[InboxItem, Exchange]]) -> list[Signal]:
    raised = [signal for _, exchange in history for signal in signals.raised_in(exchange, tx.config.signals)]
    raised += proposals.word_signals(job.context(tx), LOOKUP, [item.text for item, _ in history])
    return list({signal.kind: signal for signal in raised}.values())
