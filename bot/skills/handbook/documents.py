"""Reads each kind of document into passages, by way of Markdown. A parser is imported only for its first file."""

import logging
import re
from collections.abc import Callable
from pathlib import Path

from bot.sdk.files import Unreadable, decode
from bot.sdk.text import without_nul
from bot.skills.handbook import sites
from bot.skills.handbook.passages import Passage, split

MEGABYTE = 2**20
MAX_MEGABYTES = 30
# These two bound what one file adds to the index, which stays in Steward's own memory.
MAX_TEXT_MEGABYTES = 2
MAX_INDEXED = 40_000  # passages, sentences and different words, each of which is embedded


def read(path: Path, name: str) -> list[Passage]:
    """Return the file's passages. Raise `OSError` if it cannot be opened, and otherwise `Unreadable`."""
    kind = path.suffix.lower()
    if path.stat().st_size > MAX_MEGABYTES * MEGABYTE:
        raise Unreadable(f"it is over {MAX_MEGABYTES} MB; split it")
    try:
        title, markdown = READERS[kind](path)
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
    if _count_indexed(passages) > MAX_INDEXED:
        raise Unreadable(f"it has over {MAX_INDEXED:,} sentences and different words; split it")
    return passages


def valid_utf8(text: str) -> str:
    return text.encode(errors="replace").decode()


def _checked(markdown: str) -> str:
    if len(markdown.encode(errors="replace")) > MAX_TEXT_MEGABYTES * MEGABYTE:
        raise Unreadable(f"it has over {MAX_TEXT_MEGABYTES} MB of text; split it")
    return valid_utf8(without_nul(markdown)).replace("\N{NO-BREAK SPACE}", " ")


def _count_indexed(passages: list[Passage]) -> int:
    from bot.skills.handbook.keywords import english_words

    words = {word for passage in passages for word in english_words(f"{passage.topic} {passage.prose}")}
    return len(words) + sum(1 + len(passage.sentences) for passage in passages)


def _decoded(data: bytes, *declared: str) -> str:
    return re.sub(r"\r{1,2}\n|\r", "\n", decode(data, declared=declared)[0])


def _markdown(path: Path) -> tuple[str, str]:
    values, text = sites.front_matter(_decoded(path.read_bytes()))
    return values.get("title", ""), sites.without_tags(text, values)


def _text(path: Path) -> tuple[str, str]:
    return "", _escape_plain_text(_decoded(path.read_bytes()))


def _escape_plain_text(text: str) -> str:
    """Return plain text in a form in which Markdown takes no indent for code, and no "# of days" for a heading."""
    return re.sub(r"(?m)^#", r"\\#", "\n".join(line.strip() for line in text.splitlines()))


def _html(path: Path) -> tuple[str, str]:
    from bs4.dammit import EncodingDetector

    from bot.skills.handbook import html

    declared = EncodingDetector.find_declared_encoding(data := path.read_bytes(), is_html=True)
    values, page = sites.front_matter(_decoded(data, *filter(None, [declared])))
    return values.get("title", ""), html.as_markdown(sites.without_tags(page, values, is_html=True))


def _docx(path: Path) -> tuple[str, str]:
    import mammoth

    from bot.skills.handbook import html

    with path.open("rb") as file:
        page = mammoth.convert_to_html(file, style_map="p.Title => h1:fresh", convert_image=lambda image: [])
    return "", html.as_markdown(page.value)


def _pdf(path: Path) -> tuple[str, str]:
    """Return the text with a heading for each page, as a PDF does not mark its own headings."""
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it warns of every flaw that it recovers from
    try:
        pages = [without_nul(page.extract_text()) for page in pypdf.PdfReader(path).pages]
    except pypdf.errors.FileNotDecryptedError:
        raise Unreadable("it is protected by a password; save a copy without one") from None
    if not any(page.strip() for page in pages):
        raise Unreadable("it has no text, so it may be a scan; run it through text recognition (OCR)")
    return "", "\n\n".join(f"# p. {number}\n\n{_paragraphs(page)}" for number, page in enumerate(pages, 1))


def _paragraphs(page: str) -> str:
    """Return the page with wrapped lines joined, and a paragraph break after each line that ends a sentence."""
    text = re.sub(r"(?<=[.!?。！？])\n", "\n\n", _escape_plain_text(page))
    text = re.sub(r"(?m)(^.{20,}[\u3400-\u9fff，、])\n(?=[\u3400-\u9fff])", r"\1", text)
    return re.sub(r"(?<=[\w,])\n(?=[a-z])", " ", text)


# Each returns the title that the file states apart from its text, if any, and the text as Markdown.
READERS: dict[str, Callable[[Path], tuple[str, str]]] = {
    ".md": _markdown,
    ".markdown": _markdown,
    ".txt": _text,
    ".html": _html,
    ".htm": _html,
    ".docx": _docx,
    ".pdf": _pdf,
}
