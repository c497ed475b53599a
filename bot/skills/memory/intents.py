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


def remember(context: Context, message: str) -> Guess | None:
    text = max((piece.strip(" ,，:：.。?!") for piece in ASKING.split(message)), key=len)
    return Guess(Remember.name, {"text": text}) if text and ASKING.search(message) else None


def forget(context: Context, message: str) -> Guess:
    return Guess(Forget.name, question=Call(ListMemories.name))  # where each has a button to delete it


INTENTS = Intent.read(Path(__file__).with_name("intents.toml"), remember=remember, forget=forget)
