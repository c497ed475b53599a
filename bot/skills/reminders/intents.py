"""Guesses at a loosely worded request for a reminder. `intents.toml` has the examples."""

import re
from datetime import datetime
from pathlib import Path

from bot.sdk import Button, Call, Context, Guess, Intent, Notice, OpenForm, t
from bot.sdk.text import When, after_opening, find_when
from bot.skills.reminders.listing import ListReminders
from bot.skills.reminders.writing import CancelReminder, SetReminder

ASKING = (
    r"(?:(?:set(?: up)?|make|create|add|give|send|schedule|put in|get)(?: me)? )?(?:an? )?(?:new )?"
    r"(?:reminder|nudge|ping|alert|heads[- ]up|shout)\b(?: (?:set|made|saying))?"
    r"|(?:remind|poke|buzz|prompt|message|dm|notify|tell)(?= me\b)|be (?:reminded|notified)\b|don'?t let me forget\b"
    r"|(?:[记記]得)?(?:提醒|叫|通知)(?:一下)?我(?:一下)?|(?:[设設]置?定?|定|加)(?:一?[个個])?提醒"
)
ASKED_LAST = re.compile(
    r"[,，]? ?(?:(?:please |so )?(?:remind|ping|nudge) me|(?:[记記]得|到[时時]候?)?提醒我(?:一下)?)$", re.I
)
NO_REQUEST = re.compile(
    r"\b(?:remind|tell) me (?:again )?(?:what|where|who|which|why|how)\b"
    r"|\b(?:don['’]?t|do not|no need to) (?:remind|ping|nudge)\b|(?:不[要用必]|[别別])再?提醒",
    re.IGNORECASE,
)
# A time that describes something, as in "the 5pm call" or "2 hours of parking", is not when to remind them.
DESCRIBING = re.compile(
    r"\b(?:the|my|our|an?|his|her|their) \d[\d:.]{0,4} ?(?:[ap]m|o'?clock) (?!to |about |that )"
    r"|\b\w{1,9} (?:hours?|min(?:ute)?s?|days?|weeks?) of\b",
    re.IGNORECASE,
)
REPEATS = re.compile(
    r"\b(?:every|each) (?:other )?(?:\w{0,6}day|morning|afternoon|evening|night|week|month|hour|\d)"
    r"|每[个個]?(?:[天日晚周週月]|星期|小[时時])",
    re.IGNORECASE,
)
NOTHING_NAMED = re.compile(r"|(?:do )?(?:it|this|something)|later|myself|again", re.IGNORECASE)
USUAL_HOURS = {0: 9, 6: 9, 12: 14}  # for a day, a morning and an afternoon, by the hour at which each begins


def reminder(context: Context, message: str) -> Guess | None:
    if not re.search(ASKING, message, re.IGNORECASE) or NO_REQUEST.search(message):
        return None
    found, rest = find_when(DESCRIBING.sub(lambda words: "_" * len(words[0]), message), context.local_now), message
    for start, end in reversed(found.spans):
        rest = f"{rest[:start]} {rest[end:]}"
    said = (after_opening(line, ASKING, "的[时時]候|[记記]得") for line in rest.split("\n"))
    text = next((words for line in said if not NOTHING_NAMED.fullmatch(words := ASKED_LAST.sub("", line))), None)
    at = _moment(found.when, context.local_now)
    arguments = {name: value for name, value in (("text", text), ("at", at and at.isoformat())) if value}
    if REPEATS.search(message):
        question = t("A reminder comes only once, so I can't repeat it. You can set a single one.")
    elif text and at:
        return Guess(SetReminder.name, arguments)
    else:
        question = t("When should I remind you?") if text else t("What should I remind you of?")
    form = Button(t("Open the form"), OpenForm(SetReminder.name, arguments))
    return Guess(SetReminder.name, arguments, Notice(question, buttons=[form]))


def cancel(context: Context, message: str) -> Guess:
    return Guess(CancelReminder.name, question=Call(ListReminders.name))  # where each has a button to cancel it


def _moment(when: When, now: datetime) -> datetime | None:
    """Return the time that was named, or a usual one for a day or a part of one that has yet to begin."""
    if when.start or not when.window:
        return when.start
    opens = when.window[0]
    return opens.replace(hour=USUAL_HOURS.get(opens.hour, opens.hour)) if opens > now else None


INTENTS = Intent.read(Path(__file__).with_name("intents.toml"), set_reminder=reminder, cancel_reminder=cancel)
