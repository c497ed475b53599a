import pytest

from bot.runtime.files import Unreadable
from bot.runtime.holidays import read_holidays, written

DAY = "DTSTART;VALUE=DATE:20301010"
OUTLOOKS_ZONE = """BEGIN:VTIMEZONE
TZID:Taipei Standard Time
BEGIN:STANDARD
DTSTART:16010101T000000
TZOFFSETFROM:+0800
TZOFFSETTO:+0800
END:STANDARD
END:VTIMEZONE
"""
OBSERVANCE = r"DESCRIPTION:Observance\nTo hide observances\, go to Google Calendar Settings > Holidays in Taiwan"


def calendar(*events, before=""):
    """Return an ICS file's text. Each event is its lines, with | between them."""
    body = "".join(f"BEGIN:VEVENT\nSUMMARY:國慶日\n{event.replace('|', chr(10))}\nEND:VEVENT\n" for event in events)
    return f"BEGIN:VCALENDAR\nVERSION:2.0\n{before}{body}END:VCALENDAR\n".replace("\n", "\r\n")


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "days.ics").write_bytes(text.encode(encoding))
        return sorted(one for one in map(written, read_holidays(tmp_path / "days.ics")) if "2030" <= one < "2033")

    return read


@pytest.mark.parametrize(
    ("events", "days"),
    [
        ([DAY], ["2030-10-10"]),
        ([f"{DAY}|DTEND;VALUE=DATE:20301011|TRANSP:TRANSPARENT|DESCRIPTION:Public holiday"], ["2030-10-10"]),
        ([f"{DAY}|DTEND;VALUE=DATE:20301010"], ["2030-10-10"]),
        ([f"{DAY}|DTEND;VALUE=DATE:20301013"], ["2030-10-10 to 2030-10-12"]),
        ([f"{DAY}|DURATION:P2D"], ["2030-10-10 to 2030-10-11"]),
        (["DTSTART:20301010T000000|DTEND:20301010T235900"], ["2030-10-10"]),
        (["DTSTART:20301224T120000Z|DTEND:20301224T180000Z"], ["2030-12-24 12:00 to 2030-12-24 18:00 UTC"]),
        (["DTSTART;VALUE=DATE:19701010|RRULE:FREQ=YEARLY|EXDATE;VALUE=DATE:20311010"], ["2030-10-10", "2032-10-10"]),
        (["DTSTART;VALUE=DATE:20301128|RRULE:FREQ=YEARLY;COUNT=2;BYDAY=4TH;BYMONTH=11"], ["2030-11-28", "2031-11-27"]),
        ([DAY, "DTSTART;VALUE=DATE:20301011|STATUS:CANCELLED"], ["2030-10-10"]),
        ([DAY, f"DTSTART;VALUE=DATE:20300214|{OBSERVANCE}"], ["2030-10-10"]),
        ([f"{DAY}|UID:a", "DTSTART;VALUE=DATE:20301011|UID:a"], ["2030-10-10", "2030-10-11"]),
        ([f"{DAY}|UID:a|SEQUENCE:0", "DTSTART;VALUE=DATE:20301011|UID:a|SEQUENCE:1"], ["2030-10-11"]),
        (
            [
                f"{DAY}|UID:a|RRULE:FREQ=YEARLY",
                "UID:a|RECURRENCE-ID;VALUE=DATE:20311010|DTSTART;VALUE=DATE:20311013",
                "UID:a|RECURRENCE-ID;VALUE=DATE:20321010|DTSTART;VALUE=DATE:20321010|STATUS:CANCELLED",
            ],
            ["2030-10-10", "2031-10-13"],
        ),
        (
            [
                f"{DAY}|X-APPLE-SPECIAL-DAY:WORK-HOLIDAY",
                "DTSTART;VALUE=DATE:20301012|X-APPLE-SPECIAL-DAY:ALTERNATE-WORKDAY",
                "DTSTART;VALUE=DATE:20301023",
            ],
            ["2030-10-10"],
        ),
    ],
)
def test_the_days_off_in_a_calendar(read, events, days):
    assert read(calendar(*events)) == days


@pytest.mark.parametrize("ending", ["\n", "\r", " \r\n", "\r\r\n"])
def test_lines_may_end_in_any_way(read, ending):
    assert read(calendar(DAY, f"DTSTART;VALUE=DATE:20300214|{OBSERVANCE}").replace("\r\n", ending)) == ["2030-10-10"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_outlooks_whole_days_in_its_own_zone(read, encoding):
    zone = 'TZID="Taipei Standard Time"'
    event = f"DTSTART;{zone}:20301010T000000|DTEND;{zone}:20301011T000000|X-MICROSOFT-CDO-ALLDAYEVENT:TRUE"
    assert read(calendar(event, before=OUTLOOKS_ZONE), encoding) == ["2030-10-10"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not an iCalendar file"),
        ("<html>Sign in</html>", "not an iCalendar file"),
        ("PK\x03\x04", "ZIP archive"),
        (calendar(DAY)[:-20], "cut short"),
        (calendar(DAY).replace("END:VEVENT", ""), "damaged"),
        (calendar(), "no day off"),
        (calendar("UID:a"), "國慶日.*no DTSTART"),
        (calendar("DTSTART;VALUE=DATE:20301310"), "國慶日.*DTSTART cannot be read"),
        (calendar(f"{DAY}|DTEND;VALUE=DATE:20301001"), "ends before it starts"),
        (calendar(f"{DAY}|DTEND;VALUE=DATE:20311011"), "lasts over 100 days"),
        (calendar(f"{DAY}|RRULE:FREQ=SECONDLY"), "FREQ"),
        (calendar(f"{DAY}|RRULE:FREQ=DAILY"), "daily with no end"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(read, text, cause):
    with pytest.raises(Unreadable, match=cause):
        read(text)
