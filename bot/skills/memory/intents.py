"""Guesses at a loosely worded request to remember something. `intents.toml` has the examples."""

import re
from pathlib import Path

from bot.sdk import Call, Context, Guess, Intent
from bot.skills.memory.listing import ListMemories
from bot.skills.memory.writing import Forget, Remember

ASKING = re.compile(
    r"\b(?:remember|keep in mind|bear in mind|for (?:future reference|the future|next time)|you (?:should )?know|fyi)"
    r"(?: that)?\b|(?:[请請]|[帮幫]我|你要?|以[后後])?[记記](?:住|好|[着著])",
    re.IGNORECASE,
)
# Anywhere but at either end, as in "I never remember names", these words are part of what is to be kept.
ASKING_AGAIN = re.compile(rf"^(?:please )?(?:{ASKING.pattern})|[,，] ?(?:please )?(?:{ASKING.pattern})$", re.IGNORECASE)
DONT = re.compile(
    r"^\W{0,9}(?:please )?(?:don['’]?t|do not|no need to) remember|(?:不[要用必]|[别別])[记記][住着著]", re.I
)
SEPARATORS = " ,，:：.。?!"


def remember(context: Context, message: str) -> Guess | None:
    if DONT.search(message) or not ASKING.search(message):
        return None
    text = max((piece.strip(SEPARATORS) for piece in ASKING.split(message, maxsplit=1)), key=len)
    text = ASKING_AGAIN.sub("", text).strip(SEPARATORS)
    return Guess(Remember.name, {"text": text}) if text else None


def forget(context: Context, message: str) -> Guess:
    return Guess(Forget.name, question=Call(ListMemories.name))  # where each has a button to delete it


INTENTS = Intent.read(Path(__file__).with_name("intents.toml"), remember=remember, forget=forget)
