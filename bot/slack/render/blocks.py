"""Draws a notice as Block Kit, in one column so that it reads well on a phone."""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby
from typing import assert_never

from pydantic_core import to_json

from bot.contract.notices import Button, Call, Fact, Line, Notice, OpenForm, Press, RunCommand, Visit
from bot.locale import Markup, Part, Reader, t
from bot.slack.client import Json
from bot.slack.render import mrkdwn
from bot.slack.render.mrkdwn import LONGEST_TEXT, is_address, split

# Slack's limits.
MESSAGE_BLOCKS = 50
VIEW_BLOCKS = 100
FIELDS_IN_A_SECTION = 10
BUTTONS_IN_A_ROW = 25
LONGEST_FIELD = 2000
LONGEST_LABEL = 75
LONGEST_VALUE = 2000

# How many characters each part of a card may take before other people's text in it is shortened.
TITLE_ROOM = 300
LABEL_ROOM = 100
FIELD_ROOM = 300
PROSE_ROOM = 2000
ASIDE_ROOM = 600
SHORTEST_CUT = 40  # longer than any amount or written time, so that those are never cut

DUPLICATE_MARK = "#"  # Slack refuses an action id twice in one block, so the second is `tool.call#2`
SLACK_ID = re.compile(r"[A-Z0-9]+")

log = logging.getLogger(__name__)


class GenericAction(StrEnum):
    """The action ids of the buttons that any skill can offer."""

    CALL = "tool.call"
    OPEN_FORM = "form.open"
    RUN_COMMAND = "command.run"
    VISIT = "link.visit"


def message(reader: Reader, notice: Notice) -> Json:
    """Return a message's `blocks`, and the `text` that its notification shows."""
    headline = "\n".join(fit(reader, part, TITLE_ROOM) for part in (notice.title, notice.text) if part)
    return {"text": next(iter(split(headline)), "…"), "blocks": blocks(reader, notice)}


def blocks(reader: Reader, notice: Notice, most: int = MESSAGE_BLOCKS) -> list[Json]:
    """Return at most `most` blocks for a notice. If there are more, the body is cut, and warnings and buttons stay."""
    title = _bold(fit(reader, notice.title, TITLE_ROOM)) if notice.title else ""
    body = [
        *sections("\n".join(filter(None, [title, fit(reader, notice.text)]))),
        *_facts(reader, notice.facts),
        *_lines(reader, notice.lines),
    ]
    foot = [
        *sections("\n".join(f"⚠ {fit(reader, warning, ASIDE_ROOM)}" for warning in notice.warnings)),
        *small_print(reader, *notice.small_print),
        *_rows(_buttons(reader, notice.buttons)),
    ]
    if len(body) + len(foot) > most:
        body = [*body[: max(most - len(foot) - 1, 1)], *small_print(reader, t("There is more than fits here."))]
    return [*body, *foot][:most] or sections("…")


def sections(text: str) -> list[Json]:
    return [{"type": "section", "text": mrkdwn_text(piece)} for piece in split(text)]


def small_print(reader: Reader, *parts: Part) -> list[Json]:
    text = "\n".join(fit(reader, part, ASIDE_ROOM) for part in parts)
    return [{"type": "context", "elements": [mrkdwn_text(piece)]} for piece in split(text)]


def _bold(text: str) -> str:
    return f"*{' '.join(text.split())}*" if text.strip() else ""


def _facts(reader: Reader, facts: Sequence[Fact]) -> Iterator[Json]:
    drawn = []
    for fact in facts:
        value = fit(reader, fact.value, PROSE_ROOM if fact.wide else FIELD_ROOM).strip() or "–"
        text = f"{_bold(fit(reader, fact.label, LABEL_ROOM))}\n{value}"
        drawn.append((fact.wide or len(text) > LONGEST_FIELD, text))
    for wide, group in groupby(drawn, key=lambda one: one[0]):
        texts = [text for _, text in group]
        if wide:
            yield from (block for text in texts for block in sections(text))
        else:
            fields = _batches([mrkdwn_text(text) for text in texts], FIELDS_IN_A_SECTION)
            yield from ({"type": "section", "fields": batch} for batch in fields)


