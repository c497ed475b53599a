"""Turns the model's Markdown into Slack's mrkdwn."""

import re
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from bot.slack.render.mrkdwn import code_block, code_span, inert, link

PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
STYLES = {"strong": "*", "em": "_", "s": "~"}
BARE_URL = re.compile(r"(https?://[!#-;=?-~]*[A-Za-z0-9/=#_-])")
INDENT = "    "


@lru_cache(maxsize=8)  # `blocks.fit` writes a long answer many times as it shortens it
def to_mrkdwn(source: str) -> str:
    return _render(SyntaxTreeNode(PARSER.parse(source)))


def _render(node: SyntaxTreeNode) -> str:
    match node.type:
        case "root":
            return _children(node, "\n\n")
        case "text":
            pieces = BARE_URL.split(node.content)
            return "".join(link(piece) if index % 2 else inert(piece) for index, piece in enumerate(pieces))
        case "softbreak" | "hardbreak":
            return "\n"
        case "code_inline":
            return code_span(node.content)
        case "fence" | "code_block":
            return code_block(node.content)
        case "strong" | "em" | "s":
            return _styled(node)
        case "heading" | "th":
            return _wrap("*", _children(node))
        case "link" | "image":
            return _link(node)
        case "bullet_list" | "ordered_list":
            return _list(node)
        case "blockquote":
            return "\n".join(f"> {line}" for line in _children(node, "\n").splitlines())
        case "list_item" | "table" | "thead" | "tbody":
            return _children(node, "\n")
        case "tr":
            return _children(node, " · ")
        case "hr":
            return "———"
        case _:
            return _children(node)


def _children(node: SyntaxTreeNode, between: str = "") -> str:
    return between.join(map(_render, node.children))


def _styled(node: SyntaxTreeNode) -> str:
    before = node.previous_sibling
    if before and re.search(r"[0-9]\Z", before.content):  # 2*3*4 is a product
        return node.markup + _children(node) + node.markup
    return _wrap(STYLES[node.type], _children(node))


def _wrap(mark: str, text: str) -> str:
    """Put a style's mark around each line, since in mrkdwn a style can neither span lines nor nest in itself."""
    return "\n".join(
        f"{mark}{line}{mark}" if line and mark not in (line[0], line[-1]) else line for line in text.split("\n")
    )


def _link(node: SyntaxTreeNode) -> str:
    """Write a link with its target in view, so that a label cannot disguise it."""
    url = str(node.attrs.get("href") or node.attrs.get("src") or "")
    label = "".join(child.content for child in node.walk(include_self=False) if not child.children)
    return link(url) if label in ("", url, url.removeprefix("mailto:")) else f"{inert(label)} ({link(url)})"


def _list(node: SyntaxTreeNode) -> str:
    items = []
    for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
        bullet = f"{number}." if node.type == "ordered_list" else "•"
        items.append(f"{bullet} " + _render(item).replace("\n", f"\n{INDENT}"))
    return "\n".join(items)
