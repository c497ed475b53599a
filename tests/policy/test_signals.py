import pytest

from bot.config.schema import Signals
from bot.policy.signals import sensitive_word

WORDS = Signals().words


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Prepare for the LAWSUIT.", "lawsuit"),
        ("two complaints came in", "complaint"),
        ("有journalist来访", "journalist"),
        ("ｌａｗｓｕｉｔ", "lawsuit"),
        ("客戶要投訴", "投訴"),
        ("a regulatory review", None),
        ("noncomplaint", None),
    ],
)
def test_english_words_count_whole_and_chinese_anywhere(text, word):
    assert sensitive_word(text, WORDS) == word


def test_a_word_inside_a_resources_name_is_none():
    names = ["多媒体会议室", "Regulator Room"]
    assert sensitive_word("订多媒体会议室, or the regulator room", WORDS, names) is None
    assert sensitive_word("订多媒体会议室接待媒体", WORDS, names) == "媒体"
