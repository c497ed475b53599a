"""Draws notices for the renderer's tests, and reads what Slack would make of them."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from bot.locale import Reader
from bot.playground.block_kit import accept_blocks
from bot.playground.surfaces import Message, nodes
from bot.slack.render import blocks

NOW = datetime(2030, 1, 7, 8, tzinfo=UTC)
READER = Reader("en", ZoneInfo("Europe/Berlin"), NOW)


def draw(notice, reader=READER):
    message = blocks.message(reader, notice)
    assert 0 < len(message["text"]) <= 4000
    return Message("C1", "1", "U1", message["text"], accept_blocks(message["blocks"]))


def of_type(message, *types):
    return [node for node in nodes(message.blocks) if node.get("type") in types]


def unparsed(message):
    """The texts that Slack shows as they are."""
    return "".join(node["text"] for node in of_type(message, "text", "plain_text"))


def styled(message):
    return [(node["text"], *node["style"]) for node in of_type(message, "text") if "style" in node]
