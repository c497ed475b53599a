"""The interface through which Steward reads what surrounds a message: its thread, and what is attached to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol


@dataclass(frozen=True)
class Attachment:
    """Something that came with a message. A file has a `url`, and any other kind has its `text`."""

    kind: Literal["forwarded message", "table", "preview", "file"]
    text: str = ""
    author: str = ""  # a user id, where the message's sender is not known to be the author
    name: str = ""  # a file's own, or else that of an author who may have no id
    url: str = ""
    media_type: str = ""


@dataclass(frozen=True)
class ThreadMessage:
    ts: str
    author: str
    name: str  # of an app that has no user id
    text: str
    attachments: Sequence[Attachment] = ()


@dataclass(frozen=True)
class Thread:
    messages: Sequence[ThreadMessage]  # oldest first
    is_whole: bool = True  # if not, it was too long to reach its newest messages


class Unavailable(Exception):
    """A thread or a file could not be had. The message says why, as in "it is larger than 1 MB"."""


class Chat(Protocol):
    """The workspace's messages and files. Every method goes over the network, so call none inside a write."""

    def thread(self, channel: str, thread_ts: str, *, after: str, before: str) -> Thread:
        """Return the thread's messages between two timestamps, or raise `Unavailable`."""

    def download(self, url: str, most_bytes: int) -> bytes:
        """Return an attached file, or raise `Unavailable`."""

    def channel_name(self, channel: str) -> str | None: ...
