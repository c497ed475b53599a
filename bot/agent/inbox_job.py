"""An inbox item in a worker's hands: how it is found and saved, and where its answers go."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, NamedTuple, Self

from pydantic import TypeAdapter
from sqlalchemy import bindparam
from sqlmodel import col, select, update

from bot.contract.actors import Actor
from bot.contract.notices import Line, Notice, stored
from bot.locale import Link, Reader, t
from bot.messaging import inbox, outbox
from bot.messaging.outbox import Address, Kind
from bot.runtime import leases, people
from bot.runtime.steward import Lease, NewRow, Steward, Transaction
from bot.workflow.context import TransactionContext
from models.conversations import Conversation, Exchange, ModelCall
from models.db.table import Table
from models.inbox import InboxItem, Note

LINKS = TypeAdapter(list[Link])
POINTER = t("I've answered you in a direct message.")
WITH_ROWS = (
    select(InboxItem, Exchange, Conversation)
    .outerjoin(Exchange, col(Exchange.item_id) == InboxItem.id)
    .outerjoin(Conversation, col(Conversation.id) == InboxItem.conversation_id)
    .where(InboxItem.id == bindparam("id"))
)
IN_CONVERSATION = col(InboxItem.conversation_id) == bindparam("conversation")
UNANSWERED = (
    select(InboxItem.id, InboxItem.due_at, Exchange.for_model)
    .outerjoin(Exchange)
    .where(IN_CONVERSATION, col(InboxItem.due_at).is_not(None), ~inbox.deferred_from(col(InboxItem.user_id)))
    .order_by(col(InboxItem.sent_at), col(InboxItem.id))  # Slack may deliver messages out of order
)
BRING_FORWARD = update(InboxItem).where(IN_CONVERSATION, col(InboxItem.due_at) > bindparam("now"))


class DueItem(NamedTuple):
    """An inbox item that is waiting for a worker."""

    id: int
    needs_model: bool | None  # None until the router has seen it
    is_behind: bool  # an earlier item waits for the model, and this one must not get there first


def next_due(
    tx: Transaction, conversation_id: str, *, but: Collection[int] = (), without_model: bool = False
) -> DueItem | None:
    """Return the conversation's first due item, other than those in `but`.

    An item that waits for the model lets later ones go by. One that waits for anything else holds them up.
    """
    is_behind = False
    for item_id, due_at, needs_model in tx.execute(UNANSWERED, conversation=conversation_id).all():
        if due_at <= tx.now and item_id not in but and not (needs_model and without_model):
            return DueItem(item_id, needs_model, is_behind)
        if not needs_model:
            return None
        is_behind = True
    return None


def answer_key(item: InboxItem) -> str:
    """Return what the post that answers the item is about."""
    return f"answer:{item.trace_id}"


@dataclass
class InboxJob:
    """One inbox item while a worker deals with it.

    Under the conversation's lease nobody else changes its three rows, so they stay in memory between writes, and each
    write stores what has changed.
    """

    steward: Steward
    lease: Lease
    item: InboxItem
    exchange: Exchange
    conversation: Conversation
    stored: dict[type[Table], dict[str, Any]]  # the values of those three as the database has them
    is_resumed: bool  # a worker has had it before, and may have started runs for it
    is_behind: bool = False  # as in `DueItem`
    is_guessed: bool = False  # a guess answers it
    was_interrupted: bool = False  # later items were dealt with while it waited for the model
    unsaved: list[NewRow] = field(default_factory=list)  # messages, notes and model calls, for the next write
    suggested_actions: list[Line] = field(default_factory=list)  # from refusals, to go under the model's answer
    earlier: list[tuple[InboxItem, Exchange]] | None = None  # kept by `signals.earlier`

    @classmethod
    def load(cls, tx: Transaction, lease: Lease, item_id: int) -> Self:
        """Read the item's rows. A new exchange or conversation is stored with the job's first write."""
        item, exchange, conversation = rows = tx.session.exec(WITH_ROWS, params={"id": item_id}).one()
        tx.session.expunge_all()
        return cls(
            tx.steward,
            lease,
            item,
            exchange or Exchange(item_id=item_id, conversation_id=item.conversation_id, at=tx.now),
            conversation or Conversation(id=item.conversation_id),
            stored={type(row): row.model_dump() for row in rows if row},
            is_resumed=exchange is not None,
            earlier=None if conversation else [],
        )

    def reloaded(self, tx: Transaction) -> Self:
        """Return the job as it is stored, after an error. Of all that was unsaved, only the model's cost is kept."""
        job = self.load(tx, self.lease, self.exchange.item_id)
        job.unsaved = [(table, values) for table, values in self.unsaved if table is ModelCall]
        return job

    @contextmanager
    def write(self, *, is_scoped: bool = False) -> Iterator[Transaction]:
        """Open a write under the lease, which also saves the job. A scoped one may change only this conversation."""
        actor = self.actor
        with self.steward.write(self.lease, scope=self.lease.key if is_scoped else None) as tx:
            people.remember(tx, actor)
            yield tx
            self.save(tx)
        self.unsaved = []

    def save(self, tx: Transaction) -> None:
        """Add the job's changes to the write."""
        for row in (self.item, self.exchange, self.conversation):
            self._save_row(tx, row)
        tx.deferred_rows.extend(self.unsaved)

    def count_attempt(self, tx: Transaction) -> None:
        """Store one more attempt before the try, which the worker may not survive."""
        self.item.attempts += 1
        self._save_row(tx, self.item)

    def _save_row(self, tx: Transaction, row: Table) -> None:
        table, values = type(row), row.model_dump()
        if table in self.stored:
            tx.update(table, self.stored[table], values)
        else:
            tx.insert(table, **values)
        tx.after_commit.append(partial(self.stored.update, {table: values}))

    def save_if_behind(self) -> None:
        """Write now if two of the model's replies are unsaved, so that a crash repeats at most one finished call."""
        if sum(table is ModelCall for table, _ in self.unsaved) > 1:
            with self.write(is_scoped=True):
                pass

    @cached_property
    def actor(self) -> Actor:
        """The sender as stored, until the worker has admitted them and assigned this."""
        with self.steward.read() as tx:
            return people.actor(tx, self.item.user_id)

    @property
    def is_new_conversation(self) -> bool:
        """Whether nothing is stored of the conversation yet, as for each new thread, so there is nothing to read."""
        return Conversation not in self.stored

    @property
    def files(self) -> list[Link]:
        return LINKS.validate_python(self.item.files)

    @property
    def place(self) -> Address:
        """Where the person spoke."""
        return Address(self.item.channel, self.item.thread_ts, self.item.user_id)

    @property
    def answer_to(self) -> Address:
        """Where answers go. That is a direct message once the conversation has used a private tool."""
        elsewhere = self.conversation.private and self.item.channel != self.item.user_id
        return Address(self.item.user_id) if elsewhere else self.place

    @property
    def holds_transcript(self) -> bool:
        """Whether this is the item that the model is answering."""
        return self.conversation.answering == self.item.id

    def context(self, tx: Transaction) -> TransactionContext:
        in_public = self.answer_to.channel != self.actor.id
        return TransactionContext(tx, self.actor, files=self.files, said_at=self.item.sent_at, in_public=in_public)

    def models_reader(self, tx: Transaction) -> Reader:
        """Return a reader that puts Steward's words into English for the model, with times in the person's zone."""
        return replace(people.reader(tx, self.actor), language="en")

    def say(self, tx: Transaction, notice: Notice) -> None:
        """Reply where the person spoke, with words that hold nothing private."""
        outbox.send(tx, self.place, notice)

    def answer(self, tx: Transaction, notice: Notice) -> None:
        """Send an answer, and point to it if it goes by direct message instead."""
        outbox.enqueue(tx, self.answer_to, Kind.NOTICE, answer_key(self.item), stored(notice))
        self.point_to_answer(tx)

    def point_to_answer(self, tx: Transaction) -> None:
        if self.answer_to != self.place:
            self.say(tx, Notice(POINTER))

    def note(self, tx: Transaction, text: str) -> None:
        """Queue a line for the model's next turn."""
        tx.insert(Note, conversation_id=self.conversation.id, text=text, at=tx.now)

    def begin_transcript(self, tx: Transaction) -> None:
        self.conversation.answering = self.item.id
        if self.item.message:
            outbox.enqueue(tx, self.place, Kind.WORKING, f"inbox:{self.item.id}", self.item.message)

    def finish(self, tx: Transaction) -> None:
        """Mark the item as dealt with. This must be the job's last write, since it may release the lease."""
        if self.holds_transcript:
            self.conversation.answering = None
            outbox.redraw(tx, f"inbox:{self.item.id}")
        is_free = self.conversation.answering is None  # if not, an earlier job may be waiting for the model
        if is_free and (self.is_resumed or self.was_interrupted):  # or nothing can have queued behind it
            tx.execute(BRING_FORWARD, conversation=self.conversation.id, now=tx.now, due_at=tx.now)
        self.item.due_at = None
        if is_free:
            leases.release(tx, self.lease)
