"""Evens out how people type, in English or Chinese, before their words are matched against a phrase."""

import re
import unicodedata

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
SIGNS = re.compile(r"([\W\uff9e\uff9f]{100})")  # all combining marks are among these


def one_width(text: str) -> str:
    """Return the text in Unicode's form NFKC. A run of combining marks takes quadratic time, so it goes in pieces."""
    return "".join(unicodedata.normalize("NFKC", piece) for piece in SIGNS.split(text))


def normalized(text: str) -> str:
    """Return the text with one width of letters and single spaces."""
    return " ".join(one_width(text).split())


def bare(message: str, *, ends_in_free_text: bool = False) -> str:
    """Return the message without courtesies or final punctuation, or "" if it is long or has several lines.

    In free text, such as "say thanks", a last word is taken for a courtesy only if it can be nothing else.
    """
    if len(message) > MAX_CHARACTERS or "\n" in message.strip():
        return ""
    text = BEFORE.sub("", " ".join(message.replace("’", "'").split()), count=1)
    # A "$" in the pattern would have it read a run again from each of its characters.
    return (SURELY_AFTER if ends_in_free_text else AFTER).sub(lambda run: run[0] if run.end() < len(text) else "", text)
