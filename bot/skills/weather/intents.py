"""Guesses at a loosely worded question about the weather. `intents.toml` has the examples."""

import re
from pathlib import Path

from bot.sdk import Context, Guess, Intent
from bot.sdk.text import find_when
from bot.skills.weather.phrases import NOT_A_PLACE

PLACES = (
    r"\b(?:in|for|to|at|around) (?P<place>[A-Z][\w'’.-]{1,30}(?:,? [A-Z][\w'’-]{1,30}){0,3})",
    r"\bin (?P<place>[^\W\d]{2,30}(?: [^\W\d]{2,30})?) ?(?:[,.?!]|$)",
    r"(?:^|[去在 ])(?P<place>[一-鿿]{2,3}?) ?(?:那[边邊]|的|天[气氣]|[会會]|冷|[热熱]|下雨|[几幾]度|出差)",
)


def weather(context: Context, message: str) -> Guess:
    found = find_when(message, context.local_now)
    arguments = {"day": found.when.day.isoformat()} if found.when.day else {}
    places = (match["place"] for pattern in PLACES for match in re.finditer(pattern, " ".join(found.rest.split())))
    if place := next((one for one in places if not NOT_A_PLACE.search(one.lower())), None):
        arguments["place"] = place.rstrip(".")
    return Guess("get_weather", arguments)


INTENTS = Intent.read(Path(__file__).with_name("intents.toml"), get_weather=weather)
