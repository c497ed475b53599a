"""Takes the courtesies off a request, in English or Chinese, so that a grammar sees only what is asked."""

import re

LONGEST_REQUEST = 600

BEFORE = re.compile(
    r"^(?:(?:hi|hey|hello|ok|okay|steward|please|pls|kindly|just|go ahead and|let'?s|(?:can|could|would|will) you"
    r"|i(?: want| need| would like|'d like)(?: you)? to(?! complete| finish))[,!]? "
    r"|(?:你好|[请請][问問]?(?!假)|麻[烦煩]你?|[帮幫]我)[,， ]?)*",
    re.IGNORECASE,
)
AFTER = re.compile(r"(?:,? (?:please|thanks|thank you|for me)|[,， ]?[谢謝]{2}|[呢吧啊]|[ .?!。？！])*$", re.IGNORECASE)


def bare(message: str) -> str:
    """One line, in the person's own spelling. It is empty for a message that is too long to be one plain request."""
    if len(message) > LONGEST_REQUEST or "\n" in message.strip():
        return ""
    return AFTER.sub("", BEFORE.sub("", " ".join(message.replace("’", "'").split()), count=1), count=1)
