"""One inbox item in a worker's hands."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from pydantic import TypeAdapter
from sqlalchemy import bindparam
from sqlmodel import col, update

from bot.contract.actors import Actor
from bot.contract.context import Context
from bot.contract.notices import Line, Notice
from bot.locale import Link, Reader, t
from bot.messaging import outbox
from bot.messaging.outbox import Address, Kind
from bot.runtime import leases, people
from bot.runtime.steward import Lease, Steward, Transaction
from bot.workflow.context import TransactionContext
from models.conversations import Conversation, Exchange, Message
from models.inbox import InboxItem, Note
from models.prepared import Prepared

LINKS = TypeAdapter(list[Link])
POINTER = t("I've answered you in a direct message.")
RELEASE_QUEUED = Prepared(
    update(InboxItem).where(
        col(InboxItem.conversation_id) == bindparam("conversation"),
        col(InboxItem.id) > bindparam("behind"),
        col(InboxItem.due_at) > bindparam("now"),
    )
)


@dataclass
class InboxJob:
    """While it has the lease, nobody else changes these rows. So they are kept at hand, and saved at each write."""

    steward: Steward
    lease: Lease
    actor: Actor
    item: InboxItem
    exchange: Exchange
    conversation: Conversation
    unsaved: list[Message] = field(default_factory=list)
    suggested_actions: list[Line] = field(
        default_factory=list
    )  # from refusals, for under the model's answer; never stored

    @classmethod
    def load(cls, tx: Transaction, lease: Lease, item_id: int) -> "InboxJob":
        item = tx.session.get_one(InboxItem, item_id)
        exchange, conversation = tx.session.get(Exchange, item_id), tx.session.get(Conversation, item.conversation_id)
        for row in filter(None, (item, exchange, conversation)):
            tx.session.expunge(row)
        exchange = exchange or Exchange(item_id=item_id, conversation_id=item.conversation_id, at=tx.now)
        conversation = conversation or Conversation(id=item.conversation_id)
        return cls(tx.steward, lease, people.actor(tx, item.user_id), item, exchange, conversation)

    @contextmanager
    def write(self, *, is_scoped: bool = False) -> Iterator[Transaction]:
        """A scoped one changes no rows but the conversation's own."""
        with self.steward.write(self.lease, scope=self.lease.key if is_scoped else None) as tx:
            while self.unsaved:
                tx.session.append(self.unsaved.pop(0))
            yield tx
            tx.session.flush()  # first, since `save` would not write its changes again after a failure here
            self.save(tx)

    def save(self, tx: Transaction) -> None:
        for row in (self.item, self.exchange, self.conversation):
            tx.session.save(row)

    @property
    def files(self) -> list[Link]:
        return LINKS.validate_python(self.item.files)

    @property
    def place(self) -> Address:
        """Where the person spoke."""
        return Address(self.item.channel, self.item.thread_ts, self.item.user_id)

    @property
    def answer_to(self) -> Address:
        elsewhere = self.conversation.private and self.item.channel != self.item.user_id
        return Address(self.item.user_id) if elsewhere else self.place

    @property
    def holds_transcript(self) -> bool:
        return self.conversation.answering == self.item.id

    def context(self, tx: Transaction) -> Context:
        return TransactionContext(tx, self.actor, files=self.files, said_at=self.item.sent_at)

    def models_reader(self, tx: Transaction) -> Reader:
        """Puts Steward's words into English for the model, with times in the person's zone."""
        return replace(people.reader(tx, self.actor), language="en")

    def say(self, tx: Transaction, notice: Notice) -> None:
        """For words that hold nothing private."""
        outbox.send(tx, self.place, notice)

    def answer(self, tx: Transaction, notice: Notice) -> None:
        outbox.send(tx, self.answer_to, notice)
        self.point_to_answer(tx)

    def point_to_answer(self, tx: Transaction) -> None:
        if self.answer_to != self.place:
            self.say(tx, Notice(POINTER))

    def note(self, tx: Transaction, text: str) -> None:
        tx.session.append(Note(conversation_id=self.conversation.id, text=text, at=tx.now))

    def begin_transcript(self, tx: Transaction) -> None:
        self.conversation.answering = self.item.id
        if self.item.message:
            outbox.enqueue(tx, self.place, Kind.WORKING, f"inbox:{self.item.id}", self.item.message)

    def finish(self, tx: Transaction) -> None:
        """For the job's last write, since it may let go of the lease."""
        if self.holds_transcript:
            self.conversation.answering = None
            outbox.redraw(tx, f"inbox:{self.item.id}")
            tx.session.run(
                RELEASE_QUEUED, conversation=self.conversation.id, behind=self.item.id, now=tx.now, due_at=tx.now
            )
        self.item.due_at = None
        if self.conversation.answering is None:  # if not, an earlier job may be waiting for the model under it
            leases.release(tx, self.lease)
