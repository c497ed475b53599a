"""Normalises the many English spellings of a number, a clock time or a length."""

import re

from bot.locale.numbers import ORDINALS, TENS, UNDER_TWENTY
from bot.locale.times.grammar import Unclear

CARDINALS = {word: number for word, number in UNDER_TWENTY.items() if number} | TENS
NUMBERS = CARDINALS | ORDINALS

UNIT = "|".join(word for word, number in NUMBERS.items() if number < 10)
NUMBER = rf"\b(?:(?:{'|'.join(TENS)})[ -](?:{UNIT})|{'|'.join(NUMBERS)})\b"
HOUR_WORD = "|".join(list(CARDINALS)[:12])
SPOKEN_CLOCK = rf"\b({HOUR_WORD})[ -](?:oh? ({UNIT})\b|(?=ten|fifteen|twenty|thirty|forty|fifty)({NUMBER}))"
# These are checked first, because respelling would hide their ambiguity.
AMBIGUOUS = [
    r"(?<!from )\b(?:five|ten|twenty) (?:to|till?) |\b(?:at|around|about) (?:5|10|20) to ",  # 1:50, or four hours?
    r"\dt[\d:]+ ?-|\d -[01]\d|:\d\d-\d{4}|:\d\d:\d\d-|\d-\d\d (?:1[3-9]|2\d):\d\d-0",  # an offset from UTC
]

RESPELLINGS = {
    r"(?<![a-z])([ap])\.? ?m\b\.?": r"\1m",
    r"(?<=[a-z])\.(?= )": "",
    r"(?<=\d)([ap])\b": r"\1m",
    r"(?<=\d) ?o'? ?clock\b": " oclock",
    r"(?<=\d) ?([ap]m)\b": r" \1",
    r"(?<=\d)(?:st|nd|rd|th)\b": "th",
    r"(?<=\d)t(?=\d\d:)": " ",
    r"(?<![\d:])(\d\d?:\d\d):00\b": r"\1",
    r" ?@ ?": " at ",
    r" ?- ?": "-",
    r"\b(?:tmrw?|tmw|tomm?orr?ow)\b": "tomorrow",
    r"\btonite\b": "tonight",
    r" sharp\b": "",
    r"\b(?:12 )?(?:noon|midday)\b": "noon",
    r"\b12 midnight\b": "midnight",
    r"-?(?<![a-z])(?:hours?|hrs?)\b|(?<=\d) ?h(?![a-z])": " hours ",
    r"-?(?<![a-z])(?:minutes?|mins?)\b|(?<=\d) ?m\b": " minutes ",
    r" +": " ",
    r"\b(?:a )?(?:half|1/2)(?: an?)? hours": "30 minutes",
    r"\b3 quarters of an hours": "45 minutes",
    r"\b(?:a )?quarter(?: of an)? hours": "15 minutes",
    r"\ban? (?=hours|minutes|day|week)": "1 ",
    r"(?<=\d) and 30 minutes": ".5 hours",
    r"(?<=\d) hours and a half": ".5 hours",
    r"\b(?:a )?quarter (?:past|after)": "15 minutes past",
    r"\b(?:a )?quarter (?:to|till?)": "15 minutes to",
    r"\bhalf[ -]past": "30 minutes past",
}


def respell(text: str) -> str:
    if any(re.search(pattern, text) for pattern in AMBIGUOUS):
        raise Unclear
    text = re.sub(SPOKEN_CLOCK, lambda m: f"{_digits(m[1])}:{_digits(m[2] or m[3]):0>2}", text)
    text = re.sub(NUMBER, lambda m: _digits(m[0]), text)
    for pattern, spelling in RESPELLINGS.items():
        text = re.sub(pattern, spelling, text)
    return text.strip()


def _digits(number: str) -> str:
    words = re.split("[ -]", number)
    return str(sum(NUMBERS[word] for word in words)) + ("th" if words[-1] in ORDINALS else "")
