"""Splits a document into passages under their headings."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import PurePosixPath

MAX_CHARACTERS = 1500
TARGET_CHARACTERS = 700  # paragraphs are joined up to this, which is still short enough to quote
HEADING_CHARACTERS = 120
MIN_SENTENCE_CHARACTERS = 25
LEAD_IN = re.compile(r"(?s:.*)[:：]|.{0,60}[^.!?。！？]")
SENTENCE_END = re.compile(r"(?<=[.!?]\s)|(?<=[。！？])")


@dataclass(frozen=True)
class Passage:
    """A quotable piece of a document, with the headings that it stands under."""

    file: str
    headings: tuple[str, ...]
    text: str  # Markdown

    @property
    def source(self) -> str:
        return " › ".join((self.file, *self.headings))

    @property
    def topic(self) -> str:
        """The file's name and the headings, which say what the passage is about."""
        name = re.sub(r"[-_]+", " ", PurePosixPath(self.file).stem)
        return ". ".join({title.casefold(): title for title in (name, *self.headings)}.values())

    @property
    def prose(self) -> str:
        """The text without URLs and HTML tags."""
        return re.sub(r"(?<=\])\([^)\]\s]*\)|https?://\S+|</?\w[^<>]*>", " ", self.text)

    @property
    def sentences(self) -> list[str]:
        """The sentences that are long enough to mean something by themselves."""
        lines = re.split(r"\n(?=\W|\d)", self.prose)  # paragraphs, items and rows
        return [one for line in lines for one in SENTENCE_END.split(line) if len(one) >= MIN_SENTENCE_CHARACTERS]


def split(file: str, markdown: str, title: str = "") -> list[Passage]:
    """Return the text's passages. The title stands above all headings, unless the outermost repeats it."""
    title = " ".join(title.split())[:HEADING_CHARACTERS]
    return [
        Passage(file, (title, *headings) if title and headings[:1] != (title,) else headings, text)
        for headings, blocks in _sections(markdown)
        for text in _join(_with_lead_ins(blocks), "\n\n", TARGET_CHARACTERS)
    ]


def _sections(markdown: str) -> Iterator[tuple[tuple[str, ...], list[str]]]:
    """Yield each section's headings, outermost first, and its blocks of text."""
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    lines = re.split(r"\r\n?|\n", markdown)
    headings: dict[str, str] = {}  # by tag, from h1 down
    blocks: list[str] = []
    for node in SyntaxTreeNode(MarkdownIt("commonmark", {"html": False}).enable("table").parse(markdown)).children:
        if node.type == "heading":
            yield tuple(filter(None, headings.values())), blocks
            title = "".join(part.content for part in node.walk() if part.type in ("text", "code_inline"))
            headings = {tag: above for tag, above in headings.items() if tag < node.tag}
            headings[node.tag], blocks = title.strip()[:HEADING_CHARACTERS], []
            if len(title) > HEADING_CHARACTERS:  # a paragraph in a heading's style
                blocks += _cut(title)
        elif node.map and node.type != "hr":
            block = "\n".join(line.rstrip() for line in lines[slice(*node.map)]).strip()
            blocks += _cut_table(block) if node.type == "table" else _cut(block)
    yield tuple(filter(None, headings.values())), blocks


def _with_lead_ins(blocks: list[str]) -> list[str]:
    """Join each block that ends in a colon, or looks like a title, to the block that it introduces."""
    joined: list[str] = []
    for before, block in pairwise(["", *blocks]):
        if LEAD_IN.fullmatch(before) and len(joined[-1]) + 2 + len(block) <= MAX_CHARACTERS:
            joined[-1] += f"\n\n{block}"
        else:
            joined.append(block)
    return joined


def _cut_table(table: str) -> list[str]:
    """Cut a long table into parts, each of which repeats the header."""
    lines = re.sub(r" {2,}", " ", re.sub(r"-{4,}", "---", table)).split("\n")
    header, rows = "\n".join(lines[:2]), lines[2:]
    if not rows or len(header) > TARGET_CHARACTERS:
        return _cut("\n".join(lines))
    room = MAX_CHARACTERS - len(header) - 1
    return [f"{header}\n{part}" for part in _cut("\n".join(rows), room)]


def _cut(block: str, limit: int = MAX_CHARACTERS) -> list[str]:
    """Cut a block into parts within the limit: between lines if possible, then sentences, then words."""
    if len(block) <= limit:
        return [block]
    if "\n" in block:
        return _join((piece for line in block.split("\n") for piece in _cut(line, limit)), "\n", limit)
    sentences = SENTENCE_END.split(block)
    return _join((part for one in sentences for part in textwrap.wrap(one, limit, drop_whitespace=False)), "", limit)


def _join(parts: Iterable[str], between: str, limit: int) -> list[str]:
    """Join neighbouring parts while they fit the limit, and drop any result that has no words."""
    joined: list[str] = []
    for part in parts:
        if joined and len(joined[-1]) + len(between) + len(part) <= limit:
            joined[-1] += between + part
        else:
            joined.append(part)
    return [text.strip() for text in joined if re.search(r"\w", text)]
