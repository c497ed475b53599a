"""Deals with messages that are meant for people. They have their own inbox lanes, so they never wait for the model."""

import logging
from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from sqlmodel import col, select

from bot.contract.actors import Actor
from bot.contract.notices import Notice
from bot.contract.refusals import DirectoryDown, Refusal
from bot.handoff import actions, threads, views
from bot.handoff.opening import asked_for, open_ticket
from bot.handoff.phrases import asks_for_a_person, gives_no_reason
from bot.locale import t
from bot.messaging import inbox, outbox
from bot.messaging.inbox import FOR_PEOPLE
from bot.messaging.outbox import Address, Kind
from bot.runtime import leases, people
from bot.runtime.delays import backoff
from bot.runtime.steward import Job, Lease, LeaseLost, Steward, Transaction
from models.conversations import Conversation
from models.db.database import DatabaseDown
from models.inbox import InboxItem
from models.outbox import Post
from models.tickets import Cause, Ticket, TicketReply

ASKING = f"{FOR_PEOPLE}ask:"  # then a person's id
REPLYING, TOO_LATE = f"{FOR_PEOPLE}reply:", f"{FOR_PEOPLE}late:"  # then the id of the thread's post
IMPATIENCE = timedelta(hours=1)  # within it, asking again without saying why is no new matter
RETRY_AFTER_SECONDS = (2, 4, 8, 16, 32, 64, 128, 256, 300)

log = logging.getLogger(__name__)


def reply_lane(tx: Transaction, user_id: str, place: Address, *, names_steward: bool = False) -> str | None:
    """Return the lane for a reply in a ticket's thread, or None for any other message."""
    if (found := threads.ticket_post_at(tx, user_id, place)) is None:
        return None
    root, ticket = found
    if not ticket.resolved_at:
        return f"{REPLYING}{root.id}"
    lane = f"{TOO_LATE}{root.id}"
    if root.thread_ts is None:
        return None if names_steward else lane
    # The thread was there before the ticket, and goes on after it, so they are told only once.
    was_told = tx.session.exec(select(InboxItem.id).filter_by(conversation_id=lane).limit(1)).first()
    return None if names_steward or was_told or inbox.is_known(tx, user_id, place) else lane


def take_up(tx: Transaction, item: InboxItem) -> None:
    """Move a message that asks for a person from its conversation to a lane, where no limit applies."""
    item.conversation_id, item.refused, item.attempts = f"{ASKING}{item.user_id}", False, 0
    tx.wake(Job.PASS_ON, item.conversation_id)


def ask_about(tx: Transaction, item_ids: Sequence[int], person: Actor, place: Address) -> None:
    """Open a ticket for a person's own messages, on their press of "Ask a person"."""
    theirs = select(InboxItem).where(col(InboxItem.id).in_(item_ids), InboxItem.user_id == person.id)
    messages = tx.session.exec(theirs.order_by(col(InboxItem.id))).all()
    if not messages:
        raise Refusal(t("Only the person who wrote this can share it."))
    if ticket := asked_for(tx, person.id, messages[-1].trace_id):
        raise Refusal(t("A person has been asked already, in ticket {id}.", id=ticket.id))
    _open(tx, messages, person, place)


def pass_on(steward: Steward, lane: str) -> None:
    """Work through a lane. This is safe to call at any time, from any number of workers."""
    find = partial(_next_due, lane=lane)
    leases.process_under_lease(steward, lane, find, lambda _, lease, item: partial(_attempt, steward, lease, item))


def _next_due(tx: Transaction, lane: str) -> InboxItem | None:
    """Return the lane's oldest message if it is due. One that must wait holds up the rest, to keep their order."""
    waiting = select(InboxItem).where(InboxItem.conversation_id == lane, col(InboxItem.due_at).is_not(None))
    first = tx.session.exec(waiting.order_by(col(InboxItem.id)).limit(1)).first()
    return first if first and first.due_at and first.due_at <= tx.now else None


