"""Understands a correction to a request that is still waiting: "3pm", "Etna at 4", "until 5", "for 8 people"."""

import re
from datetime import datetime, timedelta
from typing import Any

from bot.sdk import Context
from bot.sdk.text import NUMBER_WORDS
from bot.skills.booking.domain.catalogue import catalogue
from bot.skills.booking.domain.slots import Slot
from bot.skills.booking.phrases.chinese import CHINESE
from bot.skills.booking.phrases.english import ENGLISH
from bot.skills.booking.phrases.grammar import LONGEST_MESSAGE, NAMED, CorrectionGrammar, normalize, take
from bot.skills.booking.phrases.requests import take_names
from bot.skills.booking.phrases.times import read_move

HAN = re.compile("[一-鿿]")
NEAR = timedelta(hours=3)  # "8" is 20:00 for a booking that starts this close to it, and otherwise 8:00


def understand(context: Context, words: str, old: Slot, *, keep_day: bool = False) -> dict[str, Any] | None:
    """Return the arguments that the words change, or None if any word is not understood.

    `keep_day` is for a series, of which "Friday" may mean the first day or every day.
    """
    if len(words) > LONGEST_MESSAGE or NAMED in words:
        return None
    named, text = take_names(catalogue(context), normalize(words))
    if len(named) > 1:
        return None
    grammar = (CHINESE if HAN.search(text) else ENGLISH).corrections
    changes: dict[str, Any] = {"resource_id": named[0].id} if named else {}
    _, text = take(grammar.resource, text)
    headcount, text = take(grammar.headcount, text)
    if headcount:
        changes["attendees"] = NUMBER_WORDS.get(headcount["count"].lower()) or int(headcount["count"])
    if not (text := text.strip(" ,")):
        return changes or None
    if not (slot := _new_slot(grammar, old, text, context.local_now)):
        return None
    days = {one.start.astimezone(context.actor.zone).date() for one in (old, slot)}
    return None if keep_day and len(days) > 1 else changes | slot.as_json(context.actor.zone)


def _new_slot(grammar: CorrectionGrammar, old: Slot, text: str, now: datetime) -> Slot | None:
    if until := re.fullmatch(grammar.until, text, re.I):
        start = old.start.astimezone(now.tzinfo)
        return read_move(old, grammar.time_range.format(f"{start:%H:%M}", until["end"]), min(start, now))
    readings = (read_move(old, template.format(text), now) for template in grammar.early_and_late)
    near = (slot for slot in readings if slot and abs(_time_of_day(slot, now) - _time_of_day(old, now)) <= NEAR)
    return next(near, None) or read_move(old, text, now)


def _time_of_day(slot: Slot, now: datetime) -> timedelta:
    start = slot.start.astimezone(now.tzinfo)
    return timedelta(hours=start.hour, minutes=start.minute)
