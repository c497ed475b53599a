"""Puts the parts of a message into Slack's text objects, within their limits."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.locale import Markup, Part, Reader
from bot.slack.client import Json
from bot.slack.render import escaping

LONGEST_TEXT = 3000
SHORTEST_CUT = 40  # longer than any amount or written time
FENCE = "```"
UNBREAKABLE = re.compile(r"<[^<>]*>|&\w+;|[^\s<&]{1,200} ?|.", re.DOTALL)
SLACK_ID = re.compile(r"[A-Z0-9]+")


@dataclass(frozen=True)
class Plain(Markup):
    longest: int = LONGEST_TEXT  # for each piece of someone else's text

    def foreign(self, text: str) -> str:
        return escaping.shorten(text, self.longest)


@dataclass(frozen=True)
class Mrkdwn(Plain):
    def own(self, words: str) -> str:
        return escaping.escape(words)

    def foreign(self, text: str) -> str:
        return escaping.inert(super().foreign(text))

    def markdown(self, source: str) -> str:
        from bot.slack.render.markdown import to_mrkdwn

        return to_mrkdwn(source)

    def code(self, text: str) -> str:
        return escaping.code_block(text)

    def mention(self, user_id: str) -> str:
        return f"<@{user_id}>" if SLACK_ID.fullmatch(user_id) else self.foreign(user_id)

    def channel(self, channel_id: str) -> str:
        return f"<#{channel_id}>" if SLACK_ID.fullmatch(channel_id) else self.foreign(channel_id)

    def link(self, url: str, label: str) -> str:
        return escaping.link(url, label)


def fit(reader: Reader, part: Part, room: int = LONGEST_TEXT, markup: type[Plain] = Mrkdwn) -> str:
    """Only other people's text is shortened to make room, so the result may still be longer than that."""
    longest = max(room, SHORTEST_CUT)
    while True:
        text = replace(reader, markup=markup(reader.markup.name_of, longest)).read(part)
        if len(text) <= room or longest == SHORTEST_CUT:
            return text
        longest = max(longest * 2 // 3, SHORTEST_CUT)


def plain(reader: Reader, part: Part, room: int) -> str:
    return escaping.shorten(" ".join(fit(reader, part, room, Plain).split()), room) or "–"


def plain_text(reader: Reader, part: Part, room: int) -> Json:
    return {"type": "plain_text", "text": plain(reader, part, room)}


def mrkdwn_text(text: str) -> Json:
    return {"type": "mrkdwn", "text": text, "verbatim": True}  # or else a bare @here would ping


def split(text: str) -> list[str]:
    """Pieces that each fit a text object. A code block that is cut is closed, and opened again."""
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
