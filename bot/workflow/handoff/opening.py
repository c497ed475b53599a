"""The one way in which a ticket is opened, whatever the cause."""

from collections.abc import Sequence
from dataclasses import asdict

from sqlmodel import select

from bot.locale import Link, Listing, Part, t
from bot.policy.signals import Signal, SignalKind
from bot.workflow import audit, outbox, outcomes, people, runs, undo
from bot.workflow.handoff import threads
from bot.workflow.notices import Fact, Notice, restored, stored
from bot.workflow.outbox import Address, Kind
from bot.workflow.steward import Transaction
from models.inbox import InboxItem
from models.runs import Run, State
from models.tickets import Cause, Ticket, TicketReply

LONGEST_QUOTE = 1500  # a longer message may be shortened on the ticket, so it follows whole in the thread

EXPLANATIONS: dict[str, Part] = {
    Cause.ASKED: t("A person was asked for."),
    Cause.SIGNAL: t("Steward should not be the only one to answer this."),
    Cause.LEVEL: t("The admins have asked that a person deals with this kind of request."),
    Cause.DRAFT: t("Steward only drafts this kind of request. A person carries it out."),
    Cause.UNKNOWN_OUTCOME: t("It is unknown whether this went through. A person must check before it is tried again."),
}


def open_ticket(
    tx: Transaction,
    cause: Cause,
    requester: str,
    trace_id: str,
    *,
    shared: bool,
    messages: Sequence[InboxItem] = (),
    facts: Sequence[Fact] = (),
    signals: Sequence[Signal] = (),
    scenario: str | None = None,
    run: Run | None = None,
    place: Address | None = None,
) -> Ticket:
    """The requester's thread is in their direct messages, unless `place` names another."""
    ticket = Ticket(
        cause=cause,
        signals=[asdict(signal) for signal in signals],
        scenario=scenario,
        trace_id=trace_id,
        run_id=run.id if run else None,
        requester=requester,
        created_at=tx.now,
        matter=stored(Notice("", facts=[*_quoted(messages), *facts])),
        shared=shared,
    )
    tx.session.add(ticket)
    tx.session.flush()  # before the rows that refer to it
    for item in messages:
        if len(item.text) > LONGEST_QUOTE:
            tx.session.add(TicketReply(ticket_id=ticket.id, author=requester, text=item.text, at=tx.now))
    threads.call_staff(tx, ticket)
    if people.is_person(requester):
        outbox.enqueue(tx, place or Address(requester), Kind.TICKET_STUB, ticket.id)
    actor, kinds = requester if cause is Cause.ASKED else people.STEWARD, [signal.kind for signal in signals]
    audit.record(
        tx, actor, "ticket_opened", run, trace_id=trace_id, ticket=ticket.id, cause=cause, signals=kinds, shared=shared
    )
    return ticket


def add_to(tx: Transaction, ticket: Ticket, message: InboxItem | None, signals: Sequence[Signal]) -> None:
    """The matter has gone on. Staff see as much of the addition as of the rest."""
    known = {signal["kind"] for signal in ticket.signals}
    ticket.signals = [*ticket.signals, *(asdict(signal) for signal in signals if signal.kind not in known)]
    if message:
        ticket.matter = stored(Notice("", facts=[*restored(ticket.matter).facts, *_quoted([message])]))
    outbox.redraw(tx, ticket.id)


def hand_over(tx: Transaction, run: Run, cause: Cause) -> None:
    """End a run, and give a person what they need to take it from here."""
    outcomes.end(tx, run, State.HANDED_OFF, remark=EXPLANATIONS[cause])
    proposal = runs.proposal_of(run)
    signals = [Signal(SignalKind(signal["kind"]), signal["detail"]) for signal in run.signals]
    is_sensitive = run.channel == run.requester and any(signal.kind is SignalKind.WORDS for signal in signals)
    if is_sensitive and cause is Cause.UNKNOWN_OUTCOME:  # the check cannot wait for Share, and needs no reason
        proposal, is_sensitive = proposal.model_copy(update={"reason": None, "model_reason": ""}), False
    if cause is Cause.LEVEL:
        facts = [Fact(t("Request"), proposal.question, wide=True), *proposal.facts]
        messages = tx.session.exec(select(InboxItem).where(InboxItem.trace_id == run.trace_id)).all()
    else:
        label = t("Draft") if cause is Cause.DRAFT else t("What was tried")
        facts, messages = [Fact(label, proposal.recommendation, wide=True), *proposal.facts], []
    if proposal.reason:
        facts.append(Fact(t("Why"), proposal.reason, wide=True))
    if proposal.model_reason:
        facts.append(Fact(t("Why, in the assistant's words"), proposal.model_reason, wide=True))
    if proposal.evidence:
        facts.append(Fact(t("Evidence"), Listing(list(proposal.evidence)), wide=True))
    facts += [Fact(t("⚠ Take note"), anomaly, wide=True) for anomaly in proposal.anomalies]
    tool = tx.toolbox.tools.get(run.tool)
    quotes_secrets = bool(messages and tool and tool.secrets(proposal.arguments))
    waits_for_share = is_sensitive or quotes_secrets or undo.is_private(tx, run)
    open_ticket(
        tx,
        cause,
        run.requester,
        run.trace_id,
        shared=not (waits_for_share and people.is_person(run.requester)),  # an agent has no button to press
        messages=messages,
        facts=facts,
        signals=signals,
        scenario=run.scenario,
        run=run,
    )


def _quoted(messages: Sequence[InboxItem]) -> list[Fact]:
    facts = [Fact(t("Message"), item.text, wide=True) for item in messages if item.text]
    files: list[Part] = [Link(file["url"], file["label"]) for item in messages for file in item.files]
    return [*facts, Fact(t("Attached"), Listing(files), wide=True)] if files else facts
