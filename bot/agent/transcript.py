"""A conversation as the model sees it.

Thinking blocks are bound to all that came before them, so it is only appended to. Where the start must change, they
are all taken out.
"""

import json
from collections.abc import Sequence
from itertools import groupby

from sqlalchemy import bindparam
from sqlmodel import col, delete, select

from bot.agent.inbox_job import InboxJob
from bot.agent.llm.model import Block, of_type, text_block
from bot.runtime.steward import Transaction
from models.conversations import Message
from models.inbox import Note
from models.prepared import Prepared

MOST_MESSAGES = 60
MOST_CHARACTERS = 60_000
MOST_NOTES = 20
THINKING = ("thinking", "redacted_thinking")
LANGUAGES = {"en": "English", "zh-Hant": "Traditional Chinese", "zh-Hans": "Simplified Chinese"}
STORED = Prepared(select(Message).where(Message.conversation_id == bindparam("conversation")).order_by(col(Message.id)))
TAKE_NOTES = Prepared(
    delete(Note).filter_by(conversation_id=bindparam("conversation")).returning(col(Note.id), col(Note.text))
)


class Transcript:
    def __init__(self, tx: Transaction, job: InboxJob) -> None:
        self._job = job
        self.messages = tx.session.run(STORED, conversation=job.conversation.id)

    def for_model(self) -> list[Block]:
        return [{"role": message.role, "content": message.content} for message in self.messages]

    @property
    def unanswered_calls(self) -> list[Block]:
        return of_type(self.messages[-1].content, "tool_use") if self.messages else []

    @property
    def holds_untrusted_text(self) -> bool:
        return any(message.untrusted for message in self.messages)

    def append(self, tx: Transaction, role: str, content: Sequence[Block]) -> None:
        tx.session.append(self.extend(tx, role, content))

    def extend(self, tx: Transaction, role: str, content: Sequence[Block], *, untrusted: bool = False) -> Message:
        """Gives the new message, for the caller to store."""
        message = Message(
            conversation_id=self._job.conversation.id,
            item_id=self._job.exchange.item_id,
            role=role,
            content=list(content),
            untrusted=untrusted,
            at=tx.now,
        )
        self.messages.append(message)
        return message

    def open(self, tx: Transaction, words: str, remarks: Sequence[str]) -> None:
        """Begin a request with the person's words, after what the model should know first."""
        if abandoned := self.unanswered_calls:
            owner = self.messages[-1].item_id
            results = [tool_result(call, "Steward stopped here. The outcome is unknown.", True) for call in abandoned]
            closing = self.extend(tx, "user", results)
            closing.item_id = owner  # so that they are trimmed along with their calls
            tx.session.add(closing)
            tx.session.flush()
        self._trim(tx)
        self.append(tx, "user", [from_steward([*self._setting(), *self._take_notes(tx), *remarks]), text_block(words)])

    def catch_up(self, tx: Transaction) -> None:
        """Say what has happened while the request was waiting."""
        if self.messages[-1].role == "user" and (notes := self._take_notes(tx)):
            self.append(tx, "user", [from_steward(notes)])

    def bind_to(self, fingerprint: str) -> None:
        if self._job.conversation.fingerprint != fingerprint:
            self._job.conversation.fingerprint = fingerprint
            self._strip_thinking()

    def forget(self, tx: Transaction) -> None:
        tx.session.exec(delete(Message).filter_by(conversation_id=self._job.conversation.id))
        self.messages = []

    def _setting(self) -> list[str]:
        actor, item = self._job.actor, self._job.item
        lines = [
            f"From: {actor.name} ({LANGUAGES[actor.language]})",
            f"Local time: {item.sent_at.astimezone(actor.zone):%A %Y-%m-%d %H:%M}, {actor.zone.key}",
        ]
        if self._job.answer_to.channel != actor.id:
            lines.append("This is a channel, where others read along.")
        return lines + [f"Attached, and not readable by you: {file['label']}" for file in item.files]

    def _take_notes(self, tx: Transaction) -> list[str]:
        notes = sorted(tx.session.run(TAKE_NOTES, conversation=self._job.conversation.id))
        return [f"Note: {text}" for _, text in notes[-MOST_NOTES:]]

    def _trim(self, tx: Transaction) -> None:
        """Drop whole requests, oldest first. It goes down to half, since each trim costs the cached prefix."""
        if _fullness(self.messages) <= 1:
            return
        requests = [list(messages) for _, messages in groupby(self.messages, lambda message: message.item_id)]
        # The newest is kept if it fits at all: the person may be following up on it.
        while requests and _fullness(self.messages) > (0.5 if len(requests) > 1 else 1):
            for message in requests.pop(0):
                tx.session.delete(message)
                self.messages.pop(0)
        self._strip_thinking()

    def _strip_thinking(self) -> None:
        for message in self.messages:
            message.content = [block for block in message.content if block["type"] not in THINKING]


def from_steward(lines: Sequence[str]) -> Block:
    """Notes quote people, who must not be able to close the block."""
    return text_block("\n".join(["<steward>", *(line.replace("<", "‹") for line in lines), "</steward>"]))


def tool_result(call: Block, content: str, is_error: bool) -> Block:
    block = {"type": "tool_result", "tool_use_id": call["id"], "content": content}
    return block | {"is_error": True} if is_error else block


def _fullness(messages: Sequence[Message]) -> float:
    characters = len(json.dumps([message.content for message in messages], ensure_ascii=False))
    return max(len(messages) / MOST_MESSAGES, characters / MOST_CHARACTERS)
