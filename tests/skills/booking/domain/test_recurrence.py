from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.locale import Reader
from bot.sdk import Refusal
from bot.skills.booking.domain import series
from bot.skills.booking.domain.recurrence import Recurrence
from bot.skills.booking.domain.slots import Slot

BERLIN = ZoneInfo("Europe/Berlin")
READER = Reader("en", BERLIN, datetime(2030, 1, 7, tzinfo=BERLIN))


def expand(rule, start="2030-01-07T09:00", hours=1, zone=BERLIN):
    begins = datetime.fromisoformat(start).replace(tzinfo=zone)
    return series.expand(Recurrence.parse(rule, begins), Slot.lasting(begins, timedelta(hours=hours)), zone)


def days(*given, **more):
    return " ".join(f"{slot.start.astimezone(more.get('zone', BERLIN)):%m-%d}" for slot in expand(*given, **more))


def hours(slot):
    return f"{slot.start.astimezone(BERLIN):%H:%M%z} {slot.end.astimezone(BERLIN):%H:%M%z}"


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("RRULE:freq=daily; interval=2; count=3", "01-07 01-09 01-11"),
        ("FREQ=DAILY;BYDAY=MO,FR;COUNT=3", "01-07 01-11 01-14"),
        ("FREQ=WEEKLY;INTERVAL=2;BYDAY=TU,TH;COUNT=3", "01-08 01-10 01-22"),
        ("FREQ=MONTHLY;BYDAY=2TU;COUNT=3", "01-08 02-12 03-12"),
        ("FREQ=MONTHLY;BYDAY=FR;BYSETPOS=-1;COUNT=2", "01-25 02-22"),
        ("FREQ=MONTHLY;BYMONTHDAY=31;COUNT=3", "01-31 03-31 05-31"),
        ("FREQ=MONTHLY;BYMONTHDAY=-1;COUNT=3", "01-31 02-28 03-31"),
        ("FREQ=DAILY;UNTIL=20300109T075959Z", "01-07 01-08"),
        ("FREQ=DAILY;UNTIL=20300109T080000Z", "01-07 01-08 01-09"),
    ],
)
def test_a_rule_gives_its_days(rule, expected):
    assert days(rule) == expected
    assert days(Recurrence.parse(rule, datetime(2030, 1, 7, 9, tzinfo=BERLIN)).as_rrule()) == expected


@pytest.mark.parametrize("zone", ["Europe/Berlin", "Pacific/Auckland", "America/Los_Angeles"])
@pytest.mark.parametrize("friday", ["20300111", "2030-01-11", "20300111T000000Z", "20300111T235959Z"])
def test_until_friday_includes_friday_and_no_more(friday, zone):
    for start in ("2030-01-10T09:00", "2030-01-10T18:00"):
        assert days(f"FREQ=DAILY;UNTIL={friday}", start, zone=ZoneInfo(zone)) == "01-10 01-11"


def test_nine_stays_nine_across_both_clock_changes():
    assert {hours(slot) for slot in expand("FREQ=WEEKLY;COUNT=52")} == {
        "09:00+0100 10:00+0100",
        "09:00+0200 10:00+0200",
    }


def test_a_skipped_start_moves_on_and_a_doubled_one_is_the_first():
    assert hours(expand("FREQ=DAILY;COUNT=2", "2030-03-30T02:30")[1]) == "03:30+0200 04:30+0200"
    assert hours(expand("FREQ=DAILY;COUNT=2", "2030-10-26T02:30")[1]) == "02:30+0200 02:30+0100"


def test_whole_days_stay_whole_days_across_a_clock_change():
    found = expand("FREQ=DAILY;COUNT=3", "2030-03-30T00:00", hours=24)
    assert [slot.length / timedelta(hours=1) for slot in found] == [24, 23, 24]


def test_an_endless_rule_is_taken_for_a_year():
    assert len(expand("FREQ=DAILY")) == 365


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("FREQ=DAILY;COUNT=401", "at most 400"),
        ("FREQ=DAILY;COUNT=999999999", "at most 400"),
        ("FREQ=MONTHLY;INTERVAL=99;COUNT=200", "within 5 years"),
        ("FREQ=MONTHLY;INTERVAL=12;BYMONTHDAY=30", "No day"),
        ("FREQ=WEEKLY;UNTIL=20300101", "No day"),
        ("FREQ=DAILY;INTERVAL=7;BYDAY=TU", "Weekdays go with"),
        ("FREQ=MONTHLY;BYDAY=1MO;BYMONTHDAY=20", "Weekdays go with"),
        ("FREQ=SECONDLY", "FREQ=SECONDLY"),
        ("FREQ=DAILY;INTERVAL=0", "INTERVAL=0"),
        ("FREQ=DAILY;BYHOUR=1,2", "BYHOUR"),
        ("FREQ=DAILY;UNTIL=20300231", "UNTIL=20300231"),
        ("COUNT=3", "COUNT=3"),
    ],
)
def test_a_rule_that_cannot_be_booked_is_refused_with_its_cause(rule, cause):
    with pytest.raises(Refusal) as raised:
        expand(rule, "2030-02-04T09:00")
    assert cause in READER.read(raised.value.reason)


def test_a_series_may_not_overlap_itself():
    with pytest.raises(Refusal) as raised:
        expand("FREQ=DAILY;COUNT=2", hours=25)
    assert list(raised.value.by_field) == ["end"]


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("FREQ=DAILY;BYDAY=MO,TU,WE,TH,FR", "Every weekday"),
        ("FREQ=WEEKLY;INTERVAL=2", "Every 2 weeks, on Monday"),
        ("FREQ=MONTHLY;BYDAY=2TU", "Every month, on the second Tuesday"),
        ("FREQ=MONTHLY", "Every month, on day 7"),
    ],
)
def test_a_rule_is_put_into_words(rule, words):
    assert READER.read(series.pattern(Recurrence.parse(rule, READER.now), READER.now.date())) == words
