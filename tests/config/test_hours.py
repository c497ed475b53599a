from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.config.hours import parse_hours

BERLIN = ZoneInfo("Europe/Berlin")


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=BERLIN)


@pytest.mark.parametrize(
    ("hours", "start", "minutes", "end"),
    [
        ("Mon-Fri 9:00-18:00", "2030-01-07 10:00", 120, "2030-01-07 12:00"),
        ("Mon-Fri 9:00-18:00", "2030-01-11 17:00", 120, "2030-01-14 10:00"),
        ("Mon-Fri 9:00-18:00", "2030-01-07 16:00", 120, "2030-01-08 09:00"),
        ("Mon-Fri 9:00-18:00", "2030-03-29 17:30", 60, "2030-04-01 09:30"),  # over a clock change
        (["mon–fri 9-12", "Mon, Tuesday 11.30-17"], "2030-01-07 11:00", 120, "2030-01-07 13:00"),
        ({"Sun-Thu": "22:00-06:00"}, "2030-01-07 05:00", 120, "2030-01-07 23:00"),
    ],
)
def test_only_open_time_counts(hours, start, minutes, end):
    assert parse_hours(hours).after(at(start), timedelta(minutes=minutes), BERLIN) == at(end)


def test_a_stretch_is_covered_up_to_closing_time_and_over_midnight():
    assert parse_hours("9-18").covers(at("2030-01-07 17:00"), at("2030-01-07 18:00"), BERLIN)
    assert not parse_hours("9-18").covers(at("2030-01-07 17:00"), at("2030-01-07 18:01"), BERLIN)
    assert not parse_hours("9-18").covers(at("2030-01-07 08:59"), at("2030-01-07 10:00"), BERLIN)
    assert parse_hours("Mon-Tue 0-24").covers(at("2030-01-07 23:00"), at("2030-01-08 01:00"), BERLIN)


@pytest.mark.parametrize("hours", ["", [], "9-5", "Mon-Fry 9-17", "Mon 9:00", "Mon 9-25", "Mon 9am-5pm", 9])
def test_hours_that_could_be_misread_are_refused(hours):
    with pytest.raises(ValueError, match="24-hour"):
        parse_hours(hours)
