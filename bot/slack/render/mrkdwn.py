"""Escapes, splits and decodes mrkdwn, which is Slack's markup for text."""

import html
import re
from collections.abc import Iterator

LONGEST_TEXT = 3000
LONGEST_URL = 1500
FENCE = "```"
UNBREAKABLE = re.compile(r"<[^<>]*>|&\w+;|[^\s<&]{1,200} ?|.", re.DOTALL)

# mrkdwn has no escape character, so a mark that could open or close a style is replaced by a look-alike.
LOOKALIKES = {"*": "∗", "_": "ˍ", "~": "∼", "`": "ˋ"}
MARK = re.compile(r"(?<=[A-Za-z0-9])[*_~](?=[A-Za-z0-9])|(?<= )[*_~](?= )|(?P<live>[*_~`])")
QUOTE = re.compile(r"^(?=&gt;)", re.MULTILINE)
ADDRESS = re.compile(r"(https?://|mailto:)\S+", re.IGNORECASE)
REFERENCE = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")


def split(text: str) -> list[str]:
    """Cut text into pieces that each fit a text object. A code block that is cut is closed, and opened again."""
    if len(text) <= LONGEST_TEXT:
        return [text] if text.strip() else []
    room = LONGEST_TEXT - 2 * len(f"{FENCE}\n")
    pieces = [""]
    for unit in _units(text, room):
        if len(pieces[-1]) + len(unit) > room:
            in_code = pieces[-1].count(FENCE) % 2 == 1
            pieces[-1] = pieces[-1].rstrip("\n") + (f"\n{FENCE}" if in_code else "")
            pieces.append(f"{FENCE}\n" if in_code else "")
        pieces[-1] += unit
    return [piece for piece in pieces if piece.strip()]


def _units(text: str, room: int) -> Iterator[str]:
    for line in text.splitlines(keepends=True):
        if len(line) <= room:
            yield line
        else:
            # A link too long for any piece keeps its target and loses its label.
            yield from (
                unit if len(unit) <= room else unit.partition("|")[0] + ">" for unit in UNBREAKABLE.findall(line)
            )


def escape(text: str) -> str:
    return html.escape(text, quote=False)


def inert(text: str) -> str:
    """Escape text so that it shows as it is, with no style, quotation, link or ping."""
    unstyled = MARK.sub(lambda mark: LOOKALIKES.get(mark["live"], mark[0]), text)
    return QUOTE.sub("\u200b", escape(unstyled))


def code_span(text: str) -> str:
    return f"`{_without_backticks(text)}`"


def code_block(text: str) -> str:
    return "```\n" + _without_backticks(text.strip("\n")) + "\n```"


def is_address(url: str) -> bool:
    return len(escape(url)) <= LONGEST_URL and ADDRESS.fullmatch(url) is not None


def link(url: str, label: str = "") -> str:
    """Return a link, whose `label` is mrkdwn already. Only web and mail addresses count: `<!here>` would ping."""
    if not is_address(url):
        return label or inert(shorten(url, 200))
    target = escape(url).replace("|", "%7C")
    return f"<{target}|{' '.join(label.split())}>" if label.strip() and "<" not in label else f"<{target}>"


def shorten(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"


def _without_backticks(text: str) -> str:
    return escape(text).replace("`", LOOKALIKES["`"])


def decode(text: str) -> str:
    """Return what a person typed, without Slack's encoding. Mentions stay `<@U…>`, as tools and commands expect."""
    text = REFERENCE.sub(_decode_reference, text)
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").strip()


def _decode_reference(reference: re.Match[str]) -> str:
    target, label = reference.groups()
    if target.startswith("@"):
        return f"<{target}>"
    if target.startswith("#"):
        return f"#{label}" if label else target
    if target.startswith("!"):
        return label or f"@{target[1:]}"
    if label and label in (target, target.partition(":")[2].removeprefix("//")):  # Slack made the link by itself
        return label
    return f"{label} ({target})" if label else target
