"""A conversation as the model sees it.

The API binds each thinking block to all that came before it, so a transcript is only appended to. Where its start must
change, every thinking block is taken out.
"""

import json
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from sqlalchemy import bindparam
from sqlmodel import col, delete, select

from bot.agent import signals
from bot.agent.inbox_job import InboxJob
from bot.agent.llm.model import Block, of_type, text_block
from bot.runtime.steward import Transaction
from models.conversations import QUOTE, Message
from models.inbox import Note

MOST_MESSAGES = 60
MOST_CHARACTERS = 60_000
MOST_NOTES = 20
THINKING = ("thinking", "redacted_thinking")
POSING = re.compile(r"[<＜﹤](?=\W{0,20}(steward|quoted)\b)", re.IGNORECASE)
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
        rows = () if job.is_new_conversation else tx.execute(STORED, conversation=job.conversation.id)
        self.messages = [TranscriptMessage(*row) for row in rows]

    def for_model(self, images: Mapping[str, Block]) -> list[Block]:
        """Return the messages as the API takes them, with these images in the place of their addresses."""

        def plain(block: Block) -> Block:
            if QUOTE not in block:
                return block
            return images[block[QUOTE]["url"]] if block["type"] == "image" else text_block(block["text"])

        return [{"role": message.role, "content": list(map(plain, message.content))} for message in self.messages]

    @property
    def image_urls(self) -> list[str]:
        return [quote["url"] for quote in self._quotes() if "url" in quote]

    @property
    def thread_read_to(self) -> str:
        """The timestamp of the newest message that is quoted from the thread."""
        return max((quote["ts"] for quote in self._quotes() if "ts" in quote), key=Decimal, default="0")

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

    def open(self, tx: Transaction, lines: Sequence[str], quotes: Sequence[Block], words: str) -> None:
        """Begin a request with the person's words, after Steward's lines and the quotes of other people's text."""
        self.make_room(tx)
        told = from_steward([*lines, *self._from_skills(tx), *self._take_notes(tx)])
        self.append("user", [told, *quotes, text_block(POSING.sub("‹", words))], untrusted=bool(quotes))

    def make_room(self, tx: Transaction) -> None:
        """Drop what a new request should not see, and close any calls that the last one left open."""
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

    def catch_up(self, tx: Transaction) -> None:
        """Tell the model what has happened while the request was waiting."""
        if self.messages[-1].role == "user" and (notes := self._take_notes(tx)):
            self.append("user", [from_steward(notes)])

    def bind_to(self, tx: Transaction, fingerprint: str) -> None:
        """Take out the thinking blocks if the prompt or the tools have changed since they were written."""
        if self._job.conversation.fingerprint != fingerprint:
            self._job.conversation.fingerprint = fingerprint
            self._strip_thinking(tx)

    def drop_images(self, tx: Transaction, urls: Collection[str]) -> None:
        """Put a remark in the place of each of these images."""
        gone = from_steward(["This image can no longer be shown."])

        def without(content: list[Block]) -> list[Block]:
            return [gone if block.get(QUOTE, {}).get("url") in urls else block for block in _without_thinking(content)]

        self._rewrite(tx, without)

    def forget(self, tx: Transaction) -> None:
        """Delete the whole transcript."""
        tx.session.exec(delete(Message).filter_by(conversation_id=self._job.conversation.id))
        self.messages = []
        self._job.unsaved = [(table, values) for table, values in self._job.unsaved if table is not Message]

    def _row(self, message: TranscriptMessage) -> dict[str, object]:
        return {**vars(message), "conversation_id": self._job.conversation.id, "at": self._job.steward.clock()}

    def _quotes(self) -> list[dict[str, str]]:
        return [block[QUOTE] for message in self.messages for block in message.content if QUOTE in block]

    def _from_skills(self, tx: Transaction) -> list[str]:
        context = self._job.context(tx)
        return [line for skill in tx.registry.skills.values() if skill.notes for line in skill.notes(context)]

    def _take_notes(self, tx: Transaction) -> list[str]:
        if self._job.is_new_conversation and self._job.conversation.id != self._job.actor.id:
            return []  # only direct messages can have notes before their first request, from a form's runs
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
        self._rewrite(tx, _without_thinking)

    def _rewrite(self, tx: Transaction, change: Callable[[list[Block]], list[Block]]) -> None:
        if any(message.content != change(message.content) for message in self.messages):
            for stored in tx.session.exec(select(Message).filter_by(conversation_id=self._job.conversation.id)):
                stored.content = change(stored.content)
            for message in self.messages:
                message.content = change(message.content)


def from_steward(lines: Sequence[str]) -> Block:
    """Return Steward's own lines for the model as a tagged block, which no quoted text can close."""
    return text_block("\n".join(["<steward>", *map(untagged, lines), "</steward>"]))


def untagged(text: str) -> str:
    """Return the text with nothing in it that could begin a tag."""
    return re.sub("[<＜﹤]", "‹", text)


def tool_result(call: Block, content: str, is_error: bool) -> Block:
    """Return a call's result, which is JSON. Where it imitates a tag, an escape keeps its text the same."""
    content = POSING.sub(lambda bracket: rf"\u{ord(bracket[0]):04x}", content)
    block = {"type": "tool_result", "tool_use_id": call["id"], "content": content}
    return block | {"is_error": True} if is_error else block


def _without_thinking(content: list[Block]) -> list[Block]:
    return [block for block in content if block["type"] not in THINKING]


def _fullness(messages: Sequence[TranscriptMessage]) -> float:
    characters = len(json.dumps([message.content for message in messages], ensure_ascii=False))
    return max(len(messages) / MOST_MESSAGES, characters / MOST_CHARACTERS)
