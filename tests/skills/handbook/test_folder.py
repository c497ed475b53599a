import os
import threading
from random import Random

import pytest

from bot.runtime import isolation
from bot.sdk.files import ReaderStopped
from bot.skills.handbook import documents
from bot.skills.handbook import folder as module
from bot.skills.handbook.folder import Document, DocumentFolder, left_out
from bot.skills.handbook.passages import MAX_CHARACTERS, Passage, split

HAN = [chr(code) for code in range(0x4E00, 0x9FFF)]


def read(folder):
    found = DocumentFolder(folder)
    found.refresh()
    return {passage.source: passage.text for passage in found.passages}, found.unreadable


def as_read(text, reader, path, name, stamp):
    return [Document(stamp, (Passage(name, (), text),))]


def test_each_kind_of_file_is_read_under_its_headings(folder, make):
    (folder / "hr").mkdir()
    (folder / "hr/a.MD").write_bytes(
        b"\xef\xbb\xbf---\r\nowner: hr\r\n---\r\n# Leave\r\n##\xc2\xa0*Sick*\r\nPaid.<!-- no -->"
    )
    (folder / "b.txt").write_text("    Keys\n# of keys: 2")
    page = "<meta charset=big5><nav>Home</nav><script>x()</script><h1>停車</h1><ul><li>B1</li><li>B2</li></ul>"
    (folder / "c.html").write_bytes(page.encode("big5"))
    (folder / "d.pdf").write_bytes(make.pdf("Welcome.", "Lunch is free.", password=""))
    (folder / "e.docx").write_bytes(make.docx("Hotels", "By city:", ("City", "Cap"), ("Oslo", "190")))
    passages, unreadable = read(folder)
    assert unreadable == {}
    assert passages == {
        "hr/a.MD › Leave › Sick": "Paid.",
        "b.txt": "Keys\n\\# of keys: 2",
        "c.html › 停車": "- B1\n- B2",
        "d.pdf › p. 1": "Welcome.",
        "d.pdf › p. 2": "Lunch is free.",
        "e.docx › Hotels": "By city:\n\n| City | Cap |\n| --- | --- |\n| Oslo | 190 |",
    }


def test_a_file_whose_encoding_was_guessed_is_named(folder):
    (folder / "urlop.txt").write_bytes("Wniosek należy złożyć wcześniej.".encode("cp1250"))
    (folder / "plain.txt").write_text("Fine.")
    (folder / "café.txt").write_text("The café is open.", "utf-16")
    (found := DocumentFolder(folder)).refresh()
    assert [remark.partition(". If")[0] for remark in found.remarks()] == ["Read as Windows-1252: urlop.txt"]


def test_an_unreadable_file_is_named_with_its_cause_and_the_rest_still_work(folder, make):
    bad = {
        "broken.pdf": (b"%PDF-1.7 and no more", "damaged"),
        "broken.docx": (b"PK", "damaged"),
        "locked.pdf": (make.pdf("Salaries", password="secret"), "password"),
        "scan.pdf": (make.pdf(""), "OCR"),
        "huge.txt": (b"a " * 1_100_000, "split it"),
        "picture.txt": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "does not look like text"),
        "deep.html": (b"<div>" * 5000 + b"Deep.", "nested too deeply"),
        "words.txt": ("".join(Random(0).choices(HAN, k=documents.MAX_PAIRS + 10_000)).encode(), "different pairs"),
        "page.rst": (b"Parking", "doesn't read this kind"),
        "old.doc": (b"?", "save it as DOCX"),
        "empty.md": (b"", "no text"),
    }
    for name, (content, _) in bad.items():
        (folder / name).write_bytes(content)
    (folder / "gone.md").symlink_to(folder / "nowhere")
    os.mkfifo(folder / "pipe.md")
    (folder / "good.md").write_text("Fine.")
    passages, unreadable = read(folder)
    assert passages == {"good.md": "Fine."}
    assert "pipe.md" in unreadable
    assert "cannot be opened" in unreadable["gone.md"]
    assert [name for name, (_, cause) in bad.items() if cause not in unreadable[name]] == []


def test_a_file_that_takes_too_much_memory_is_named_and_the_rest_still_work(folder, make, monkeypatch):
    monkeypatch.setattr(isolation, "MAX_MEMORY", 150 * isolation.MEGABYTE)
    (folder / "large.docx").write_bytes(make.word("<w:p/>" * 2_000_000))
    (folder / "good.md").write_text("Fine.")
    passages, unreadable = read(folder)
    assert passages == {"good.md": "Fine."}
    assert "over 150 MB of memory" in unreadable["large.docx"]


