import sys
import unicodedata

import pytest

from bot.locale.text import SIGNS, one_width


@pytest.mark.parametrize("text", ["Ｆｕｊｉ　２：００", "Zu\u0308rich " * 200, "ｶﾞ" * 200, "－" * 250, "한글" * 200])
def test_ordinary_text_gets_its_standard_form(text):
    assert one_width(unicodedata.normalize("NFD", text)) == unicodedata.normalize("NFKC", text)


def test_a_long_run_of_any_combining_mark_is_taken_in_pieces():
    characters = map(chr, range(sys.maxunicode + 1))
    marks = [one for one in characters if unicodedata.combining(unicodedata.normalize("NFKD", one)[0])]
    assert [mark for mark in marks if not SIGNS.match(mark * 100)] == []


def test_marks_are_put_in_order_only_within_a_piece():
    assert one_width("\u0301" * 100 + "\u0316" * 100) == "\u0301" * 100 + "\u0316" * 100
