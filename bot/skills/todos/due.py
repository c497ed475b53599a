"""Tells a to-do's due day from words that only look like one, as in "prepare for tomorrow"."""

import re
from datetime import date

from bot.sdk import Context
from bot.sdk.text import find_when

DEADLINE = "due on|due by|due|by|before"
# After one of these, a day is part of what is to be done.
PART_OF_IT = "for|of|from|about|after|until|till|than|since|to|at|in|the|every|each"
LEAD = re.compile(rf"\b(?:{DEADLINE}|{PART_OF_IT}) $", re.IGNORECASE)
# In 週一前台 and 明天前端, the 前 that would mean "before" begins the next word.
CHINESE_DEADLINE = re.compile(r"(?:[之以]前|前(?![台臺檯端面往门門排景期任辈輩线線夕年天后後]))(?:要|得)?")
PART_OF_A_DAY = re.compile(r"morning|afternoon|evening|night|lunch|[午早晚]", re.IGNORECASE)


def split_due(context: Context, text: str) -> tuple[str, date | None]:
    """Return the to-do's words and its due day. The day leaves the words only where that loses nothing."""
    found = find_when(text, context.local_now)
    if len(found.spans) != 1 or not (found.names_day and (day := found.when.day)):
        return text, None
    [(start, end)] = found.spans
    start = lead.start() if (lead := LEAD.search(text, 0, start)) else start
    words = re.sub("[之以]?前$", "", text[start:end])
    before, after = text[:start].rstrip(" ,，("), text[start + len(words) :]
    if mark := CHINESE_DEADLINE.match(after):
        after = after[mark.end() :]
    elif not re.match(f"(?:{DEADLINE}) ", words, re.IGNORECASE):
        is_inside = before and after.strip(" ).")
        if is_inside or re.match(f"(?:{PART_OF_IT}) |.*['’]s$", words, re.IGNORECASE) or after.startswith("的"):
            return text, None
    rest = f"{before} {after.lstrip(' ,，:：)')}".strip()
    is_lossless = rest and not (found.when.start or PART_OF_A_DAY.search(words) or after.startswith("前"))
    return rest if is_lossless else text, day
