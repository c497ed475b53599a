"""A conversation as the model sees it.

The API binds each thinking block to all that came before it, so a transcript is only appended to. Where its start must
change, every thinking block is taken out.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import bindparam
from sqlmodel import col, delete, select

from bot.agent import signals
from bot.agent.inbox_job import InboxJob
from bot.agent.llm.model import Block, of_type, text_block
from bot.runtime.steward import Transaction
from models.conversations import Message
from models.inbox import Note

MOST_MESSAGES = 60
MOST_CHARACTERS = 60_000
MOST_NOTES = 20
THINKING = ("thinking", "redacted_thinking")
LANGUAGES = {"en": "English", "zh-Hant": "Traditional Chinese", "zh-Hans": "Simplified Chinese"}
STORED = (
    select(Message.item_id, Message.role, Message.content, Message.untrusted)
    .where(Message.conversation_id == bindparam("conversation"))
    .order_by(col(Message.id))
)
TAKE_NOTES = delete(Note).filter_by(conversation_id=bindparam("conversation")).returning(col(Note.id), col(Note.text))


@dataclass
class TranscriptMessage:
    """The part of a stored `Message` that a job works with."""

    item_id: int
    role: str
    content: list[Block]
    untrusted: bool = False


class Transcript:
    """The conversation's messages, read once for a job."""

    def __init__(self, tx: Transaction, job: InboxJob) -> None:
        self._job = job
        self.messages = [TranscriptMessage(*row) for row in tx.execute(STORED, conversation=job.conversation.id)]

    def for_model(self) -> list[Block]:
        return [{"role": message.role, "content": message.content} for message in self.messages]

    @property
    def unanswered_calls(self) -> list[Block]:
        return of_type(self.messages[-1].content, "tool_use") if self.messages else []

    @property
    def holds_untrusted_text(self) -> bool:
        return any(message.untrusted for message in self.messages)

    def append(self, role: str, content: Sequence[Block], *, untrusted: bool = False) -> None:
        """Add a message, which is stored with the job's next write."""
        message = TranscriptMessage(self._job.exchange.item_id, role, list(content), untrusted)
        self.messages.append(message)
        self._job.unsaved.append((Message, self._row(message)))

    def open(self, tx: Transaction, words: str, remarks: Sequence[str]) -> None:
        """Begin a request with the person's words, after what the model should know first."""
        if self._job.conversation.to_be_cleared:
            self._job.conversation.to_be_cleared = False
            self.forget(tx)
        if self.holds_untrusted_text and signals.has_moved_on(tx, self._job, self.messages[-1].item_id):
            self.forget(tx)  # someone else's text holds every write for as long as the model can see it
        if abandoned := self.unanswered_calls:
            results = [tool_result(call, "Steward stopped here. The outcome is unknown.", True) for call in abandoned]
            # They belong to the request that made the calls, so that both are trimmed together.
            message = TranscriptMessage(self.messages[-1].item_id, "user", results)
            self.messages.append(message)
            tx.insert(Message, **self._row(message))
        self._trim(tx)
        lines = [*self._setting(), *self._from_skills(tx), *self._take_notes(tx), *remarks]
        self.append("user", [from_steward(lines), text_block(words)])

    def catch_up(self, tx: Transaction) -> None:
        """Tell the model what has happened while the request was waiting."""
        if self.messages[-1].role == "user" and (notes := self._take_notes(tx)):
            self.append("user", [from_steward(notes)])

    def bind_to(self, tx: Transaction, fingerprint: str) -> None:
        """Take out the thinking blocks if the prompt or the tools have changed since they were written."""
        if self._job.conversation.fingerprint != fingerprint:
            self._job.conversation.fingerprint = fingerprint
            self._strip_thinking(tx)

    def forget(self, tx: Transaction) -> None:
        """Delete the whole transcript."""
        tx.session.exec(delete(Message).filter_by(conversation_id=self._job.conversation.id))
        self.messages = []
        self._job.unsaved = [(table, values) for table, values in self._job.unsaved if table is not Message]

    def _row(self, message: TranscriptMessage) -> dict[str, object]:
        return {**vars(message), "conversation_id": self._job.conversation.id, "at": self._job.steward.clock()}

    def _setting(self) -> list[str]:
        actor, item = self._job.actor, self._job.item
        lines = [
            f"From: {actor.name} ({LANGUAGES[actor.language]})",
            f"Local time: {item.sent_at.astimezone(actor.zone):%A %Y-%m-%d %H:%M}, {actor.zone.key}",
        ]
        if self._job.answer_to.channel != actor.id:
            lines.append("This is a channel, where others read along.")
        return lines + [f"Attached, and not readable by you: {file['label']}" for file in item.files]

    def _from_skills(self, tx: Transaction) -> list[str]:
        context = self._job.context(tx)
        return [line for skill in tx.registry.skills.values() if skill.notes for line in skill.notes(context)]

    def _take_notes(self, tx: Transaction) -> list[str]:
        notes = sorted(tx.execute(TAKE_NOTES, conversation=self._job.conversation.id))
        return [f"Note: {text}" for _, text in notes[-MOST_NOTES:]]

    def _trim(self, tx: Transaction) -> None:
        """Drop whole requests, oldest first, down to half the limit, since each trim loses the cached prefix."""
        if _fullness(self.messages) <= 1:
            return
        requests = list(dict.fromkeys(message.item_id for message in self.messages))
        # The newest is kept if it fits at all: the person may be following up on it.
        while requests and _fullness(self.messages) > (0.5 if len(requests) > 1 else 1):
            oldest = requests.pop(0)
            tx.session.exec(delete(Message).filter_by(conversation_id=self._job.conversation.id, item_id=oldest))
            self.messages = [message for message in self.messages if message.item_id != oldest]
        self._strip_thinking(tx)

    def _strip_thinking(self, tx: Transaction) -> None:
        if any(message.content != _without_thinking(message.content) for message in self.messages):
            for stored in tx.session.exec(select(Message).filter_by(conversation_id=self._job.conversation.id)):
                stored.content = _without_thinking(stored.content)
            for message in self.messages:
                message.content = _without_thinking(message.content)


def from_steward(lines: Sequence[str]) -> Block:
    """Return Steward's own lines for the model as a tagged block, which no quoted text can close."""
    return text_block("\n".join(["<steward>", *(line.replace("<", "‹") for line in lines), "</steward>"]))


def tool_result(call: Block, content: str, is_error: bool) -> Block:
    block = {"type": "tool_result", "tool_use_id": call["id"], "content": content}
    return block | {"is_error": True} if is_error else block


def _without_thinking(content: list[Block]) -> list[Block]:
    return [block for block in content if block["type"] not in THINKING]


def _fullness(messages: Sequence[TranscriptMessage]) -> float:
    characters = len(json.dumps([message.content for message in messages], ensure_ascii=False))
    return max(len(messages) / MOST_MESSAGES, characters / MOST_CHARACTERS)
