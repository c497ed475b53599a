"""Deletes every stored copy of what was said, once it is older than `retention`. The audit, runs and costs stay."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement
from sqlmodel import col, delete, select, update
from sqlmodel.sql.expression import SelectOfScalar

from bot.contract.notices import Notice, stored
from bot.messaging.outbox import Kind
from bot.runtime import delays, leases
from bot.runtime.steward import Steward, Transaction
from models.conversations import Conversation, Message
from models.inbox import InboxItem, Note
from models.outbox import Post
from models.tickets import Ticket, TicketReply

BATCH = 200  # rows of each kind in one transaction
LOOK_EVERY = timedelta(hours=1)
COOLDOWN = "retention"
HAS_FACTS = col(Ticket.matter)["facts"].as_string().is_not(None)

Clear = Callable[[Transaction, Sequence[Any]], object]


def clear_expired(steward: Steward) -> None:
    """Delete one batch of expired text. Once none is left, don't look again for an hour."""
    with steward.read() as tx:
        if delays.cooldown_end(tx, COOLDOWN):
            return
        expired = _expired(tx.now - tx.config.retention)
        batches = [(clear, tx.session.exec(ids.limit(BATCH)).all()) for ids, clear in expired]
    with steward.write() as tx:
        if steward.database.is_sqlite:  # or the text would stay in the file's free pages
            tx.session.connection().exec_driver_sql("PRAGMA secure_delete=ON")
        for clear, ids in batches:
            if ids:
                clear(tx, ids)
        if all(len(ids) < BATCH for _, ids in batches):
            delays.restart_cooldown(tx, COOLDOWN, tx.now + min(LOOK_EVERY, tx.config.retention))


def clear_inbox(tx: Transaction, which: ColumnElement[bool]) -> int:
    """Blank these inbox items, and return how many. The rows stay, so that a redelivery is still recognised."""
    blank = update(InboxItem).where(which, ~col(InboxItem.cleared))
    blank = blank.values(text="", files=[], attachments=[], call=None, due_at=None, cleared=True)
    return tx.session.exec(blank).rowcount


def clear_tickets(tx: Transaction, which: ColumnElement[bool]) -> int:
    """Blank what these tickets quote, and return how many."""
    return tx.session.exec(update(Ticket).where(which, HAS_FACTS).values(matter=stored(Notice("")))).rowcount


def clear_conversations(tx: Transaction, user_id: str) -> None:
    """Delete the person's notes and transcripts. One that the model is working with goes at their next request."""
    theirs, is_idle = conversations_of(Conversation.id, user_id), col(Conversation.answering).is_(None)
    idle = select(Conversation.id).where(theirs, is_idle)
    tx.session.exec(delete(Note).where(conversations_of(Note.conversation_id, user_id)))
    tx.session.exec(delete(Message).where(col(Message.conversation_id).in_(idle)))
    tx.session.exec(update(Conversation).where(theirs, ~is_idle).values(to_be_cleared=True))


def conversations_of(conversation_id: str, user_id: str) -> ColumnElement[bool]:
    """Return the condition that this column names one of the person's conversations."""
    return (col(conversation_id) == user_id) | col(conversation_id).startswith(f"{user_id}:", autoescape=True)


def _expired(cutoff: datetime) -> list[tuple[SelectOfScalar[Any], Clear]]:
    """Return a query for each kind of expired row, with the function that clears it. Unfinished work is kept."""
    dealt_with = (col(InboxItem.sent_at) < cutoff) & col(InboxItem.due_at).is_(None) & ~col(InboxItem.cleared)
    delivered = (col(Post.kind) == Kind.NOTICE) & (col(Post.created_at) < cutoff) & col(Post.due_at).is_(None)
    resolved = col(Ticket.resolved_at) < cutoff
    idle = select(Conversation.id).where(col(Conversation.answering).is_(None))
    return [
        (select(InboxItem.id).where(dealt_with), lambda tx, ids: clear_inbox(tx, col(InboxItem.id).in_(ids))),
        (select(Ticket.id).where(resolved, HAS_FACTS), lambda tx, ids: clear_tickets(tx, col(Ticket.id).in_(ids))),
        _rows(Post, delivered),
        _rows(Note, col(Note.at) < cutoff),
        _rows(TicketReply, col(TicketReply.ticket_id).in_(select(Ticket.id).where(resolved))),
        (
            select(Message.id).where(col(Message.at) < cutoff, col(Message.conversation_id).in_(idle)),
            lambda tx, ids: _shorten_transcripts(tx, col(Message.id).in_(ids) & (col(Message.at) < cutoff)),
        ),
    ]


def _rows(table: type[Post | Note | TicketReply], which: ColumnElement[bool]) -> tuple[SelectOfScalar[Any], Clear]:
    """Return a query and a deletion, which checks the condition again since SQLite may have reused an id."""
    return (
        select(table.id).where(which),
        lambda tx, ids: tx.session.exec(delete(table).where(col(table.id).in_(ids), which)),
    )


def _shorten_transcripts(tx: Transaction, which: ColumnElement[bool]) -> None:
    """Delete whole requests, so that no tool call loses its result. Skip a conversation that a worker has."""
    newest = dict(
        tx.session.exec(select(Message.conversation_id, Message.id).where(which).order_by(col(Message.id))).all()
    )
    for conversation_id, message_id in newest.items():
        conversation = tx.session.get_one(Conversation, conversation_id)
        if conversation.answering is not None or leases.is_taken(tx, f"conversation:{conversation_id}"):
            continue
        here = col(Message.conversation_id) == conversation_id
        requests = select(Message.item_id).where(here, col(Message.id) <= message_id)
        tx.session.exec(delete(Message).where(here, col(Message.item_id).in_(requests)))
        conversation.fingerprint = ""  # its thinking was bound to what is gone, so the next request strips it
