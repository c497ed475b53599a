"""Guesses at a loosely worded question about the time. `intents.toml` has the examples."""

import re
from collections.abc import Iterator
from pathlib import Path

from bot.sdk import Context, Guess, Intent
from bot.skills.clock.tool import GetTime, time_in

AMERICAN_ZONES = {"eastern": "New_York", "central": "Chicago", "mountain": "Denver", "pacific": "Los_Angeles"}
AFTER_IN = re.compile(r"\b(?:in|for|at) (?:the |our )?(?=((?:[^\W\d]{1,30}[.,]? ?){1,4}))", re.IGNORECASE)
NO_PLACE = re.compile(r"(?:me|us|you|this|moment|present|here|my|today|now|office|morning|afternoon|evening)\b", re.I)
CHINESE_WORDS = re.compile(
    r"[现現]在|那[边邊里裡]|[这這][会會]儿?|[时時][间間]|[当當]地|[请請][问問]|告[诉訴]我|[是的几幾什]"
)


def time_there(context: Context, message: str) -> Guess:
    if zone := re.search(rf"\b({'|'.join(AMERICAN_ZONES)}) (?:standard |daylight )?time", message.lower()):
        return Guess(GetTime.name, {"zone": f"America/{AMERICAN_ZONES[zone[1]]}"})
    if call := next(filter(None, map(time_in, _possible_places(message))), None):
        return Guess(call.tool, call.arguments)
    # The tool then says that it knows no such place, where the person's own time would pass for an answer.
    unknown = next((words for words in AFTER_IN.findall(message) if not NO_PLACE.match(words)), None)
    return Guess(GetTime.name, {"city": unknown.strip(" .,")} if unknown else {})


def _possible_places(message: str) -> Iterator[str]:
    """Yield what follows "in", the longest first, and then capitalised words and stretches of Chinese."""
    for words in map(str.split, AFTER_IN.findall(message)):
        if not NO_PLACE.match(words[0]):
            yield from (" ".join(words[:count]) for count in range(len(words), 0, -1))
    yield from re.findall(r"\b[A-Z][a-z]{2,30}(?: [A-Z][a-z]{2,30})?(?= time)", message)
    yield from re.findall("[\u3400-\u9fff]{2,6}", CHINESE_WORDS.sub(" ", message))


INTENTS = Intent.read(Path(__file__).with_name("intents.toml"), get_time=time_there)
