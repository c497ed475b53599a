"""Evens out how people type, in English or Chinese, before their words are matched against a phrase."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

MAX_CHARACTERS = 600

BEFORE = re.compile(
    r"^(?:(?:hi|hey|hello|ok|okay|steward|please|pls|kindly|just|go ahead and|let'?s|(?:can|could|would|will) you"
    r"|(?:i|we)(?: want| need| would like|'d like)(?: you)? to(?! complete| finish))[,!]? "
    r"|(?:你好|[请請][问問]?(?!假)|麻[烦煩]你?|[帮幫]我)[,， ]?)*",
    re.IGNORECASE,
)
AFTER = re.compile(
    r"(?:,? (?:please|pls|thanks|thank you|for me)|[,， ]?(?:[谢謝]{2}|好[吗嗎])|[呢吧啊]|[ .?!。？！])+",
    re.IGNORECASE,
)
SURELY_AFTER = re.compile(r"(?:,? please|, (?:pls|thanks|thank you)|[,，][谢謝]{2}|[ .?!。？！])+", re.IGNORECASE)
# What may open a request of any kind, before the words that the person wants kept.
OPENING = (
    r"(?:hi|hey|hello|ok(?:ay)?|oh|so|and|also|btw|steward|please|pls|plz|kindly|just|quickly|go ahead|let['’]?s|can"
    r"|could|would|(?-i:will|us)|will(?= you)|you|u|i(?:['’](?:d|ll|ve|m))?|we|me|want|wanna|needs?|like|have|got|gotta"
    r"|must|should|really|still|mind|to|that|about|of|for)(?![\w'’-])"
    r"|你好|[请請](?![假客])|麻[烦煩]你?|[帮幫替给給]我|[帮幫]忙|可不可以|能不能|可以|我?(?:需?要|得)"
)
# What may still come after its verb. Anything else there is the person's own, as in "remind me to like her post".
LINKING = (
    r"(?:(?:remind )?me|(?-i:us)|please|pls|to|that|about|of|for"
    r"|(?:i|we)(?:['’]ve)?(?: still| really)? (?:(?:need|have|got|want) to|must|should))(?![\w'’-])"
    r"|我?(?:需?要(?!求)|得(?!到))"
)
SEPARATORS = " \t\n,，:：;；、.。!！?？-–—"
SIGNS = re.compile(r"([\W\uff9e\uff9f]{100})")  # all combining marks are among these


def one_width(text: str) -> str:
    """Return the text in Unicode's form NFKC. A run of combining marks takes quadratic time, so it goes in pieces."""
    return "".join(unicodedata.normalize("NFKC", piece) for piece in SIGNS.split(text))


def normalized(text: str) -> str:
    """Return the text with one width of letters and single spaces."""
    return " ".join(one_width(text).split())


def simplified(text: str) -> str:
    """Return the text with Simplified characters for Traditional ones."""
    return text if text.isascii() else _converter()(text)


@cache
def _converter() -> Callable[[str], str]:
    import opencc  # only once there is Chinese to read

    convert: Callable[[str], str] = opencc.OpenCC("t2s").convert
    return convert


def is_chinese(text: str) -> bool:
    """Return whether the text has at least as many Chinese words, at two characters each, as Latin ones."""
    return len(re.findall("[\u3400-\u9fff]", text)) / 2 >= max(len(re.findall(r"[A-Za-z]+", text)), 1)


def after_opening(text: str, verbs: str, lead_ins: str = "(?!)") -> str:
    """Return what follows a request's opening words, exactly as written and without closing courtesies.

    `verbs` is a pattern for those that make this kind of request, such as "add". Only the first is taken off, since
    another belongs to what is asked for. `lead_ins` are further words that may come before it.
    """
    text, words = text.strip(SEPARATORS), f"{lead_ins}|(?P<verb>{verbs})|{OPENING}"
    while opening := re.match(words, text, re.IGNORECASE):
        text = text[opening.end() :].lstrip(SEPARATORS)
        words = LINKING if opening.lastgroup == "verb" else words
    return _without_ending(" ".join(text.split()), SURELY_AFTER)


def bare(message: str, *, ends_in_free_text: bool = False) -> str:
    """Return the message without courtesies or final punctuation, or "" if it is long or has several lines.

    In free text, such as "say thanks", a last word is taken for a courtesy only if it can be nothing else.
    """
    if len(message) > MAX_CHARACTERS or "\n" in message.strip():
        return ""
    text = BEFORE.sub("", " ".join(message.replace("’", "'").split()), count=1)
    return _without_ending(text, SURELY_AFTER if ends_in_free_text else AFTER)


def _without_ending(text: str, ending: re.Pattern[str]) -> str:
    # A "$" in the pattern would have it read a run again from each of its characters.
    return ending.sub(lambda run: run[0] if run.end() < len(text) else "", text)
