"""Opens tickets, whatever their cause."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from sqlmodel import select

from bot.contract import actors
from bot.contract.notices import Fact, Notice, stored
from bot.handoff import threads
from bot.locale import Link, Listing, Part, t
from bot.messaging import outbox
from bot.messaging.outbox import Address, Kind
from bot.policy.signals import Signal
from bot.runtime import audit
from bot.runtime.steward import Transaction
from models.inbox import InboxItem
from models.runs import Run
from models.tickets import Cause, Ticket, TicketReply

LONGEST_QUOTE = 1500  # a longer message may be shortened on the ticket, so it follows whole in the thread

ATTACHED = t("Attached")
EXPLANATIONS: dict[str, Part] = {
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
    subject: Fact | None = None,
    messages: Sequence[InboxItem] = (),
    facts: Sequence[Fact] = (),
    signals: Sequence[Signal] = (),
    scenario: str | None = None,
    run: Run | None = None,
    place: Address | None = None,
) -> Ticket:
    """Open a ticket and post it to staff. The requester's own post goes to `place`, or else by direct message."""
    ticket = Ticket(
        cause=cause,
        signals=[asdict(signal) for signal in signals],
        scenario=scenario,
        trace_id=trace_id,
        run_id=run.id if run else None,
        requester=requester,
        created_at=tx.now,
        matter=matter_of(subject, messages, facts),
        shared=shared,
    )
    tx.session.add(ticket)
    tx.session.flush()  # before the rows that refer to it
    for item in messages:
        if len(item.text) > LONGEST_QUOTE:
            tx.session.add(TicketReply(ticket_id=ticket.id, author=requester, text=item.text, at=tx.now))
    if tx.config.handoff_channel:
        outbox.enqueue(tx, Address(tx.config.handoff_channel), Kind.TICKET, ticket.id, requester=ticket.requester)
    else:
        threads.call_admins(tx, ticket)
    if actors.is_person(requester):
        outbox.enqueue(tx, place or Address(requester), Kind.TICKET_STUB, ticket.id)
    actor, kinds = requester if cause is Cause.ASKED else actors.STEWARD, [signal.kind for signal in signals]
    audit.record(
        tx, actor, "ticket_opened", run, trace_id=trace_id, ticket=ticket.id, cause=cause, signals=kinds, shared=shared
    )
    return ticket


def report_problem(tx: Transaction, run: Run, problem: Part, facts: Sequence[Fact]) -> None:
    """Open a ticket for something that went wrong after a run's work was accepted or done."""
    shared = not (is_private(tx, run) and actors.is_person(run.requester))  # an agent has no button to press
    subject = Fact(t("What went wrong"), problem, wide=True)
    open_ticket(
        tx,
        Cause.PROBLEM,
        run.requester,
        run.trace_id,
        shared=shared,
        subject=subject,
        facts=facts,
        scenario=run.scenario,
        run=run,
    )


def is_private(tx: Transaction, run: Run) -> bool:
    """Return whether admins may know that the run happened, but not what it holds.

    Work with approvers is not, unless its proposal says that it is confidential.
    """
    tool = tx.registry.tools.get(run.tool)
    if tool and not tool.private:
        return False
    return tx.registry.rules(run.scenario).approvers is None or run.proposal.get("confidential", False)


def asked_for(tx: Transaction, requester: str, trace_id: str) -> Ticket | None:
    """Return the ticket that the person has asked for with this message, if any. A message opens one at most."""
    return tx.session.exec(select(Ticket).filter_by(trace_id=trace_id, requester=requester, cause=Cause.ASKED)).first()


def matter_of(subject: Fact | None, messages: Sequence[InboxItem], facts: Sequence[Fact]) -> dict[str, Any]:
    """Return what a ticket shows, as it is stored. With no `subject`, the first message names it."""
    quoted = [Fact(t("Message"), item.text, wide=True) for item in messages if item.text]
    if files := [Link(file["url"], file["label"]) for item in messages for file in item.files]:
        quoted.append(Fact(ATTACHED, Listing([*files]), wide=True))
    return stored(Notice("", facts=[*filter(None, [subject]), *quoted, *facts]))
