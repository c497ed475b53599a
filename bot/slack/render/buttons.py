"""Buttons as Block Kit. Their ids and values live on in posted messages, so they never change."""

import logging
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import assert_never

from pydantic_core import to_json

from bot.contract.notices import Button, Call, OpenForm, Press, RunCommand, Visit
from bot.locale import Reader
from bot.slack.client import Json
from bot.slack.render.escaping import is_address
from bot.slack.render.mrkdwn import plain_text

LONGEST_LABEL = 75
LONGEST_VALUE = 2000
REPEAT = "#"  # Slack refuses an id twice in one block, so the second is `tool.call#2`

log = logging.getLogger(__name__)


class Generic(StrEnum):
    """The ids of the buttons that any skill can offer."""

    CALL = "tool.call"
    OPEN_FORM = "form.open"
    RUN_COMMAND = "command.run"
    VISIT = "link.visit"


def elements(reader: Reader, buttons: Sequence[Button]) -> list[Json]:
    built, seen = [], Counter[str]()
    for button in buttons:
        action_id, carried = _carried(button)
        if len(carried.get("value", "")) > LONGEST_VALUE or ("url" in carried and not is_address(carried["url"])):
            log.warning("left out a %s button that Slack would refuse", action_id)
            continue
        seen[action_id] += 1
        built.append(
            {
                "type": "button",
                "action_id": f"{action_id}{REPEAT}{seen[action_id]}" if seen[action_id] > 1 else str(action_id),
                "text": plain_text(reader, button.label, LONGEST_LABEL),
                **carried,
                **({"style": button.style} if button.style else {}),
            }
        )
    return built


def _carried(button: Button) -> tuple[str, dict[str, str]]:
    match action := button.action:
        case Press():
            return action.action_id, {"value": action.value}
        case Call():
            return Generic.CALL, {"value": to_json(action).decode()}
        case OpenForm():
            return Generic.OPEN_FORM, {"value": to_json(action).decode()}
        case RunCommand():
            return Generic.RUN_COMMAND, {"value": action.command or "help"}
        case Visit():
            return Generic.VISIT, {"url": action.url}
        case _:
            assert_never(action)
