"""Keeps text from being read as Slack's markup."""

import html
import re

LONGEST_URL = 1500

# mrkdwn has no escape character, so a mark that could open or close a style gives way to one that looks the same.
LOOKALIKES = {"*": "∗", "_": "ˍ", "~": "∼", "`": "ˋ"}
MARK = re.compile(r"(?<=[A-Za-z0-9])[*_~](?=[A-Za-z0-9])|(?<= )[*_~](?= )|(?P<live>[*_~`])")
QUOTE = re.compile(r"^(?=&gt;)", re.MULTILINE)
ADDRESS = re.compile(r"(https?://|mailto:)\S+", re.IGNORECASE)


def escape(text: str) -> str:
    return html.escape(text, quote=False)


def inert(text: str) -> str:
    """Text that shows as it is: no style, quotation, link or ping."""
    unstyled = MARK.sub(lambda mark: LOOKALIKES.get(mark["live"], mark[0]), text)
    return QUOTE.sub("\u200b", escape(unstyled))


def code_span(text: str) -> str:
    return f"`{_without_backticks(text)}`"


def code_block(text: str) -> str:
    return "```\n" + _without_backticks(text.strip("\n")) + "\n```"


def is_address(url: str) -> bool:
    return len(escape(url)) <= LONGEST_URL and ADDRESS.fullmatch(url) is not None


def link(url: str, label: str = "") -> str:
    """`label` is mrkdwn already. What is no web or mail address stays text, since `<!here>` has a link's form."""
    if not is_address(url):
        return label or inert(shorten(url, 200))
    target = escape(url).replace("|", "%7C")
    return f"<{target}|{' '.join(label.split())}>" if label.strip() and "<" not in label else f"<{target}>"


def shorten(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"


def _without_backticks(text: str) -> str:
    return escape(text).replace("`", LOOKALIKES["`"])