def _attempt(steward: Steward, lease: Lease, item: InboxItem) -> None:
    try:
        person = people.admit(steward, item.user_id)
        with steward.write(lease) as tx:
            _deal_with(tx, item, person)
            tx.session.get_one(InboxItem, item.id).due_at = None
    except Refusal as refusal:
        with steward.write(lease) as tx:
            inbox.turn_away(tx, tx.session.get_one(InboxItem, item.id), refusal)
    except (LeaseLost, DatabaseDown):
        raise
    except Exception as error:
        if not isinstance(error, DirectoryDown):
            log.exception("a message could not be passed on", extra={"trace_id": item.trace_id})
        with steward.write(lease) as tx:
            row = tx.session.get_one(InboxItem, item.id)
            row.attempts += 1
            row.due_at = tx.now + backoff(row.attempts, RETRY_AFTER_SECONDS)


def _deal_with(tx: Transaction, item: InboxItem, person: Actor) -> None:
    place = Address(item.channel, item.thread_ts, person.id)
    if item.conversation_id.startswith(ASKING):
        _ask(tx, item, person, place)
        return
    root = tx.session.get_one(Post, int(item.conversation_id.rpartition(":")[2]))
    ticket = tx.session.get_one(Ticket, root.about)
    if item.conversation_id.startswith(REPLYING):
        _reply(tx, item, person, root, ticket)
    elif root.kind == Kind.TICKET_STUB and asks_for_a_person(item.text):
        _ask(tx, item, person, place)
    else:
        buttons = [views.ask_button([item])] if root.kind == Kind.TICKET_STUB else []
        words = t("Ticket {id} is closed, so I have not passed this on.", id=ticket.id)
        outbox.send(tx, place, Notice(words, buttons=buttons))


def _ask(tx: Transaction, item: InboxItem, person: Actor, place: Address) -> None:
    if not item.files and gives_no_reason(item.text) and (ticket := _just_asked_here(tx, person, place)):
        words = t(
            "A person has been asked already, in ticket {id}. To add to it, reply in its thread. "
            "For another matter, ask again and say what it is.",
            id=ticket.id,
        )
        outbox.send(tx, place, Notice(words))
    else:
        _open(tx, [item], person, place)


def _just_asked_here(tx: Transaction, person: Actor, place: Address) -> Ticket | None:
    asked = select(Ticket).filter_by(requester=person.id, cause=Cause.ASKED, resolved_at=None)
    for ticket in tx.session.exec(asked.where(Ticket.created_at > tx.now - IMPATIENCE)).all():
        stubs = threads.posts_of(tx, ticket, Kind.TICKET_STUB)
        if threads.audience(tx, ticket) and any(stub.channel == place.channel for stub in stubs):
            return ticket
    return None


def _open(tx: Transaction, messages: Sequence[InboxItem], person: Actor, place: Address) -> None:
    """Open a ticket that is answered where it was asked for, unless that thread has turned to something private."""
    conversation = tx.session.get(Conversation, inbox.conversation_of(person.id, place))
    if place.channel != person.id and conversation and conversation.private:
        outbox.send(tx, place, Notice(t("I've answered you in a direct message.")))
        place = Address(person.id)
    open_ticket(tx, Cause.ASKED, person.id, messages[-1].trace_id, shared=True, messages=messages, place=place)


def _reply(tx: Transaction, item: InboxItem, person: Actor, root: Post, ticket: Ticket) -> None:
    """Pass on a reply. It was written while the ticket was open, so it goes even if that is resolved by now."""
    if root.kind == Kind.TICKET:
        actions.check_staff(tx, person, ticket if root.channel == person.id else None)
        _store(tx, ticket, item, root.id)
        if ticket.claimed_by == person.id and not ticket.resolved_at:
            actions.restart_deadline(tx, ticket)
            outbox.redraw(tx, ticket.id)
        return
    if not ticket.shared and all(reply.staff_post_id for reply in threads.replies(tx, ticket)):
        threads.tell_requester(tx, ticket, Notice(t("I'm keeping your replies private until you press Share above.")))
    _store(tx, ticket, item)


def _store(tx: Transaction, ticket: Ticket, item: InboxItem, staff_post_id: int | None = None) -> None:
    reply = TicketReply(
        ticket_id=ticket.id,
        author=item.user_id,
        staff_post_id=staff_post_id,
        text=item.text,
        files=item.files,
        at=tx.now,
    )
    tx.session.add(reply)
    actions.record(tx, ticket, item.user_id, "ticket_replied", files=len(item.files))
    threads.catch_up(tx, ticket)
