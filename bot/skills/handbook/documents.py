"""Reads each kind of document into passages, by way of Markdown. A parser is imported only for its first file."""

import logging
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from bot.sdk.files import Unreadable, decode
from bot.sdk.text import without_nul
from bot.skills.handbook import sites
from bot.skills.handbook.passages import Passage, split

MEGABYTE = 2**20
MAX_MEGABYTES = 30
# These two bound what one file adds to the keyword index, which stays in Steward's own memory.
MAX_CHARACTERS = 2_000_000
MAX_PAIRS = 800_000  # each pair of Chinese characters is a search term


class Text(NamedTuple):
    markdown: str
    title: str = ""  # if the file states one apart from its text
    guessed_encoding: str = ""


def read(path: Path, name: str) -> tuple[list[Passage], str]:
    """Return the file's passages, and its encoding if that was a guess.

    Raise `OSError` if it cannot be opened, and otherwise `Unreadable`.
    """
    kind = path.suffix.lower()
    if path.stat().st_size > MAX_MEGABYTES * MEGABYTE:
        raise Unreadable(f"it is over {MAX_MEGABYTES} MB; split it")
    try:
        markdown, title, guessed_encoding = READERS[kind](path)
        passages = split(name, _checked(markdown), valid_utf8(title))
    except Unreadable:
        raise
    except RecursionError:
        raise Unreadable("its parts are nested too deeply; simplify it") from None
    except Exception as error:  # parsers raise errors of every kind on a damaged file
        if isinstance(error, OSError) and error.strerror:
            raise
        raise Unreadable(f"it is damaged, protected, or not really a {kind} file; save it again") from error
    if not passages:
        raise Unreadable("it has no text, or only headings")
    return passages, guessed_encoding


def valid_utf8(text: str) -> str:
    return text.encode(errors="replace").decode()


def _checked(markdown: str) -> str:
    if len(markdown) > MAX_CHARACTERS:
        raise Unreadable(f"it has over {MAX_CHARACTERS:,} characters; split it")
    if len({markdown[at : at + 2] for at in range(len(markdown))}) > MAX_PAIRS:
        raise Unreadable(f"it has over {MAX_PAIRS:,} different pairs of characters; split it")
    return valid_utf8(without_nul(markdown)).replace("\N{NO-BREAK SPACE}", " ")


def _decoded(data: bytes, *declared: str) -> tuple[str, str]:
    text, guessed = decode(data, declared=declared)
    return re.sub(r"\r{1,2}\n|\r", "\n", text), guessed


def _markdown(path: Path) -> Text:
    page, guessed = _decoded(path.read_bytes())
    values, body = sites.front_matter(page)
    return Text(sites.without_tags(body, values), values.get("title", ""), guessed)


def _text(path: Path) -> Text:
    page, guessed = _decoded(path.read_bytes())
    return Text(_escape_plain_text(page), guessed_encoding=guessed)


def _escape_plain_text(text: str) -> str:
    """Return plain text in a form in which Markdown takes no indent for code, and no "# of days" for a heading."""
    return re.sub(r"(?m)^#", r"\\#", "\n".join(line.strip() for line in text.splitlines()))


def _html(path: Path) -> Text:
    from bs4.dammit import EncodingDetector

    from bot.skills.handbook import html

    declared = EncodingDetector.find_declared_encoding(data := path.read_bytes(), is_html=True)
    page, guessed = _decoded(data, *filter(None, [declared]))
    values, body = sites.front_matter(page)
    markdown = html.as_markdown(sites.without_tags(body, values, is_html=True))
    return Text(markdown, values.get("title", ""), "" if declared else guessed)


def _docx(path: Path) -> Text:
    import mammoth

    from bot.skills.handbook import html

    with path.open("rb") as file:
        page = mammoth.convert_to_html(file, style_map="p.Title => h1:fresh", convert_image=lambda image: [])
    return Text(html.as_markdown(page.value))


def _pdf(path: Path) -> Text:
    """Return the text with a heading for each page, as a PDF does not mark its own headings."""
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it warns of every flaw that it recovers from
    try:
        pages = [without_nul(page.extract_text()) for page in pypdf.PdfReader(path).pages]
    except pypdf.errors.FileNotDecryptedError:
        raise Unreadable("it is protected by a password; save a copy without one") from None
    if not any(page.strip() for page in pages):
        raise Unreadable("it has no text, so it may be a scan; run it through text recognition (OCR)")
    return Text("\n\n".join(f"# p. {number}\n\n{_paragraphs(page)}" for number, page in enumerate(pages, 1)))


def _paragraphs(page: str) -> str:
    """Return the page with wrapped lines joined, and a paragraph break after each line that ends a sentence."""
    text = re.sub(r"(?<=[.!?。！？])\n", "\n\n", _escape_plain_text(page))
    text = re.sub(r"(?m)(^.{20,}[\u3400-\u9fff，、])\n(?=[\u3400-\u9fff])", r"\1", text)
    return re.sub(r"(?<=[\w,])\n(?=[a-z])", " ", text)


READERS: dict[str, Callable[[Path], Text]] = {
    ".md": _markdown,
    ".markdown": _markdown,
    ".txt": _text,
    ".html": _html,
    ".htm": _html,
    ".docx": _docx,
    ".pdf": _pdf,
}