def _lines(reader: Reader, lines: Sequence[Line]) -> Iterator[Json]:
    for with_buttons, group in groupby(lines, key=lambda line: bool(line.buttons)):
        if not with_buttons:
            yield from sections("\n".join(fit(reader, line.text, PROSE_ROOM) for line in group))
            continue
        for line in group:
            text, buttons = sections(fit(reader, line.text, ASIDE_ROOM)), _buttons(reader, line.buttons)
            if text and len(buttons) == 1:
                text[-1]["accessory"] = buttons.pop()
            yield from [*text, *_rows(buttons)]


def _rows(buttons: list[Json]) -> list[Json]:
    return [{"type": "actions", "elements": row} for row in _batches(buttons, BUTTONS_IN_A_ROW)]


def _batches(items: list[Json], size: int) -> list[list[Json]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


@dataclass(frozen=True)
class Plain(Markup):
    """Writes message parts as plain text."""

    longest: int = LONGEST_TEXT  # for each piece of someone else's text

    def foreign(self, text: str) -> str:
        return mrkdwn.shorten(text, self.longest)


@dataclass(frozen=True)
class Mrkdwn(Plain):
    """Writes message parts as mrkdwn, with other people's text escaped."""

    def own(self, words: str) -> str:
        return mrkdwn.escape(words)

    def foreign(self, text: str) -> str:
        return mrkdwn.inert(super().foreign(text))

    def markdown(self, source: str) -> str:
        from bot.slack.render.markdown import to_mrkdwn  # here, since the parser is slow to import

        return to_mrkdwn(source)

    def code(self, text: str) -> str:
        return mrkdwn.code_block(text)

    def mention(self, user_id: str) -> str:
        return f"<@{user_id}>" if SLACK_ID.fullmatch(user_id) else self.foreign(user_id)

    def channel(self, channel_id: str) -> str:
        return f"<#{channel_id}>" if SLACK_ID.fullmatch(channel_id) else self.foreign(channel_id)

    def link(self, url: str, label: str) -> str:
        return mrkdwn.link(url, label)


def fit(reader: Reader, part: Part, room: int = LONGEST_TEXT, markup: type[Plain] = Mrkdwn) -> str:
    """Write a part in `room` characters. Only other people's text is shortened, so the result may be longer."""
    longest = max(room, SHORTEST_CUT)
    while True:
        text = replace(reader, markup=markup(reader.markup.name_of, longest)).read(part)
        if len(text) <= room or longest == SHORTEST_CUT:
            return text
        longest = max(longest * 2 // 3, SHORTEST_CUT)


def plain(reader: Reader, part: Part, room: int) -> str:
    """Write a part as one line of plain text, of at most `room` characters."""
    return mrkdwn.shorten(" ".join(fit(reader, part, room, Plain).split()), room) or "–"


def plain_text(reader: Reader, part: Part, room: int) -> Json:
    return {"type": "plain_text", "text": plain(reader, part, room)}


def mrkdwn_text(text: str) -> Json:
    return {"type": "mrkdwn", "text": text, "verbatim": True}  # or else a bare @here would ping


def _buttons(reader: Reader, buttons: Sequence[Button]) -> list[Json]:
    built, seen = [], Counter[str]()
    for button in buttons:
        action_id, payload = _action_of(button)
        if len(payload.get("value", "")) > LONGEST_VALUE or ("url" in payload and not is_address(payload["url"])):
            log.warning("left out a %s button that Slack would refuse", action_id)
            continue
        seen[action_id] += 1
        built.append(
            {
                "type": "button",
                "action_id": f"{action_id}{DUPLICATE_MARK}{seen[action_id]}" if seen[action_id] > 1 else str(action_id),
                "text": plain_text(reader, button.label, LONGEST_LABEL),
                **payload,
                **({"style": button.style} if button.style else {}),
            }
        )
    return built


def _action_of(button: Button) -> tuple[str, dict[str, str]]:
    """Return a button's action id, and the `value` or `url` that it carries."""
    match action := button.action:
        case Press():
            return action.action_id, {"value": action.value}
        case Call():
            return GenericAction.CALL, {"value": to_json(action).decode()}
        case OpenForm():
            return GenericAction.OPEN_FORM, {"value": to_json(action).decode()}
        case RunCommand():
            return GenericAction.RUN_COMMAND, {"value": action.command or "help"}
        case Visit():
            return GenericAction.VISIT, {"url": action.url}
        case _:
            assert_never(action)
