"""Splits a document into passages under their headings."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import PurePosixPath

MOST_CHARACTERS = 1500
USUAL_CHARACTERS = 700  # paragraphs are joined up to this, which is still short enough to quote
HEADING_CHARACTERS = 120
LEAD_IN = re.compile(r"(?s:.*)[:：]|.{0,60}[^.!?。！？]")
SENTENCE_END = re.compile(r"(?<=[.!?]\s)|(?<=[。！？])")


@dataclass(frozen=True)
class Passage:
    file: str
    headings: tuple[str, ...]
    text: str  # Markdown

    @property
    def source(self) -> str:
        return " › ".join((self.file, *self.headings))

    @property
    def topic(self) -> str:
        """What it is about, going by the file's name and the headings."""
        name = re.sub(r"[-_]+", " ", PurePosixPath(self.file).stem)
        return ". ".join({title.casefold(): title for title in (name, *self.headings)}.values())

    @property
    def prose(self) -> str:
        """The text without its links' addresses and its tags."""
        return re.sub(r"(?<=\])\([^)\s]*\)|https?://\S+|</?\w[^<>]*>", " ", self.text)


def split(file: str, markdown: str) -> list[Passage]:
    return [
        Passage(file, headings, text)
        for headings, blocks in _sections(markdown)
        for text in _joined(_with_lead_ins(blocks), "\n\n", USUAL_CHARACTERS)
    ]


def _sections(markdown: str) -> Iterator[tuple[tuple[str, ...], list[str]]]:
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
                blocks += _pieces(title)
        elif node.map and node.type != "hr":
            block = "\n".join(line.rstrip() for line in lines[slice(*node.map)]).strip()
            blocks += _table(block) if node.type == "table" else _pieces(block)
    yield tuple(filter(None, headings.values())), blocks


def _with_lead_ins(blocks: list[str]) -> list[str]:
    """What ends in a colon, or is a title in all but style, stays with the block that it announces."""
    joined: list[str] = []
    for before, block in pairwise(["", *blocks]):
        if LEAD_IN.fullmatch(before) and len(joined[-1]) + 2 + len(block) <= MOST_CHARACTERS:
            joined[-1] += f"\n\n{block}"
        else:
            joined.append(block)
    return joined


def _table(table: str) -> list[str]:
    """Each part of a long table repeats its header."""
    lines = re.sub(r" {2,}", " ", re.sub(r"-{4,}", "---", table)).split("\n")
    header, rows = "\n".join(lines[:2]), lines[2:]
    if not rows or len(header) > USUAL_CHARACTERS:
        return _pieces("\n".join(lines))
    room = MOST_CHARACTERS - len(header) - 1
    return [f"{header}\n{part}" for part in _pieces("\n".join(rows), room)]


def _pieces(block: str, most: int = MOST_CHARACTERS) -> list[str]:
    """Cuts between lines where it can, then between sentences, then between words."""
    if len(block) <= most:
        return [block]
    if "\n" in block:
        return _joined((piece for line in block.split("\n") for piece in _pieces(line, most)), "\n", most)
    sentences = SENTENCE_END.split(block)
    return _joined((part for one in sentences for part in textwrap.wrap(one, most, drop_whitespace=False)), "", most)


def _joined(parts: Iterable[str], between: str, most: int) -> list[str]:
    joined: list[str] = []
    for part in parts:
        if joined and len(joined[-1]) + len(between) + len(part) <= most:
            joined[-1] += between + part
        else:
            joined.append(part)
    return [text.strip() for text in joined if re.search(r"\w", text)]
