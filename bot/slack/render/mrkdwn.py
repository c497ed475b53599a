"""Reads and writes mrkdwn, which is Slack's older markup. It has no way to escape the marks of its styles."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from bot.slack.client import Json
from bot.slack.render.rich_text import Fragment, Style, elements, styled

LONGEST_TEXT = 2000  # of a field, which is the shortest kind of text object
STYLES: dict[str, Style] = {"*": "bold", "_": "italic", "~": "strike", "`": "code"}
VALUE = "\ufffc"  # holds the place of a value in a sentence while its markup is read

WORD = f"[A-Za-z0-9{VALUE}]"
MARKUP = re.compile(
    r"```\n?(?P<preformatted>(?:`{0,2}[^`])+?)\n?```"
    r"|`(?P<code>[^`\n]+)`"
    r"|(?P<quote>^>.*(?:\n>.*)*)"
    rf"|(?<!{WORD}):(?P<emoji>[a-z0-9_+-]+):(?!{WORD})"
    rf"|(?<!{WORD})(?P<mark>[*_~])(?P<styled>(?!\s)(?:`[^`\n]{{1,500}}`|[^`\n]){{1,500}}?(?<!\s))"
    rf"(?P=mark)(?!{WORD}|(?P=mark))",
    re.MULTILINE,
)
SHORTCODE = re.compile(r":[\w+'-]+:")
MARK = re.compile(r"[*_~`]|^[^\S\n]*>", re.MULTILINE)
SURE_STYLE = re.compile(r"(?<![^\s(])([*_~`])(?!\s)[^*_~`\n]+(?<!\s)\1(?![^\s.,:;!?)])")
REFERENCE = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")


def parse(sentence: str, values: Iterator[list[Fragment]]) -> list[Fragment]:
    """Return one of Steward's own sentences in its styles, with the next of `values` in the place of each `VALUE`."""
    fragments, done = [], 0
    for found in MARKUP.finditer(sentence):
        fragments += _filled(sentence[done : found.start()], values)
        if found["emoji"]:
            fragments.append(Fragment(kind="emoji", target=found["emoji"]))
        elif found["styled"]:
            fragments += styled(STYLES[found["mark"]], parse(found["styled"], values))
        elif found["quote"]:
            fragments += styled("quote", parse(re.sub(r"(?m)^> ?", "", found["quote"]), values))
        else:
            style: Style = "code" if found["code"] else "preformatted"
            fragments += styled(style, _filled(found[style], values))
        done = found.end()
    return fragments + _filled(sentence[done:], values)


def _filled(words: str, values: Iterator[list[Fragment]]) -> list[Fragment]:
    first, *rest = map(Fragment, words.split(VALUE))
    return [first, *(fragment for after in rest for fragment in (*next(values), after))]


def text_object(fragments: Sequence[Fragment]) -> Json | None:
    """Return the text for a place that takes no rich text, or None if Slack might not show it exactly there."""
    inline = elements(fragments)
    words, text = "".join(element.get("text", "") for element in inline), write(inline)
    if not text.strip() or len(text) > LONGEST_TEXT or any(fragment.container != "section" for fragment in fragments):
        return None
    if not (MARK.search(words) or SHORTCODE.search(words) or MARK.search(SURE_STYLE.sub("", text))):
        return {"type": "mrkdwn", "text": text, "verbatim": True}  # or else a bare @here would ping
    return {"type": "plain_text", "text": text, "emoji": False} if text == words and "\n" not in text else None


def write(inline: Iterable[Json], marks: str = "".join(STYLES)) -> str:
    """Return elements of rich text as mrkdwn, with the styles of these marks."""
    if not marks:
        return "".join(map(_write_element, inline))
    groups = groupby(inline, key=lambda element: marks[0] if element.get("style", {}).get(STYLES[marks[0]]) else "")
    return "".join(mark + write(group, marks[1:]) + mark for mark, group in groups)


def _write_element(element: Json) -> str:
    text = html.escape(element.get("text", ""), quote=False)
    match element["type"]:
        case "user":
            return f"<@{element['user_id']}>"
        case "channel":
            return f"<#{element['channel_id']}>"
        case "emoji":
            return f":{element['name']}:"
        case "link":
            target = html.escape(element["url"], quote=False).replace("|", "%7C")
            return f"<{target}|{text}>" if text else f"<{target}>"
        case _:
            return text


def decode(text: str, blocks: Sequence[Json] = ()) -> str:
    """Return what a person typed, without Slack's encoding. Mentions stay `<@U…>`, as tools and commands expect.

    Slack sends an emoji as `:name:`, and only the message's `blocks` tell it from those same characters.
    """
    for shortcode, emoji in _emoji_in(blocks):
        text = text.replace(shortcode, emoji, 1)
    text = REFERENCE.sub(_decode_reference, text)
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").strip()


def _emoji_in(nodes: Sequence[Json]) -> Iterator[tuple[str, str]]:
    for node in nodes:
        if node.get("type") == "emoji" and node.get("unicode"):  # a workspace's own emoji has none
            tone = f":skin-tone-{node['skin_tone']}:" if "skin_tone" in node else ""
            yield f":{node['name']}:{tone}", "".join(chr(int(code, 16)) for code in node["unicode"].split("-"))
        yield from _emoji_in(node.get("elements", ()))


def _decode_reference(reference: re.Match[str]) -> str:
    target, label = reference.groups()
    if target.startswith("@"):
        return f"<{target}>"
    if target.startswith("#"):
        return f"#{label}" if label else target
    if target.startswith("!"):
        return label or f"@{target[1:]}"
    if label and label in (target, target.partition(":")[2].removeprefix("//")):  # Slack made the link by itself
        return label
    return f"{label} ({target})" if label else target
