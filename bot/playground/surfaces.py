"""The places where blocks are shown: messages, modals and App Home."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from bot.slack.render import mrkdwn

Json = dict[str, Any]

TEAM_ID = "T0OFFICE"
APP_ID = "A0STEWARD"
BOT_ID = "B0STEWARD"
BOT_USER = "U0STEWARD"


def nodes(value: object) -> Iterator[Json]:
    """Yield every object inside a piece of JSON, in reading order."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from nodes(item)


def _texts(block: Json) -> Iterator[str]:
    if block["type"] != "rich_text":
        yield from (node["text"] for node in nodes(block) if isinstance(node.get("text"), str))
        return
    for container in block["elements"]:
        text = mrkdwn.write(container["elements"])
        if container["type"] == "rich_text_quote":
            text = "> " + text.replace("\n", "\n> ")
        yield f"```\n{text}\n```" if container["type"] == "rich_text_preformatted" else text


class Surface:
    blocks: list[Json]

    @property
    def words(self) -> str:
        """All that a reader sees, one text to a line. Styles and mentions are written as in mrkdwn."""
        return "\n".join(text for block in self.blocks for text in _texts(block))

    @property
    def buttons(self) -> list[str]:
        """The buttons' labels."""
        return [node["text"]["text"] for node in nodes(self.blocks) if node.get("type") == "button"]

    @property
    def action_ids(self) -> list[str]:
        return [element["action_id"] for _, element in self._controls()]

    def control(self, name: str, block_id: str | None = None) -> tuple[Json, Json]:
        """Return the block and the element of the first control with this action id or label."""
        for block, element in self._controls():
            named = name in (element["action_id"], element.get("text", {}).get("text"))
            if named and block_id in (None, block["block_id"]):
                return block, element
        raise LookupError(f"There is no {name!r} to press. The buttons are {self.buttons}, under:\n{self.words}")

    def _controls(self) -> list[tuple[Json, Json]]:
        return [(block, node) for block in self.blocks for node in nodes(block) if "action_id" in node]


@dataclass(eq=False)
class Message(Surface):
    channel: str
    ts: str
    user: str
    text: str
    blocks: list[Json] = field(default_factory=list, repr=False)
    thread_ts: str | None = None
    only_for: str | None = None  # the one reader of an ephemeral message
    metadata: Json | None = field(default=None, repr=False)
    files: list[Json] = field(default_factory=list, repr=False)
    attachments: list[Json] = field(default_factory=list, repr=False)
    reactions: list[str] = field(default_factory=list, repr=False)
    edits: int = field(default=0, repr=False)
    app: str | None = None  # the name of another app that posted it, whose bot id is then `user`

    @property
    def words(self) -> str:
        # With blocks, `text` shows only in the notification.
        return super().words if self.blocks else self.text

    def to_slack(self, with_metadata: bool = False) -> Json:
        optional = {
            "blocks": self.blocks,
            "thread_ts": self.thread_ts,
            "metadata": self.metadata if with_metadata else None,
            "files": self.files,
            "attachments": self.attachments,
            "subtype": "file_share" if self.files else None,
            "reactions": [{"name": name, "users": [BOT_USER], "count": 1} for name in self.reactions],
        }
        if self.user == BOT_USER:
            optional |= {"bot_id": BOT_ID, "app_id": APP_ID}
        always = {"type": "message", "ts": self.ts, "user": self.user, "text": self.text, "team": TEAM_ID}
        if self.app:  # as through an incoming webhook, which has no user
            optional |= {"subtype": "bot_message", "bot_id": always.pop("user"), "username": self.app}
        return always | {key: value for key, value in optional.items() if value}


@dataclass(eq=False)
class View(Surface):
    id: str
    user: str
    hash: str
    definition: Json = field(repr=False)
    blocks: list[Json] = field(repr=False)

    @property
    def inputs(self) -> dict[str, Json]:
        """The input blocks, by block id."""
        return {block["block_id"]: block for block in self.blocks if block["type"] == "input"}

    def to_slack(self, values: Json | None = None) -> Json:
        return {
            "callback_id": "",
            "private_metadata": "",
            **self.definition,
            "blocks": self.blocks,
            "id": self.id,
            "root_view_id": self.id,
            "hash": self.hash,
            "team_id": TEAM_ID,
            "app_id": APP_ID,
            "bot_id": BOT_ID,
            "state": {"values": values or {}},
        }
