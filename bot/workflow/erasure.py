"""Erases what one person wrote, and what skills keep for them, in one transaction."""

from sqlalchemy import ColumnElement, String, cast
from sqlmodel import col, delete, select, update

from bot.contract.refusals import Refusal
from bot.locale import t
from bot.messaging import outbox, retention
from bot.messaging.inbox import FOR_PEOPLE
from bot.messaging.outbox import Kind
from bot.messaging.retention import conversations_of
from bot.runtime import audit, people
from bot.runtime.steward import Transaction
from bot.workflow import outcomes, runs
from bot.workflow.approval import questions
from bot.workflow.context import TransactionContext
from models.conversations import QUOTE, Conversation, Message
from models.db.table import Table
from models.inbox import DeferredRequest, InboxItem, Note
from models.leases import LeaseRow
from models.outbox import Post
from models.runs import Run, State
from models.tickets import Ticket, TicketReply

RELAYS = ("{who}: {text}", "{who} attached:")  # how a reply to a ticket is passed on


def erase(tx: Transaction, user_id: str, by: str) -> dict[str, int]:
    """Erase the person's text, and return how many things of each kind were removed."""
    person = TransactionContext(tx, people.actor(tx, user_id))
    removed = {"runs": _blank_runs(tx, user_id, by)}  # first, since ending a run leaves a note and a post
    removed |= {skill.name: skill.erase(person) for skill in tx.registry.skills.values() if skill.erase}
    _take_from_workers(tx, user_id)
    removed |= {
        "messages": retention.clear_inbox(tx, col(InboxItem.user_id) == user_id)
        + _delete(tx, DeferredRequest, col(DeferredRequest.user_id) == user_id),
        "transcript": _delete(tx, Message, conversations_of(Message.conversation_id, user_id)),
        "quotes": _blank_quotes(tx, user_id),
        "questions": questions.erase(tx, user_id),
        "notes": _delete(tx, Note, conversations_of(Note.conversation_id, user_id)),
        "posts": _delete(tx, Post, _notices_of(user_id)),
        "tickets": retention.clear_tickets(tx, col(Ticket.requester) == user_id),
        "replies": _delete(tx, TicketReply, col(TicketReply.author) == user_id),
    }
    audit.record(tx, by, "erased", user=user_id, removed=removed)
    return removed


def _blank_runs(tx: Transaction, user_id: str, by: str) -> int:
    """Blank the person's runs, which copy what skills keep, unless their skill erases nothing.

    That includes the runs of a tool that is gone, such as a kind of request that was taken out of config.
    """
    kept = col(Run.tool).in_(tx.registry.never_erased)
    theirs = tx.session.exec(select(Run).where(Run.requester == user_id, ~kept)).all()
    unerased = [run for run in theirs if not runs.is_erased(run)]
    for run in unerased:
        if run.state in runs.UNDER_WAY:
            raise Refusal(t("Run {run} is being carried out, so nothing was erased. Try again after it.", run=run.id))
        if run.state in runs.WAITING:
            outcomes.end(tx, run, State.WITHDRAWN, by=by)
        runs.erase(run)
    return len(unerased)


def _blank_quotes(tx: Transaction, user_id: str) -> int:
    """Take the person's words out of what others have forwarded, and out of the threads that the model was shown.

    There, any quote that names them goes, since a card or a ticket has their words in a post of Steward's.
    """
    count = 0
    forwards = select(InboxItem).where(cast(InboxItem.attachments, String).contains(user_id, autoescape=True))
    for item in tx.session.exec(forwards).all():
        kept = [attachment for attachment in item.attachments if attachment["author"] != user_id]
        count, item.attachments = count + len(item.attachments) - len(kept), kept
    quoting = select(Message).where(Message.untrusted, cast(Message.content, String).contains(user_id, autoescape=True))
    for message in tx.session.exec(quoting).all():
        kept = [block for block in message.content if QUOTE not in block or user_id not in str(block)]
        count, message.content = count + len(message.content) - len(kept), kept
        tx.session.get_one(Conversation, message.conversation_id).fingerprint = ""  # which strips its thinking
    return count


def _take_from_workers(tx: Transaction, user_id: str) -> None:
    """Revoke the leases of workers that may have the text in memory, so that they can store nothing more."""
    unfinished = select(InboxItem).where(InboxItem.user_id == user_id, col(InboxItem.due_at).is_not(None))
    keys = set()
    for item in tx.session.exec(unfinished).all():
        lane = item.conversation_id
        keys.add(lane if lane.startswith(FOR_PEOPLE) else f"conversation:{lane}")
        outbox.redraw(tx, f"inbox:{item.id}")  # takes off the working mark
    unsent = select(Post.channel).where(_notices_of(user_id), col(Post.due_at).is_not(None))
    keys.update(f"channel:{channel}" for channel in tx.session.exec(unsent))
    _delete(tx, LeaseRow, col(LeaseRow.key).in_(keys))
    tx.session.exec(update(Conversation).where(conversations_of(Conversation.id, user_id)).values(answering=None))


def _notices_of(user_id: str) -> ColumnElement[bool]:
    """Return a condition for what Steward said to the person, and what it passed on in their name."""
    content = col(Post.content)
    is_relayed: ColumnElement[bool] = content["text", "template"].as_string().in_(RELAYS) & (
        content["text", "values", "who", "user_id"].as_string() == user_id
    )
    return (col(Post.kind) == Kind.NOTICE) & (
        (col(Post.channel) == user_id) | (col(Post.reader) == user_id) | is_relayed
    )


def _delete(tx: Transaction, table: type[Table], which: ColumnElement[bool]) -> int:
    return tx.session.exec(delete(table).where(which)).rowcount
