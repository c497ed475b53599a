"""Writes one part of a message for its reader, as rich or as plain text, in the room that there is for it."""

import re

from bot.locale import Channel, Code, Link, Markdown, Mention, Part, Reader
from bot.locale.reader import OwnWords, Piece
from bot.slack.client import Json
from bot.slack.render import mrkdwn
from bot.slack.render.rich_text import Fragment, code_block, link, visible

SHORTEST_CUT = 40
LONGEST_LINK_LABEL = 300
SLACK_ID = re.compile(r"[A-Z0-9]+")


def rich(reader: Reader, part: Part, room: int) -> list[Fragment]:
    """Write a part as rich text. Only Steward's own words are read as mrkdwn."""
    sentence, values = "", []
    for piece in _fitted(reader.pieces(part), room):
        if isinstance(piece, OwnWords):
            sentence += piece.words.replace(mrkdwn.VALUE, "")
        else:
            sentence += mrkdwn.VALUE
            values.append(_fragments(reader, piece))
    return mrkdwn.parse(sentence, iter(values))


def plain(reader: Reader, part: Part, room: int) -> str:
    """Write a part as one line of plain text, of at most `room` characters."""
    text = "".join(map(reader.plain, _fitted(reader.pieces(part), room)))
    return _shortened(" ".join(visible(text).split()), room) or "–"


def plain_text(reader: Reader, part: Part, room: int) -> Json:
    is_literal = any(isinstance(piece, str) and mrkdwn.SHORTCODE.search(piece) for piece in reader.pieces(part))
    return {"type": "plain_text", "text": plain(reader, part, room)} | ({"emoji": False} if is_literal else {})


def is_cut(reader: Reader, part: Part, room: int) -> bool:
    pieces = reader.pieces(part)
    return _fitted(pieces, room) != pieces


def _fitted(pieces: list[Piece], room: int) -> list[Piece]:
    """Shorten the longest of other people's texts to fit the room. Nothing else is cut, so it may not be enough."""
    lengths = sorted(len(piece) for piece in pieces if isinstance(piece, str))
    room -= sum(len(piece.words) for piece in pieces if isinstance(piece, OwnWords))
    while lengths and lengths[0] * len(lengths) <= room:
        room -= lengths.pop(0)
    if not lengths:
        return pieces
    longest = max(room // len(lengths), SHORTEST_CUT)
    return [_shortened(piece, longest) if isinstance(piece, str) else piece for piece in pieces]


def _shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"


def _fragments(reader: Reader, piece: Piece) -> list[Fragment]:
    match piece:
        case Mention(user_id) if SLACK_ID.fullmatch(user_id):
            return [Fragment(kind="user", target=user_id)]
        case Channel(channel_id) if SLACK_ID.fullmatch(channel_id):
            return [Fragment(kind="channel", target=channel_id)]
        case Mention(name) | Channel(name):
            return [Fragment(name)]
        case Link(url, label):
            return [link(url, _shortened(reader.read(label).strip(), LONGEST_LINK_LABEL))]
        case Code(code):
            return code_block(code)
        case Markdown(source):
            from bot.slack.render import markdown  # here, since the parser is slow to import

            return markdown.parse(source)
        case _:
            return [Fragment(reader.plain(piece))]
