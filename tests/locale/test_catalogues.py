import re
from collections import defaultdict
from functools import cache
from string import Formatter

import pytest
from babel.messages.pofile import read_po
from opencc import OpenCC

from bot.locale.catalogue import PACKAGE, TRANSLATED, catalogue
from bot.locale.extraction import NotALiteral, sentences_by_folder, write_catalogue

each_language = pytest.mark.parametrize("language", TRANSLATED)


def entries(path):
    with path.open("rb") as file:
        return {entry.id: entry.string for entry in read_po(file) if entry.id}


@cache
def written(language):
    return {path.parent: entries(path) for path in PACKAGE.glob(f"**/locale/{language}.po")}


@cache
def said():
    return sentences_by_folder(PACKAGE)


def placed(folders):
    return {(str(folder.relative_to(PACKAGE)), sentence) for folder in folders for sentence in folders[folder]}


def differing(language, feature):
    return {
        english: chinese for english, chinese in catalogue(language).items() if feature(english) != feature(chinese)
    }


def package_with(folder, files):
    for name, source in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(source, "utf-8")
    return folder


@each_language
def test_every_sentence_is_translated(language):
    done = {
        folder: [key for key, words in found.items() if words.strip()] for folder, found in written(language).items()
    }
    assert placed(said()) - placed(done) == set(), "run `make messages`, and fill in what it adds"


@each_language
def test_no_entry_outlives_its_sentence(language):
    assert placed(written(language)) - placed(said()) == set(), "run `make messages`"


@each_language
def test_a_sentence_has_one_translation_in_every_folder(language):
    translations = defaultdict(set)
    for found in written(language).values():
        for english, chinese in found.items():
            translations[english].add(chinese)
    assert {english: several for english, several in translations.items() if len(several) > 1} == {}


@each_language
def test_a_translation_keeps_the_placeholders(language):
    assert differing(language, lambda text: sorted(name for _, name, _, _ in Formatter().parse(text) if name)) == {}


@each_language
def test_a_translation_keeps_the_commands_and_the_emphasis(language):
    assert differing(language, lambda text: (re.findall(r"/steward [a-z]+", text), text.count("*"))) == {}


@each_language
def test_chinese_takes_full_width_punctuation(language):
    assert [text for text in catalogue(language).values() if re.search(r"[一-鿿][,.:;?!()]", text)] == []


@pytest.mark.parametrize(("language", "into_own_script"), [("zh-Hant", "s2tw"), ("zh-Hans", "t2s")])
def test_a_catalogue_keeps_to_its_script(language, into_own_script):
    convert = OpenCC(into_own_script).convert
    texts = [re.sub("[准占只]", "-", text) for text in catalogue(language).values()]  # both scripts have these
    assert {text: convert(text) for text in texts if convert(text) != text} == {}


@each_language
def test_a_label_that_fits_a_title_or_a_button_in_english_fits_it_in_chinese(language):
    for room in (24, 75):
        assert [ours for english, ours in catalogue(language).items() if len(english) <= room < len(ours)] == []


def test_a_skill_keeps_the_sentences_that_the_core_does_not_say(tmp_path):
    files = {
        "workflow/cards.py": 't("Undo")',
        "skills/notes/tools/pin.py": 't("Undo"); plural("{count} note", "{count} " "notes", 2)',
        "playground/page.py": 't("Sample")',
    }
    assert sentences_by_folder(package_with(tmp_path, files)) == {
        tmp_path / "locale": {"Undo"},
        tmp_path / "skills/notes/locale": {"{count} note", "{count} notes"},
    }


@pytest.mark.parametrize("call", ['t(f"Hello {name}")', "t(sentence)", 't("a" + b)', 'plural("One", many, 2)'])
def test_a_template_that_is_no_literal_is_named_by_its_line(tmp_path, call):
    with pytest.raises(NotALiteral, match=r"cards\.py:2"):
        sentences_by_folder(package_with(tmp_path, {"cards.py": f"\n{call}"}))


def test_writing_a_catalogue_keeps_what_is_said_adds_what_is_new_and_drops_the_rest(tmp_path):
    path, awkward = tmp_path / "locale/zh-Hant.po", '5% of "{this}"\nand more'
    write_catalogue(path, {awkward, "New"}, {awkward: "「{this}」的 5%\n等", "Gone": "舊"})
    assert entries(path) == {awkward: "「{this}」的 5%\n等", "New": ""}
