"""Reads what a Slack message holds besides its text: forwarded messages, pasted tables and files."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.runtime.chat import Attachment
from bot.slack.client import Json
from bot.slack.render.mrkdwn import decode

MOST_ATTACHMENTS = 20
LONGEST_TEXT = 20_000  # more than the model is shown, so that it can be told of the cut
LARGEST_SIDE, LARGEST_IMAGE_BYTES = 2000, 3_000_000  # beyond which Slack's smaller copy is taken
PLAIN_IMAGES = ("image/png", "image/jpeg", "image/gif", "image/webp")


def attachments_of(message: Json, *, with_previews: bool = False) -> list[Attachment]:
    """Return the message's attachments. Previews are those of links, and the coloured boxes that apps post."""
    found = [*map(_file, message.get("files") or ()), *_tables(message.get("blocks") or ())]
    for box in message.get("attachments") or ():
        author = box.get("author_id") or ""
        if box.get("is_share") or box.get("is_msg_unfurl"):
            blocks = [block for one in box.get("message_blocks") or () for block in _blocks_of(one.get("message"))]
            text = text_of({"text": box.get("text"), "blocks": blocks or _blocks_of(box)})[:LONGEST_TEXT]
            found.append(Attachment("forwarded message", text, author, box.get("author_name") or ""))
            found += [_file(file, author) for file in box.get("files") or ()]
            found += _tables([*blocks, *_blocks_of(box)], author)
        elif tables := _tables(_blocks_of(box)):
            found += tables
        elif with_previews:
            fields = [f"{field.get('title')}: {field.get('value')}" for field in box.get("fields") or ()]
            lines = [box.get("pretext"), box.get("title"), text_of(box), *fields]
            found.append(Attachment("preview", decode("\n".join(filter(None, lines)))[:LONGEST_TEXT]))
    return found[:MOST_ATTACHMENTS]


def as_forwarded(message: Json) -> list[Attachment]:
    """Return a whole message as someone else's text, followed by its files and tables."""
    author = message.get("user") or ""
    name = message.get("username") or (message.get("bot_profile") or {}).get("name") or ""
    attached = attachments_of(message, with_previews=True)
    text = "\n\n".join(filter(None, [text_of(message), *(one.text for one in attached if one.kind == "preview")]))
    others = [replace(one, author=one.author or author) for one in attached if one.kind != "preview"]
    return [Attachment("forwarded message", text[:LONGEST_TEXT], author, name), *others]


def text_of(message: Json) -> str:
    """Return what a reader sees of a message. Where an app posts blocks, `text` is only the notification."""
    blocks = [block for block in _blocks_of(message) if block.get("type") not in ("table", "actions")]
    is_typed = not message.get("bot_id") and all(block.get("type") == "rich_text" for block in blocks)
    text = decode(message.get("text") or "", blocks)
    return text if text and is_typed else "\n".join(filter(None, map(_flattened, blocks))) or text


def _blocks_of(message: Json | None) -> list[Json]:
    return list((message or {}).get("blocks") or ())


def _file(file: Json, author: str = "") -> Attachment:
    if file.get("filetype") == "email" and (body := file.get("plain_text") or file.get("preview_plain_text")):
        senders = ", ".join(one.get("original") or one.get("address") or "" for one in file.get("from") or ())
        text = f"From: {senders}\nSubject: {file.get('subject') or ''}\n\n{body}"  # a mail that was sent to Slack
        return Attachment("forwarded message", text[:LONGEST_TEXT], author)
    name, kind = file.get("name") or file.get("title") or "(no name)", file.get("mimetype") or ""
    url = "" if file.get("is_external") else file.get("url_private") or ""
    sides = [int(side) for key in ("original_w", "original_h") if (side := str(file.get(key))).isdecimal()]
    is_large = max(sides, default=0) > LARGEST_SIDE or (file.get("size") or 0) > LARGEST_IMAGE_BYTES
    if kind.startswith("image/") and (is_large or kind not in PLAIN_IMAGES):
        url = next(filter(None, (file.get(f"thumb_{side}") for side in (1024, 960, 800, 720, 480))), url)
    return Attachment("file", author=author, name=name, url=url, media_type=kind)


def _tables(blocks: Sequence[Json], author: str = "") -> list[Attachment]:
    tables = [block.get("rows") or () for block in blocks if block.get("type") == "table"]
    return [Attachment("table", "\n".join(map(_row, rows))[:LONGEST_TEXT], author) for rows in tables]


def _row(cells: Sequence[Json | None]) -> str:
    return " | ".join(" ".join(_flattened(cell).split()).replace("|", "\\|") for cell in cells)


def _flattened(node: Json | None) -> str:
    return "".join(_pieces(node or {})).strip()


def _pieces(node: Json) -> Iterator[str]:
    """Yield the words of a block or of one of its elements, in reading order."""
    kind, text = node.get("type"), node.get("text")
    if kind == "user":
        yield f"<@{node.get('user_id')}>"
    elif kind == "channel":
        yield f"#{node.get('channel_id')}"
    elif kind == "emoji":
        yield f":{node.get('name')}:"
    elif kind == "link":
        yield f"{text} ({node.get('url')})" if text else str(node.get("url"))
    elif isinstance(text, str):
        yield decode(text) if kind == "mrkdwn" else text
    elif kind == "raw_number":
        yield str(node.get("value"))
    else:
        is_inline = kind in ("rich_text_section", "rich_text_quote", "rich_text_preformatted")
        for child in filter(None, [text, *(node.get("fields") or ()), *(node.get("elements") or ())]):
            yield from _pieces(child)
            yield "" if is_inline else "\n"
