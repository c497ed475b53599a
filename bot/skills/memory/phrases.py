"""Recognises "remember that …" without the model, in English and both Chinese scripts."""

import re

from bot.sdk import Call, Context
from bot.sdk.text import bare
from bot.skills.memory.writing import Remember

# Without a subject of its own or a verb, "remember that …" may begin "remember that meeting we had".
STATEMENT = r"(?=(?:i|my|we|our)\b|.{1,60} (?:is|are|has|likes|prefers|needs|works) )"
SENTENCE = re.compile(rf"(?:remember(?: that {STATEMENT}|: ?)|[记記]住[:：,， ]?(?![了要的]))(.{{2,}})", re.IGNORECASE)
# Signs of a question, or of a request that only begins with something to bear in mind.
DOUBT = re.compile(
    r"[?？;；吗嗎]|[.,] (?:so|then|can|please)\b|\b(?:so|and) (?:book|find|add|remind)\b|(?:[帮幫]|提醒)我",
    re.IGNORECASE,
)


def understand(context: Context, message: str) -> Call | None:
    match = SENTENCE.fullmatch(bare(message, ends_in_free_text=True))
    if match is None or DOUBT.search(match[1]) or message.rstrip().endswith(("?", "？")):
        return None
    return Call(Remember.name, {"text": match[1]})
