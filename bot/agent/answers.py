"""Sends answers. One whose request raised a signal is marked as unsure, and a ticket brings in a person.

Where Steward has no answer, it offers a person, and opens nothing by itself.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlmodel import col, select

from bot.agent import signals
from bot.agent.guards import replies
from bot.agent.inbox_job import InboxJob
from bot.agent.signals import History
from bot.config.terms import Level
from bot.contract.notices import Fact, Notice
from bot.contract.tools import ReadTool
from bot.handoff.opening import asked_for, open_ticket
from bot.handoff.views import ask_button
from bot.locale import Markdown, t
from bot.messaging.explanations import explain_signal
from bot.policy.levels import effective_level
from bot.policy.signals import Signal, SignalKind
from bot.runtime.steward import Transaction
from bot.workflow import controls, proposals
from models.inbox import InboxItem
from models.runs import Run
from models.tickets import Cause, Ticket

LOOKUP = ReadTool.scenario


@dataclass(frozen=True)
class FlaggedRequest:
    """A request's messages and signals, less those that a card or a resolved ticket has dealt with."""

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
    has_answer: bool = True,
) -> None:
    """Send an answer, with a warning and a ticket if there are signals. With no answer, offer a person instead.

    Without `with_lead_up`, only this message's own signals count, as for the router's answers.
    """
    job.conversation.private |= notice.private
    history = signals.request_history(tx, job) if with_lead_up else [(job.item, job.exchange)]
    text, flagged = job.models_reader(tx).read(notice.text), _flagged_request(tx, job, history)
    is_models = job.holds_transcript and isinstance(notice.text, Markdown)
    admits_none = not has_answer or (is_models and replies.admits_no_answer(text))
    gives_answer = has_answer and replies.gives_an_answer(text)
    others = _other_than_poor_match(flagged.signals)
    is_poor_match = others != flagged.signals
    # A poor match is for staff to check only where the model has built an answer on it.
    needs_staff = bool(others or (is_poor_match and is_models and gives_answer))
    has_own_warning = bool(notice.warnings) and not is_models  # as when a search says that its match is weak
    if needs_staff or (gives_answer and not has_own_warning):
        notice = _marked(notice, flagged)
    if not needs_staff and (is_poor_match or admits_none) and not asked_for(tx, job.actor.id, job.item.trace_id):
        notice = offering_a_person(notice, [item for item, _ in history])
    (post or job.answer)(tx, notice)
    if needs_staff:
        _open(tx, job, flagged, [Fact(t("Steward's answer"), notice.text, wide=True)])
    # After a search in vain, a question such as "Shall I ask someone?" keeps nothing open.
    was_in_vain = is_poor_match and (admits_none or not is_models)
    job.exchange.asked_back = replies.asks_back(text) and not was_in_vain


def offering_a_person(notice: Notice, messages: Sequence[InboxItem]) -> Notice:
    """Return the notice with a button that opens a ticket for these messages, if there is anything in them to show."""
    if not any(item.text or item.files for item in messages):
        return notice
    return replace(notice, buttons=[*notice.buttons, ask_button(messages)])


def open_ticket_if_flagged(tx: Transaction, job: InboxJob) -> None:
    """Open a ticket for a request that gets no answer from the model, and has a signal other than a poor match."""
    flagged = _flagged_request(tx, job, signals.request_history(tx, job))
    if _other_than_poor_match(flagged.signals):
        _open(tx, job, flagged)


def leave_to_people(tx: Transaction, job: InboxJob, tool: ReadTool[Any]) -> None:
    """Open a ticket for a look-up whose scenario is at L0."""
    if tx.session.exec(select(Ticket.id).filter_by(trace_id=job.item.trace_id)).first():
        return
    raised = _raised(tx, job, signals.request_history(tx, job))
    is_sensitive = _is_direct(job) and any(signal.kind is SignalKind.WORDS for signal in raised)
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
    """Open the request's ticket. One that it has already stays as it is, since Share covered only what it showed."""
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


def _marked(notice: Notice, flagged: FlaggedRequest) -> Notice:
    """Return the notice with a warning for each signal, unless the person has asked for a ticket themselves."""
    if flagged.ticket and flagged.ticket.cause == Cause.ASKED:
        return notice
    reasons = [explain_signal(signal, to_requester=True) for signal in flagged.signals]
    warnings = [t("I'm unsure about this answer. {reason}", reason=reason) for reason in reasons]
    already = [t("A person has been asked already, in ticket {id}.", id=flagged.ticket.id)] if flagged.ticket else []
    return replace(notice, warnings=[*notice.warnings, *warnings], small_print=[*notice.small_print, *already])


def _other_than_poor_match(raised: list[Signal]) -> list[Signal]:
    return [signal for signal in raised if signal.kind is not SignalKind.RETRIEVAL]


def _is_direct(job: InboxJob) -> bool:
    return job.answer_to.channel == job.actor.id


def _flagged_request(tx: Transaction, job: InboxJob, history: History) -> FlaggedRequest:
    if not _raised(tx, job, history) or _is_trusted(tx):  # the first is the usual case, with no ticket to look for
        return FlaggedRequest([], [], None)
    traces = [item.trace_id for item, _ in history]
    tickets = tx.session.exec(select(Ticket).where(col(Ticket.trace_id).in_(traces))).all()
    dealt_with = {ticket.trace_id for ticket in tickets if ticket.resolved_at}
    dealt_with.update(tx.session.exec(select(Run.trace_id).where(col(Run.trace_id).in_(traces))))
    # What was said while a ticket was open was covered by it, so it does not open another once that is resolved.
    settled_at = max((ticket.resolved_at for ticket in tickets if ticket.resolved_at), default=None)
    history = [
        (item, exchange)
        for item, exchange in _after(history, dealt_with)
        if item is job.item or settled_at is None or exchange.at > settled_at
    ]
    still_open = {ticket.trace_id: ticket for ticket in tickets if not ticket.resolved_at}
    ticket = next((still_open[item.trace_id] for item, _ in reversed(history) if item.trace_id in still_open), None)
    if ticket:
        since, known = _after(history, {ticket.trace_id}), {signal["kind"] for signal in ticket.signals}
        if any(signal.kind not in known for signal in _raised(tx, job, since)):  # which makes it another matter
            history, ticket = since, None
    return FlaggedRequest([item for item, _ in history], _raised(tx, job, history), ticket)


def _after(history: History, traces: set[str]) -> History:
    """Return the items that follow the last one with any of these traces."""
    return history[max((place + 1 for place, (item, _) in enumerate(history) if item.trace_id in traces), default=0) :]


def _is_trusted(tx: Transaction) -> bool:
    return effective_level(tx.registry.rules(LOOKUP), controls.state_of(tx, LOOKUP)) is Level.L5


def _raised(tx: Transaction, job: InboxJob, history: History) -> list[Signal]:
    raised = [signal for _, exchange in history for signal in signals.raised_in(exchange, tx.config.signals)]
    raised += proposals.word_signals(job.context(tx), LOOKUP, [item.text for item, _ in history])
    return list({signal.kind: signal for signal in raised}.values())