def test_lock_files_hidden_files_and_pictures_are_ignored(folder):
    (folder / ".git").mkdir()
    for name in ("~$leave.docx", ".draft.md", ".git/notes.md", "logo.png", "site.css", "Thumbs.db", "leave.md~"):
        (folder / name).write_text("Secret.")
    passages, unreadable = read(folder)
    assert passages == {}
    assert unreadable == {}


def test_another_process_reads_only_what_has_changed(folder, monkeypatch):
    (folder / "same.md").write_text("Same.")
    read(folder)
    (folder / "new.md").write_text("New.")
    monkeypatch.setattr(module, "read_isolated", lambda *arguments, seconds: as_read("Just now.", *arguments))
    assert read(folder)[0] == {"same.md": "Same.", "new.md": "Just now."}
    assert sorted(path.name for path in folder.iterdir()) == ["new.md", "same.md"]


def test_many_files_of_a_kind_that_is_not_read_share_a_line(folder):
    for name in [*(f"page-{number:02}.rst" for number in range(40)), "slides.pptx"]:
        (folder / name).write_text("Parking")
    said = [sentence.partition(":")[0] for sentence in left_out(read(folder)[1])]
    assert said[4:] == ["page-04.rst is left out, and 35 more like it", "slides.pptx is left out"]


def test_a_slow_file_holds_up_no_search(folder, index, monkeypatch):
    (folder / "parking.md").write_text("Parking is free.")
    index.search("parking")
    (folder / "slow.pdf").write_text("?")
    done = threading.Event()
    monkeypatch.setattr(module, "read_isolated", lambda *given, seconds: done.wait() and as_read("Lunch", *given))
    found = index.search("parking", wait_seconds=0)
    done.set()
    assert found.hits[0].text == "Parking is free."
    assert "still being read" in found.unreadable["slow.pdf"]
    assert index.search("lunch").hits[0].source == "slow.pdf"


def test_a_file_whose_reader_was_stopped_is_tried_again_at_the_next_start(folder, monkeypatch):
    def stopped(*arguments, seconds):
        raise ReaderStopped("stopped")

    (folder / "a.md").write_text("Fine.")
    with monkeypatch.context() as patch:
        patch.setattr(module, "read_isolated", stopped)
        assert read(folder)[1] == {"a.md": "stopped"}
    assert read(folder)[0] == {"a.md": "Fine."}


def test_a_damaged_cache_is_built_again(folder, own_cache):
    (folder / "a.md").write_text("Fine.")
    read(folder)
    next(own_cache.glob("*/passages.json")).write_text("{")
    assert read(folder)[0] == {"a.md": "Fine."}


def test_a_cache_that_cannot_be_written_is_done_without(folder, own_cache):
    own_cache.write_text("not a folder")
    (folder / "a.md").write_text("Fine.")
    assert read(folder)[0] == {"a.md": "Fine."}


@pytest.mark.parametrize(
    "unit", ["A whole sentence. ", "完整的句子。", "word ", "x", "- an item\n", "A paragraph.\n\n"]
)
def test_long_text_is_cut_to_size_and_nothing_is_lost(unit):
    texts = [passage.text for passage in split("a.md", unit * 2000)]
    assert max(map(len, texts)) <= MAX_CHARACTERS
    assert "".join("".join(texts).split()) == "".join(unit.split()) * 2000
    assert all(text.endswith(unit.strip()) for text in texts)


def test_each_part_of_a_long_table_has_its_header():
    header, rows = "| City | Cap |\n|---|---|\n", [f"| City {number} | {number} |" for number in range(300)]
    texts = [passage.text for passage in split("a.md", header + "\n".join(rows))]
    assert len(texts) > 1
    assert all(text.startswith(header) for text in texts)
    assert max(map(len, texts)) <= MAX_CHARACTERS
    assert [row for text in texts for row in text.splitlines()[2:]] == rows


def test_a_title_in_plain_text_stays_with_its_paragraph():
    first, second = "About lunch. " * 50, "About cars. " * 50
    texts = [passage.text for passage in split("a.txt", f"{first}\n\nPARKING\n\n{second}")]
    assert texts == [first.strip(), f"PARKING\n\n{second.strip()}"]
