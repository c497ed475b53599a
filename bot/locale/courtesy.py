"""Strips "please", "could you" and the like from a request, in English or Chinese, before a phrase is matched."""

import re

MAX_CHARACTERS = 600

BEFORE = re.compile(
    r"^(?:(?:hi|hey|hello|ok|okay|steward|please|pls|kindly|just|go ahead and|let'?s|(?:can|could|would|will) you"
    r"|i(?: want| need| would like|'d like)(?: you)? to(?! complete| finish))[,!]? "
    r"|(?:你好|[请請][问問]?(?!假)|麻[烦煩]你?|[帮幫]我)[,， ]?)*",
    re.IGNORECASE,
)
AFTER = re.compile(r"(?:,? (?:please|thanks|thank you|for me)|[,， ]?[谢謝]{2}|[呢吧啊]|[ .?!。？！])*$", re.IGNORECASE)


def bare(message: str) -> str:
    """Return the message without courtesies or final punctuation, or "" if it is long or has several lines."""
    if len(message) > MAX_CHARACTERS or "\n" in message.strip():
        return ""
    return AFTER.sub("", BEFORE.sub("", " ".join(message.replace("’", "'").split()), count=1), count=1)
