"""Deals with messages that are meant for people. They have their own inbox lanes, so they never wait for the model."""

import logging
from functools import partial

from sqlmodel import col, select

from bot.contract.actors import Actor
from bot.contract.notices import Notice
from bot.contract.refusals import DirectoryDown, Refusal
from bot.handoff import actions, threads
from bot.handoff.opening import open_ticket
from bot.handoff.phrases import asks_for_a_person
from bot.locale import t
from bot.messaging import outbox
from bot.messaging.inbox import FOR_PEOPLE
from bot.messaging.outbox import Address, Kind
from bot.runtime import leases, people
from bot.runtime.delays import backoff
from bot.runtime.steward import Lease, LeaseLost, Steward, Transaction
from models.db.database import DatabaseDown
from models.inbox import InboxItem
from models.outbox import Post
from models.tickets import Cause, Ticket, TicketReply

ASKING, REPLYING = f"{FOR_PEOPLE}ask:", f"{FOR_PEOPLE}reply:"  # then a person's id, or that of the thread's post
RETRY_AFTER_SECONDS = (2, 4, 8, 16, 32, 64, 128, 256, 300)

log = logging.getLogger(__name__)


def reply_lane(tx: Transaction, user_id: str, place: Address) -> str | None:
    """Return the lane for a reply in an open ticket's thread, or None for any other message."""
    root = threads.ticket_post_at(tx, user_id, place)
    return f"{REPLYING}{root.id}" if root else None


def asking_lane(user_id: str, text: str) -> str | None:
    """Return the lane for a message that asks for a person, or None for any other."""
    return f"{ASKING}{user_id}" if asks_for_a_person(text) else None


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
            (_ask if item.conversation_id.startswith(ASKING) else _reply)(tx, item, person)
            tx.session.get_one(InboxItem, item.id).due_at = None
    except Refusal as refusal:
        with steward.write(lease) as tx:
            outbox.send(tx, Address(item.user_id), refusal.notice)
            tx.session.get_one(InboxItem, item.id).due_at = None
    except (LeaseLost, DatabaseDown):
        raise
    except Exception as error:
        if not isinstance(error, DirectoryDown):
            log.exception("a message could not be passed on", extra={"trace_id": item.trace_id})
        with steward.write(lease) as tx:
            row = tx.session.get_one(InboxItem, item.id)
            row.attempts += 1
            row.due_at = tx.now + backoff(row.attempts, RETRY_AFTER_SECONDS)


def _ask(tx: Transaction, item: InboxItem, person: Actor) -> None:
    place = Address(item.channel, item.thread_ts, person.id)
    asked = select(Ticket).filter_by(requester=person.id, cause=Cause.ASKED, resolved_at=None)
    for ticket in tx.session.exec(asked).all():
        if audience := threads.audience(tx, ticket):
            _store(tx, ticket, item)
            words = t(
                "You already have ticket {id} with {audience}, so I've added this message to it.",
                id=ticket.id,
                audience=audience,
            )
            outbox.send(tx, place, Notice(words))
            return
    open_ticket(tx, Cause.ASKED, person.id, item.trace_id, shared=True, messages=[item], place=place)


def _reply(tx: Transaction, item: InboxItem, person: Actor) -> None:
    """Pass on a reply. It was written while the ticket was open, so it goes even if that is resolved by now."""
    root = tx.session.get_one(Post, int(item.conversation_id.removeprefix(REPLYING)))
    ticket = tx.session.get_one(Ticket, root.about)
    if root.kind == Kind.TICKET:
        actions.check_staff(tx, person)
        _store(tx, ticket, item, root.id)
        return
    if not ticket.shared and all(reply.staff_post_id for reply in threads.replies(tx, ticket)):
        threads.tell_requester(tx, ticket, t("I'm keeping your replies private until you press Share above."))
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
