"""Gives approved work to the group that does it, and ends its ticket where the work will not be done."""

from collections.abc import Sequence

from sqlmodel import col, select

from bot.contract import actors
from bot.contract.actors import Actor
from bot.contract.notices import Fact, Notice, restored
from bot.contract.refusals import Refusal
from bot.handoff import actions, staff, threads, views
from bot.handoff.opening import matter_of
from bot.locale import Listing, Part, t
from bot.messaging import outbox
from bot.messaging.outbox import Address, Kind
from bot.runtime import audit
from bot.runtime.steward import Transaction
from models.runs import Run
from models.tickets import Cause, Outcome, Ticket


def open_for(
    tx: Transaction, run: Run, group: str, title: Part, facts: Sequence[Fact], approvers: Sequence[str]
) -> Ticket:
    """Open the run's ticket, and post it to the group and to the requester. Refuse if it would reach nobody."""
    approval = Listing([actors.mention(one) for one in approvers]) if approvers else t("No approval was needed")
    ticket = Ticket(
        cause=Cause.FULFILMENT,
        scenario=run.scenario,
        trace_id=run.trace_id,
        run_id=run.id,
        requester=run.requester,
        created_at=tx.now,
        matter=matter_of(Fact(t("Request"), title), (), [*facts, Fact(t("Approved by"), approval)]),
        shared=True,
        group=group,
    )
    tx.session.add(ticket)
    if not staff.call(tx, ticket):
        ticket.reach = staff.ADMINS_TOO
        if not staff.call(tx, ticket):
            raise Refusal(t("There is nobody in {group} to do this. Please tell an admin.", group=group))
    if actors.is_person(run.requester):
        place = Address(run.channel or run.requester, run.thread_ts, run.requester)
        outbox.enqueue(tx, place, Kind.TICKET_STUB, ticket.id)
    audit.record(tx, actors.STEWARD, "ticket_opened", run, ticket=ticket.id, cause=ticket.cause, group=group)
    return ticket


def open_of(tx: Transaction, requester: str) -> Sequence[Ticket]:
    """Return the tickets of this person's requests that a group has yet to close, oldest first."""
    theirs = select(Ticket).filter_by(requester=requester, cause=Cause.FULFILMENT, resolved_at=None)
    return tx.session.exec(theirs.order_by(col(Ticket.created_at))).all()


def declinable(tx: Transaction, ticket_id: str, person: Actor) -> Ticket:
    """Return the ticket, or refuse if it is closed or this person may not close it."""
    ticket = actions.still_open(tx, ticket_id)
    actions.check_staff(tx, person, ticket)
    return ticket


def decline(tx: Transaction, ticket_id: str, person: Actor, reason: str) -> None:
    """Close the ticket as work that cannot be done, and give the requester the reason."""
    ticket = declinable(tx, ticket_id, person)
    if not reason.strip():
        raise Refusal(t("This is required."), field="reason")
    why = Fact(t("Why not"), reason, wide=True)
    if facts := restored(ticket.matter).facts:  # unless they were erased
        ticket.matter = matter_of(None, (), [*facts, why])
    actions.close(tx, ticket, person, Outcome.DECLINED)
    threads.tell_requester(tx, ticket, views.news(ticket, [why]))


def cancel(tx: Transaction, ticket_id: str, by: Actor) -> None:
    """Close the ticket because its run is being undone, and tell staff, who may have begun the work."""
    ticket = actions.still_open(tx, ticket_id)
    actions.close(tx, ticket, by, Outcome.CANCELLED)
    stop = t("{who}, please stop work on this.", who=actors.mention(ticket.claimed_by)) if ticket.claimed_by else None
    for copy in threads.posts_of(tx, ticket, Kind.TICKET):
        if copy.ts:  # an updated post notifies nobody
            outbox.send(tx, threads.thread_of(copy), Notice(views.status(ticket), title=stop))
