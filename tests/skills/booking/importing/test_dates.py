from datetime import date, timedelta

import pytest

from bot.runtime.importing.report import RowError
from bot.skills.booking.importing import values
from bot.skills.booking.importing.dates import DateParser

DATES = DateParser(day_first=False, today=date(2029, 12, 1))


@pytest.mark.parametrize(
    "written",
    [
        "2030-01-08T14:30:00",
        "2030/1/8 14:30",
        "1/8/30 2:30 PM",
        "01/08/2030 @ 2:30 p.m.",
        "Tue, 1/08 2:30 PM",
        "14:30:00 - Tuesday 08 January 2030",
        "Tuesday 08 January 2030 02:30:00PM",
        "Tuesday, January 8, 2030 at 2:30\u202fPM",
        "8-Jan-30 14.30",
        "2030年1月8日 下午2:30",
        "２０３０-０１-０８ １４:３０",
        "47491.60417",
    ],
)
def test_every_spelling_gives_the_same_moment(written):
    assert DATES.read("start", written) == (date(2030, 1, 8), timedelta(hours=14, minutes=30), None)


@pytest.mark.parametrize("written", ["soon", "January 2030", "8 January", "2030-02-30", "25:00", "14", "13/1/2030"])
def test_what_is_missing_or_impossible_is_not_guessed(written):
    with pytest.raises(RowError, match=written):
        DATES.read("start", written)


@pytest.mark.parametrize("written", ["90", "1:30", "1,5 h", "1 hours 30 minutes", "1h30", "PT1H30M"])
def test_every_spelling_gives_the_same_length(written):
    assert values.length(written) == timedelta(minutes=90)
