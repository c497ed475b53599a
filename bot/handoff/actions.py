"""What people do with a ticket: share it and resolve it. Whoever comes second is told who was first."""

from datetime import datetime, timedelta

from sqlmodel import col, select

from bot.contract import actors
from bot.contract.actors import Actor
from bot.contract.notices import Notice
from bot.contract.refusals import Refusal
from bot.handoff import staff, threads, views
from bot.locale import t
from bot.messaging import outbox, reminders
from bot.runtime import audit
from bot.runtime.directory import Membership
from bot.runtime.steward import Transaction
from models.people import Person
from models.runs import Run
from models.tickets import Outcome, Ticket

UNNAMED = "requester"  # in the audit log, until they press Share


def share(tx: Transaction, ticket_id: str, person: Actor) -> None:
    ticket = still_open(tx, ticket_id)
    if person.id != ticket.requester:
        raise Refusal(t("Only the person who wrote this can share it."))
    if ticket.shared:
        return
    ticket.shared = True
    changed(tx, ticket, person.id, "ticket_shared")
    words = t("{who} has shared the details, which are now on the ticket.", who=actors.mention(person.id))
    for copy in threads.posts_of(tx, ticket, outbox.Kind.TICKET):
        if copy.ts:  # an updated post notifies nobody, so staff are told in its thread
            outbox.send(tx, threads.thread_of(copy), Notice(words))
    threads.catch_up(tx, ticket)


def resolve(tx: Transaction, ticket_id: str, person: Actor) -> Ticket:
    """Close the ticket. Its requester may do that too, unless a group has it, for which they have Undo."""
    ticket = still_open(tx, ticket_id)
    is_own = person.id == ticket.requester
    if ticket.group or not is_own:
        check_staff(tx, person, ticket)
    close(tx, ticket, person)
    if not is_own:
        threads.tell_requester(tx, ticket, views.news(ticket) if ticket.group else views.resolved(ticket, person.id))
    return ticket


def close(tx: Transaction, ticket: Ticket, person: Actor, outcome: Outcome | None = None) -> None:
    ticket.resolved_by, ticket.resolved_at, ticket.outcome, ticket.due_at = person.id, tx.now, outcome, None
    changed(tx, ticket, person.id, f"ticket_{outcome or 'resolved'}")
    if ticket.group and ticket.run_id:  # whose cards lose their Undo
        outbox.redraw(tx, ticket.run_id, background=True)


def restart_deadline(tx: Transaction, ticket: Ticket) -> None:
    """Give staff a full timeout again, since the ticket has been answered or has changed hands."""
    ticket.reminders, ticket.due_at = 0, deadline_after(tx, ticket, tx.now)


def deadline_after(tx: Transaction, ticket: Ticket, moment: datetime) -> datetime:
    """Return when the ticket is next overdue. A group's days are calendar days, and end at one of its working hours."""
    if ticket.group is None:
        return reminders.deadline_after(tx, moment, tx.config.decisions.timeout)
    group = staff.group_of(tx, ticket)
    allowed = group.finish_within if ticket.claimed_by else group.claim_within
    return reminders.deadline_after(tx, moment + allowed, timedelta(), ticket.group)


def waiting_for(tx: Transaction, person: Actor) -> list[Ticket]:
    """Return the tickets that this person has claimed, and the unclaimed ones that are with them, oldest first.

    Hand-offs, which are the admins', come before a group's tickets, however long its queue is.
    """
    has_group, is_mine = col(Ticket.group).is_not(None), col(Ticket.claimed_by) == person.id
    unclaimed = has_group | (col(Ticket.requester) != person.id) if person.is_admin else has_group
    wanted = select(Ticket).where(
        col(Ticket.resolved_at).is_(None), is_mine | col(Ticket.claimed_by).is_(None) & unclaimed
    )
    tickets = tx.session.exec(wanted.order_by(col(Ticket.created_at))).all()
    queues = {(ticket.group, ticket.reach): ticket for ticket in tickets if ticket.group}
    own_queues = {queue for queue, ticket in queues.items() if person.id in staff.members(tx, ticket)}
    return [
        *(ticket for ticket in tickets if not ticket.group),
        *(ticket for ticket in tickets if ticket.group and ticket.claimed_by),
        *(ticket for ticket in tickets if (ticket.group, ticket.reach) in own_queues and not ticket.claimed_by),
    ]


def check_staff(tx: Transaction, person: Actor, to_handle: Ticket | None = None) -> None:
    """Refuse a guest, who may be served but never answers for the office, and anyone whose ticket this is not."""
    if not Membership(tx.session.get_one(Person, person.id).membership).is_full(tx.config):
        raise Refusal(t("Only full members of this workspace can answer a ticket."))
    if to_handle and not staff.may_handle(tx, to_handle, person.id):
        raise Refusal(t("This ticket is for {group} and the admins.", group=to_handle.group or ""))


def changed(tx: Transaction, ticket: Ticket, actor_id: str, action: str, **detail: object) -> None:
    """Audit a change to the ticket, and update its posts."""
    record(tx, ticket, actor_id, action, **detail)
    outbox.redraw(tx, ticket.id)


def record(tx: Transaction, ticket: Ticket, actor_id: str, action: str, **detail: object) -> None:
    """Audit an action on the ticket, without naming a requester who has not pressed Share."""
    run = tx.session.get(Run, ticket.run_id) if ticket.run_id else None
    if actor_id == ticket.requester and not ticket.shared:
        actor_id = UNNAMED
    audit.record(tx, actor_id, action, run, trace_id=ticket.trace_id, ticket=ticket.id, **detail)


def find(tx: Transaction, ticket_id: str) -> Ticket:
    """Return the ticket that a button names, or refuse if there is none."""
    if (ticket := tx.session.get(Ticket, ticket_id)) is None:
        raise Refusal(t("This button no longer works."))
    return ticket


def still_open(tx: Transaction, ticket_id: str) -> Ticket:
    ticket = find(tx, ticket_id)
    if ticket.resolved_at:
        raise Refusal(views.status(ticket))
    return ticket
