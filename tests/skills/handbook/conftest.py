import io
import zipfile
from types import SimpleNamespace

import pypdf
import pytest
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from bot.runtime import cache
from bot.skills.handbook.index import HandbookIndex
from bot.skills.handbook.settings import Handbook

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_path", lambda name: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "handbook").mkdir()
    return tmp_path / "handbook"


@pytest.fixture
def index(folder):
    return HandbookIndex(Handbook(path=folder, embeddings="off"))


@pytest.fixture
def make():
    return SimpleNamespace(pdf=pdf, docx=docx, word=word)


def pdf(*pages, password=None):
    def names(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    writer, content = pypdf.PdfWriter(), io.BytesIO()
    font = names(Type=NameObject("/Font"), Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    for text in pages:
        page, stream = writer.add_blank_page(600, 800), ContentStream(None, writer)
        page[NameObject("/Resources")] = names(Font=names(F1=font))
        stream.set_data(f"BT /F1 12 Tf 50 700 Td ({text}) Tj ET".encode())
        page.replace_contents(stream)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-256")
    writer.write(content)
    return content.getvalue()


def docx(heading, text, *rows):
    def paragraph(words, style="Normal"):
        return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{words}</w:t></w:r></w:p>'

    cells = ["".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows]
    table = "".join(f"<w:tr>{row}</w:tr>" for row in cells)
    return word(f"{paragraph(heading, 'Heading1')}{paragraph(text)}<w:tbl>{table}</w:tbl>")


def word(body):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("word/document.xml", f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>')
    return content.getvalue()
