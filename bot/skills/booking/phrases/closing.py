"""Requests to close or reopen a resource: "close Fuji tomorrow for repairs". Every word must be used up."""

import re
import unicodedata

from bot.sdk import Call, Context
from bot.sdk.text import read_when
from bot.skills.booking import resources
from bot.skills.booking.slots import Slot

LONGEST_MESSAGE = 250
PLEASE = "(?:please |[请請])?"
CLOSE = (
    r"close (?:the )?NAME (?P<when>.+?)(?: for (?P<reason>maintenance|repairs?|cleaning|painting|renovation))?",
    r"(?P<when>.*?)[关關][闭閉] ?NAME ?(?P<when2>.*?),?(?P<reason>[维維][修护護]|清[洁潔]|[装裝]修)?",
)
REOPEN = (r"re-?open (?:the )?NAME", r"重新[开開]放 ?NAME")
VERB = re.compile(r"close |re-?open |[关關][闭閉]|重新[开開]放", re.I)


def understand(context: Context, message: str) -> Call | None:
    text = " ".join(unicodedata.normalize("NFKC", message).split()).rstrip(".。!")
    if len(text) > LONGEST_MESSAGE or not VERB.search(text):
        return None
    labels = {label for resource in resources.in_use(context) for label in resources.labels(resource)}
    said = sorted((label for label in labels if label in text.lower()), key=len, reverse=True)
    for sentence in (*CLOSE, *REOPEN) if said else ():
        pattern = PLEASE + sentence.replace("NAME", f"(?P<name>{re.escape(said[0])})")
        if match := re.fullmatch(pattern, text, re.I):
            if sentence in REOPEN:
                return Call("reopen_resource", {"resource_id": match["name"]})
            return _closing(context, match.groupdict(""))
    return None


def _closing(context: Context, parts: dict[str, str]) -> Call | None:
    when = read_when(f"{parts['when']} {parts.get('when2', '')}".strip(), context.local_now)
    period = when and ((when.start, when.end) if when.start and when.end else None if when.length else when.window)
    if not period:
        return None
    slot = Slot(period[0].replace(second=0, microsecond=0), period[1])
    reason = {"reason": parts["reason"]} if parts["reason"] else {}
    return Call("close_resource", {"resource_id": parts["name"], **slot.written(context.actor.zone), **reason})
