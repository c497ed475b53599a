"""Draws a notice as Block Kit, in one column so that it reads well on a phone."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.contract.notices import Fact, Line, Notice
from bot.locale import Part, Reader, t
from bot.slack.client import Json
from bot.slack.render import buttons
from bot.slack.render.mrkdwn import fit, mrkdwn_text, split

MESSAGE_BLOCKS = 50
VIEW_BLOCKS = 100
FIELDS_IN_A_SECTION = 10
BUTTONS_IN_A_ROW = 25
LONGEST_FIELD = 2000

# How much of a card each part may take before other people's text in it is shortened.
TITLE_ROOM = 300
LABEL_ROOM = 100
FIELD_ROOM = 300
PROSE_ROOM = 2000
ASIDE_ROOM = 600


def message(reader: Reader, notice: Notice) -> Json:
    """The `blocks` of a message, and the `text` that its notification shows."""
    headline = "\n".join(fit(reader, part, TITLE_ROOM) for part in (notice.title, notice.text) if part)
    return {"text": next(iter(split(headline)), "…"), "blocks": blocks(reader, notice)}


def blocks(reader: Reader, notice: Notice, most: int = MESSAGE_BLOCKS) -> list[Json]:
    """Where there are too many, the body gives way, so that warnings and buttons stay."""
    title = _bold(fit(reader, notice.title, TITLE_ROOM)) if notice.title else ""
    body = [
        *sections("\n".join(filter(None, [title, fit(reader, notice.text)]))),
        *_facts(reader, notice.facts),
        *_lines(reader, notice.lines),
    ]
    foot = [
        *sections("\n".join(f"⚠ {fit(reader, warning, ASIDE_ROOM)}" for warning in notice.warnings)),
        *small_print(reader, *notice.small_print),
        *_rows(buttons.elements(reader, notice.buttons)),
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
    for wide, alike in groupby(drawn, key=lambda one: one[0]):
        texts = [text for _, text in alike]
        if wide:
            yield from (block for text in texts for block in sections(text))
        else:
            fields = _batches([mrkdwn_text(text) for text in texts], FIELDS_IN_A_SECTION)
            yield from ({"type": "section", "fields": batch} for batch in fields)


def _lines(reader: Reader, lines: Sequence[Line]) -> Iterator[Json]:
    for with_buttons, alike in groupby(lines, key=lambda line: bool(line.buttons)):
        if not with_buttons:
            yield from sections("\n".join(fit(reader, line.text, PROSE_ROOM) for line in alike))
            continue
        for line in alike:
            text, controls = sections(fit(reader, line.text, ASIDE_ROOM)), buttons.elements(reader, line.buttons)
            if text and len(controls) == 1:
                text[-1]["accessory"] = controls.pop()
            yield from [*text, *_rows(controls)]


def _rows(controls: list[Json]) -> list[Json]:
    return [{"type": "actions", "elements": row} for row in _batches(controls, BUTTONS_IN_A_ROW)]


def _batches(items: list[Json], size: int) -> list[list[Json]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
