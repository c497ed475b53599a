"""Converts each kind of document to Markdown. A parser is imported only when its first file is read."""

import logging
import re
import zipfile
from collections.abc import Callable
from pathlib import Path

from bot.sdk.text import without_nul

MEGABYTE = 2**20
MAX_MEGABYTES = 30
MAX_CHARACTERS = 2_000_000


class Unreadable(Exception):
    """A document cannot be converted. The message says why, and what to do about it."""


def as_markdown(path: Path) -> str:
    """Return the file's text as Markdown. Raise `OSError` if it cannot be opened, and otherwise `Unreadable`."""
    kind = path.suffix.lower()
    if kind not in READERS:
        raise Unreadable("Steward doesn't read this kind of file; save it as DOCX, PDF, HTML, Markdown or text")
    try:
        _check_size(path.stat().st_size)
        text = READERS[kind](path)
    except Unreadable:
        raise
    except UnicodeDecodeError:
        raise Unreadable("it is not in UTF-8; save it with that encoding") from None
    except Exception as error:  # parsers raise errors of every kind on a damaged file
        if isinstance(error, OSError) and error.strerror:
            raise
        raise Unreadable(f"it is damaged, protected, or not really a {kind} file; save it again") from error
    if "\0" in text:
        raise Unreadable("it is not text in UTF-8; save it with that encoding")
    if len(text) > MAX_CHARACTERS:
        raise Unreadable(f"it has over {MAX_CHARACTERS:,} characters; split it")
    return text.replace("\N{NO-BREAK SPACE}", " ")


def _check_size(size: int) -> None:
    if size > MAX_MEGABYTES * MEGABYTE:
        raise Unreadable(f"it is over {MAX_MEGABYTES} MB; split it")


def _markdown(path: Path) -> str:
    text = path.read_text(encoding="utf-8-sig")
    without_front_matter = re.sub(r"\A---\s*\n[\w-]+:.*?\n---\s*\n", "", text, flags=re.DOTALL)
    return re.sub(r"<!--.*?-->", "", without_front_matter, flags=re.DOTALL)


def _text(path: Path) -> str:
    return _escape_plain_text(path.read_text(encoding="utf-8-sig"))


def _escape_plain_text(text: str) -> str:
    """Return plain text in a form in which Markdown takes no indent for code, and no "# of days" for a heading."""
    return re.sub(r"(?m)^#", r"\\#", "\n".join(line.strip() for line in text.splitlines()))


def _html(markup: str | bytes) -> str:
    from bs4 import BeautifulSoup
    from markdownify import MarkdownConverter

    page = BeautifulSoup(markup, "html.parser")
    for element in page.select("title, nav, script, style, template, img, [hidden]"):
        element.extract()
    return str(MarkdownConverter(heading_style="ATX", bullets="-", table_infer_header=True).convert_soup(page))


def _docx(path: Path) -> str:
    import mammoth

    with zipfile.ZipFile(path) as archive:
        _check_size(sum(part.file_size for part in archive.infolist() if part.filename.endswith(".xml")))
    with path.open("rb") as file:
        page = mammoth.convert_to_html(file, style_map="p.Title => h1:fresh", convert_image=lambda image: [])
    return _html(page.value)


def _pdf(path: Path) -> str:
    """Return the text with a heading for each page, as a PDF does not mark its own headings."""
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it warns of every flaw that it recovers from
    try:
        pages = [without_nul(page.extract_text()) for page in pypdf.PdfReader(path).pages]
    except pypdf.errors.FileNotDecryptedError:
        raise Unreadable("it is protected by a password; save a copy without one") from None
    if not any(page.strip() for page in pages):
        raise Unreadable("it has no text, so it may be a scan; run it through text recognition (OCR)")
    return "\n\n".join(f"# p. {number}\n\n{_paragraphs(page)}" for number, page in enumerate(pages, 1))


def _paragraphs(page: str) -> str:
    """Return the page with wrapped lines joined, and a paragraph break after each line that ends a sentence."""
    text = re.sub(r"(?<=[.!?。！？])\n", "\n\n", _escape_plain_text(page))
    text = re.sub(r"(?m)(^.{20,}[\u3400-\u9fff，、])\n(?=[\u3400-\u9fff])", r"\1", text)
    return re.sub(r"(?<=[\w,])\n(?=[a-z])", " ", text)


READERS: dict[str, Callable[[Path], str]] = {
    ".md": _markdown,
    ".markdown": _markdown,
    ".txt": _text,
    ".html": lambda path: _html(path.read_bytes()),
    ".htm": lambda path: _html(path.read_bytes()),
    ".docx": _docx,
    ".pdf": _pdf,
}
# These are reported as unreadable. Pictures and other attachments are ignored.
OTHER_DOCUMENTS = {".doc", ".odt", ".rtf", ".pages", ".ppt", ".pptx", ".xls", ".xlsx", ".csv"}
