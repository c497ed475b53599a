from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.sdk.text import When, find_names, find_when

MONDAY = datetime(2030, 1, 7, 9, tzinfo=ZoneInfo("Europe/Berlin"))


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("tomorrow we'd like the big one, from 2 until 4 if possible", "08 14:00", "08 16:00"),
        ("next Thursday 10ish for a couple of hours", "17 10:00", "17 12:00"),
        ("on the 15th from ten to eleven thirty", "15 10:00", "15 11:30"),
        ("I'm on the 2nd floor, can we meet at half 3", "07 15:30", None),
        ("Good morning! Monday at 8 would suit", "14 08:00", None),
        ("wake me at 8:30am", "08 08:30", None),
        ("at 10 on 9/1", "09 10:00", None),
        ("1/9 下午兩點", "09 14:00", None),
        ("Friday, all day", "11 09:00", "11 17:00"),
        ("Friday at 2\n4pm", "11 16:00", None),
        ("tomorrow\n3", "08 15:00", None),
        ("帮我订一下，下礼拜四下午两点到三点半，谢谢", "17 14:00", "17 15:30"),
        ("後天想開會，大概3點", "09 15:00", None),
    ],
)
def test_a_time_is_found_anywhere(text, start, end):
    when = find_when(text, MONDAY).when
    assert f"{when.start:%d %H:%M}" == start
    assert (when.end and f"{when.end:%d %H:%M}") == end


@pytest.mark.parametrize(
    "text", ["the second one", "a room for 4", "good morning", "晚一點再說", "3號會議室", "1 2 3 " * 99]
)
def test_what_only_looks_like_a_time_or_is_unclear_gives_none(text):
    assert find_when(text, MONDAY).when == When()


def test_the_rest_of_the_text_is_kept_exactly():
    assert find_when("Ping Zoë at 4 about Q3!", MONDAY).rest == "Ping Zoë   about Q3!"


def test_the_longest_name_wins_and_a_slip_counts_only_where_no_name_is_right():
    names = ["Fuji", "Fuji East", "Boardroom", "12"]
    assert find_names("fuji east at 12, or bordroom", names) == [(0, 9, "Fuji East")]
    assert find_names("the bordroom", names) == [(4, 12, "Boardroom")]
    assert find_names("the board room", names) == [(4, 14, "Boardroom")]
    assert find_names("a Fujitsu in the bedroom", names) == []
