"""Takes out of a page what is meant for a site's generator: front matter, template tags and comments."""

import re
import tomllib
from bisect import bisect_right
from collections.abc import Mapping
from itertools import accumulate

from bot.skills.handbook import scripts

CLOSING = {"---": ("---", "..."), "+++": ("+++",)}
YAML_KEY = re.compile(r"""(["']?)([\w.-]++(?:[ :][\w.-]++){0,3})\1 ?:(?: (.*)|$)""")
TOML_KEY = re.compile(r"""(["']?)([\w.-]++)\1 *+=(.*)""")
UNKNOWN_VALUE = "…"


def _between(opening: str, closing: str) -> str:
    """Return a pattern for a tag or a block. It gives up at the next opening, or unclosed ones would be quadratic."""
    return rf"{opening}(?:(?!{opening}|{closing})[\s\S])*+{closing}"


def _block(name: str) -> str:
    return _between(rf"\{{%-? ?{name}\b", rf"\{{%-? ?end{name} ?-?%\}}")


STATEMENT = _between(r"\{%", r"%\}")
SHORTCODE = _between(r"\{\{ ?[<%]", r"[>%] ?\}\}")
REMOVED = (
    _block("comment"),
    _between("<!--", "-->"),
    _between(r"\{#", r"#\}"),
    SHORTCODE,
    r"\{:[^{}\n]*+\}",  # kramdown's attributes
    r"data:image/[\w.+-]{1,30};base64,[\w+/=]++",  # a picture, as Google Docs embeds it
)
TAGS = {
    "literal": f"{_block('raw')}|{_block('highlight')}",
    "removed": "|".join(REMOVED),
    "statement": STATEMENT,
    "value": _between(r"\{\{", r"\}\}"),
}
IN_MARKDOWN = {
    "code": r"(?<!`)(?:```(?:(?!```).)++```|``(?!`)(?:(?!``).)++``|`[^`\n]++`)",
    "script": r"<su[bp]>[^<>]{1,100}+</su[bp]>",
}
IN_HTML = {"code": "|".join(_between(rf"<{name}\b", f"</{name}>") for name in ("pre", "code"))}
MARKDOWN_TAG, HTML_TAG = (
    re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in (own | TAGS).items()))
    for own in (IN_MARKDOWN, IN_HTML)
)
ALTERNATIVE = re.compile(r"\{%-? ?(?:else|elsif|elif|when)\b")


def front_matter(page: str) -> tuple[dict[str, str], str]:
    """Return the plain values of the page's YAML or TOML front matter, and the page without it."""
    lines = page.lstrip().split("\n")
    fence = lines[0].rstrip()
    end = next((at for at, line in enumerate(lines) if at and line.rstrip() in CLOSING.get(fence, ())), None)
    if end is None:
        return {}, page
    block = [line.rstrip() for line in lines[1:end]]
    if fence == "---" and not _is_yaml(block):  # only a rule, with text below it
        return {}, page
    return _values(block, is_toml=fence == "+++"), "\n".join(lines[end + 1 :])


def _is_yaml(lines: list[str]) -> bool:
    lines = [line for line in lines if line and not line.lstrip().startswith("#")]
    continued = (" ", "\t", "- ", "]", "}")
    return all(YAML_KEY.match(line) or (at and line.startswith(continued)) for at, line in enumerate(lines))


def _values(lines: list[str], *, is_toml: bool) -> dict[str, str]:
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    try:
        parsed = (tomllib.loads if is_toml else YAML(typ="base", pure=True).load)("\n".join(lines))
    except (ValueError, YAMLError):  # as with `title: Leave: a guide`, whose meaning is plain
        found = filter(None, map((TOML_KEY if is_toml else YAML_KEY).match, lines))
        parsed = {entry[2]: (entry[3] or "").strip(" \"'") for entry in found}
    entries = parsed.items() if isinstance(parsed, dict) else ()
    return {str(key).lower(): str(value) for key, value in entries if isinstance(value, str | int | float)}


def without_tags(page: str, values: Mapping[str, str], *, is_html: bool = False) -> str:
    """Return the page without comments and the tags of Liquid, Jinja and Hugo. Code keeps them.

    A value that the front matter gives is filled in. Any other leaves a mark, so that its sentence shows the gap.
    """
    pattern = HTML_TAG if is_html else MARKDOWN_TAG
    code = _code_blocks(page) if not is_html and pattern.search(page) else []

    def replacement(tag: re.Match[str]) -> str:
        if tag.lastgroup == "code" or bisect_right(code, tag.start()) % 2:
            return tag[0]
        match tag.lastgroup:
            case "literal":
                return tag[0][tag[0].index("%}") + 2 : tag[0].rindex("{%")]
            case "script":
                return scripts.written(tag[0][1:4], tag[0][5:-6], page[tag.end() : tag.end() + 1])
            case "value":
                return values.get(tag[0].strip("{}- ").lower().removeprefix("page."), UNKNOWN_VALUE)
        return " / " if ALTERNATIVE.match(tag[0]) else ""

    return pattern.sub(replacement, page)


def _code_blocks(markdown: str) -> list[int]:
    """Return where each block of code starts and ends, in turn."""
    from markdown_it import MarkdownIt

    starts = [0, *accumulate(len(line) + 1 for line in markdown.split("\n"))]
    tokens = MarkdownIt("commonmark", {"html": False}).disable("inline").parse(markdown)
    return [starts[line] for token in tokens if token.type in ("fence", "code_block") for line in token.map or ()]
