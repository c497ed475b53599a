"""Makes sure that a ticket reaches someone, even if its post cannot be delivered or nobody claims it."""

from datetime import datetime, timedelta

from sqlmodel import col, select

from bot.contract.actors import STEWARD
from bot.handoff import actions, threads
from bot.locale import t
from bot.messaging import outbox, reminders
from bot.messaging.outbox import Address, Kind
from bot.runtime.steward import Steward, Transaction
from models.outbox import Post
from models.tickets import Ticket


def delivered(tx: Transaction, post: Post, shown_at: datetime) -> None:
    """Start the ticket's deadline, and pass on the replies that were waiting for this post."""
    ticket = tx.session.get_one(Ticket, post.about)
    if post.kind == Kind.TICKET and not (ticket.due_at or ticket.claimed_by or ticket.resolved_at):
        ticket.due_at = reminders.deadline_after(tx, shown_at, tx.config.decisions.timeout)
    threads.catch_up(tx, ticket)


def undeliverable(tx: Transaction, post: Post) -> None:
    """Send the ticket to the admins, or its requester's post by direct message."""
    ticket = tx.session.get_one(Ticket, post.about)
    if ticket.resolved_at:
        return
    if post.kind == Kind.TICKET:
        _widen(tx, ticket)
        outbox.redraw(tx, ticket.id)
    elif Address(post.channel, post.thread_ts) != Address(ticket.requester):
        outbox.enqueue(tx, Address(ticket.requester), Kind.TICKET_STUB, ticket.id)


def escalate(steward: Steward) -> None:
    """Escalate every overdue ticket in one write, so that each reader gets one reminder."""
    with steward.write() as tx:
        opening = reminders.deadline_after(tx, tx.now, timedelta())
        for ticket in tx.session.exec(select(Ticket).where(col(Ticket.due_at) <= tx.now)).all():
            if opening > tx.now:  # it fell due while Steward was down, and the office has closed since
                ticket.due_at = opening
                continue
            ticket.reminders += 1
            # From now, so that downtime costs one reminder.
            ticket.due_at = reminders.deadline_after(tx, tx.now, tx.config.decisions.timeout)
            actions.record(tx, ticket, STEWARD, "ticket_escalated", round=ticket.reminders)
            for copy in threads.posts_of(tx, ticket, Kind.TICKET):
                reminders.remind(tx, copy.channel, Kind.TICKET_REMINDER)
            if ticket.reminders >= reminders.ROUNDS_BEFORE_ADMINS:
                _widen(tx, ticket)


def _widen(tx: Transaction, ticket: Ticket) -> None:
    if admins := threads.call_admins(tx, ticket):
        actions.changed(tx, ticket, STEWARD, "ticket_sent_to_admins", admins=admins)
        if audience := threads.audience(tx, ticket):
            words = t("So that it reaches someone, your ticket is now with {audience}.", audience=audience)
            threads.tell_requester(tx, ticket, words)
