"""Makes sure that a ticket reaches someone, even if its post cannot be delivered or nobody deals with it."""

from contextlib import suppress
from datetime import datetime, timedelta

from sqlmodel import col, select

from bot.contract.actors import STEWARD
from bot.contract.refusals import DirectoryDown
from bot.handoff import actions, claims, staff, threads
from bot.messaging import outbox, reminders
from bot.messaging.outbox import Address, Kind
from bot.runtime import people
from bot.runtime.steward import Steward, Transaction
from models.outbox import Post
from models.tickets import Ticket


def delivered(tx: Transaction, post: Post, shown_at: datetime) -> None:
    """Start the ticket's deadline, and pass on the replies that were waiting for this post."""
    ticket = tx.session.get_one(Ticket, post.about)
    if post.kind == Kind.TICKET and not (ticket.due_at or ticket.resolved_at):
        ticket.due_at = actions.deadline_after(tx, ticket, shown_at)
    threads.catch_up(tx, ticket)


def undeliverable(tx: Transaction, post: Post) -> None:
    """Send the ticket to the admins, or its requester's post by direct message."""
    ticket = tx.session.get_one(Ticket, post.about)
    if ticket.resolved_at:
        return
    if post.kind == Kind.TICKET:
        if not (ticket.group and threads.posts_of(tx, ticket, Kind.TICKET)):  # unless another member has it
            _widen(tx, ticket)
        outbox.redraw(tx, ticket.id)
    elif Address(post.channel, post.thread_ts) != Address(ticket.requester):
        outbox.enqueue(tx, Address(ticket.requester), Kind.TICKET_STUB, ticket.id)


def escalate(steward: Steward) -> None:
    """Escalate every overdue ticket in one write, so that each reader gets one reminder."""
    _ask_after_claimers(steward)
    with steward.write() as tx:
        for ticket in tx.session.exec(select(Ticket).where(col(Ticket.due_at) <= tx.now)).all():
            opening = reminders.deadline_after(tx, tx.now, timedelta(), ticket.group)
            if opening > tx.now:  # it fell due while Steward was down, and the office has closed since
                ticket.due_at = opening
                continue
            claims.hand_on(tx, ticket)
            if ticket.due_at and ticket.due_at > tx.now:  # it has changed hands, and starts afresh
                continue
            ticket.reminders += 1
            # From now, so that downtime costs one reminder.
            ticket.due_at = actions.deadline_after(tx, ticket, tx.now)
            actions.record(tx, ticket, STEWARD, "ticket_escalated", round=ticket.reminders)
            if ticket.claimed_by:  # others may now take it over
                outbox.redraw(tx, ticket.id, background=True)
            for copy in threads.posts_of(tx, ticket, Kind.TICKET):
                if staff.is_at_work(tx, ticket, copy.channel):
                    reminders.remind(tx, copy.channel, Kind.TICKET_REMINDER)
            if ticket.reminders >= reminders.ROUNDS_BEFORE_ADMINS:
                _widen(tx, ticket)
            elif ticket.group:
                _widen_group(tx, ticket, staff.BACKUP_TOO)


def _widen(tx: Transaction, ticket: Ticket) -> None:
    if ticket.group:
        _widen_group(tx, ticket, staff.ADMINS_TOO)
    elif admins := threads.call_admins(tx, ticket):
        actions.changed(tx, ticket, STEWARD, "ticket_sent_to_admins", admins=admins)
        threads.tell_of_audience(tx, ticket)


def _widen_group(tx: Transaction, ticket: Ticket, reach: int) -> None:
    """Widen a group's ticket, which also brings it to those who have joined the group since."""
    ticket.reach = max(ticket.reach, reach)
    if places := staff.call(tx, ticket):
        actions.changed(tx, ticket, STEWARD, "ticket_sent_on", to=places)
        threads.tell_of_audience(tx, ticket)


def _ask_after_claimers(steward: Steward) -> None:
    """Refresh the profiles of those whose tickets are overdue, since Slack does not say when someone has left."""
    with steward.read() as tx:
        claimers = set(tx.session.exec(select(Ticket.claimed_by).where(col(Ticket.due_at) <= tx.now)))
    for user_id in filter(None, claimers):
        with suppress(DirectoryDown):
            people.refresh(steward, user_id)
