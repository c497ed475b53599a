"""Understands short requests to check in, see the waitlist, and close or reopen: "close Fuji tomorrow for repairs"."""

import re
from datetime import timedelta

from bot.sdk import Call, Context, Line, Notice, t
from bot.sdk.text import bare, normalized, read_when
from bot.skills.booking.domain import bookings, slots, store
from bot.skills.booking.domain.catalogue import catalogue
from bot.skills.booking.domain.slots import Slot
from bot.skills.booking.phrases.grammar import LONGEST_MESSAGE

CHECK_IN = r"check(?:ing)?[ -]?(?:me )?in|i(?:'m| am) here|我?要?[签簽报報]到"
MAX_CHECK_INS = 10
WAITLIST = (
    r"(?:(?:show|see|list|leave)(?: me)? )?(?:my |the )?wait(?:ing)? ?lists?"
    r"|(?:查看|退出|取消)?(?:我的)?候[补補](?:名[单單])?"
)
PLEASE = "(?:please |[请請])?"
CLOSE = (
    r"close (?:the )?NAME (?P<when>.+?)(?: for (?P<reason>maintenance|repairs?|cleaning|painting|renovation))?",
    r"(?P<when>.{0,120}?)[关關][闭閉] ?NAME ?(?P<when2>.*?),?(?P<reason>[维維][修护護]|清[洁潔]|[装裝]修)?",
)
REOPEN = (r"re-?open (?:the )?NAME", r"重新[开開]放 ?NAME")
VERB = re.compile(r"close |re-?open |[关關][闭閉]|重新[开開]放", re.I)


def check_in(context: Context, message: str) -> Call | Notice | None:
    if not re.fullmatch(CHECK_IN, bare(message), re.IGNORECASE):
        return None
    until = context.now + bookings.CHECK_IN_OPENS + timedelta(microseconds=1)
    near = store.own(context, context.now, until, store.IS_CONFIRMED, limit=MAX_CHECK_INS)
    wanted = [(booking, resource) for booking, resource in near if bookings.needs_check_in(context, booking, resource)]
    if len(wanted) == 1:
        return Call("check_in", {"booking_id": wanted[0][0].id})
    if not wanted:
        return Notice(t("You have no booking that needs a check-in just now."))
    lines = [Line(resource.name, [bookings.check_in_button(booking)]) for booking, resource in wanted]
    return Notice(t("Which would you like to check in to?"), lines=lines, private=True)


def show_waitlist(context: Context, message: str) -> Call | None:
    return Call("list_waitlist") if re.fullmatch(WAITLIST, bare(message), re.IGNORECASE) else None


def close_or_reopen(context: Context, message: str) -> Call | None:
    text = normalized(message).rstrip(".。!")
    if len(text) > LONGEST_MESSAGE or not VERB.search(text):
        return None
    said = catalogue(context).labels_in(text)
    for sentence in (*CLOSE, *REOPEN) if said else ():
        pattern = PLEASE + sentence.replace("NAME", f"(?P<name>{re.escape(said[0])})")
        if match := re.fullmatch(pattern, text, re.I):
            if sentence in REOPEN:
                return Call("reopen_resource", {"resource_id": match["name"]})
            return _close_call(context, match.groupdict(""))
    return None


def _close_call(context: Context, parts: dict[str, str]) -> Call | None:
    when = read_when(f"{parts['when']} {parts.get('when2', '')}".strip(), context.local_now)
    period = when and ((when.start, when.end) if when.start and when.end else None if when.length else when.window)
    if not period:
        return None
    slot = Slot(slots.whole_minute(period[0]), period[1])
    reason = {"reason": parts["reason"]} if parts["reason"] else {}
    return Call("close_resource", {"resource_id": parts["name"], **slot.as_json(context.actor.zone), **reason})
