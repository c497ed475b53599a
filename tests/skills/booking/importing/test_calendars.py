import tracemalloc
from datetime import date
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest

from bot.playground.sample import EMPLOYEE
from bot.runtime.importing import files
from bot.runtime.importing.report import Report
from bot.skills.booking.importing import calendars
from bot.skills.booking.importing.entries import ImportOptions

ANYWHERE = ("--resource", "fuji", "--owner", EMPLOYEE)
AT_NINE = "DTSTART:21300320T090000|DTEND:21300320T100000"


def calendar(*events):
    body = "".join(f"BEGIN:VEVENT|{event}|END:VEVENT|" for event in events)
    return f"BEGIN:VCALENDAR|VERSION:2.0|{body}END:VCALENDAR|".replace("|", "\r\n")


def test_a_series_keeps_its_local_hour_its_exceptions_and_its_privacy(cli):
    zone = "TZID=W. Europe Standard Time"
    saved = calendar(
        f"UID:a|CLASS:PRIVATE|DTSTART;{zone}:20300318T090000|DURATION:PT1H|RRULE:FREQ=WEEKLY;COUNT=5|"
        f"EXDATE;{zone}:20300325T090000",
        f"UID:a|RECURRENCE-ID;{zone}:20300408T090000|DTSTART:20300409T120000Z|DURATION:PT1H",
        f"UID:a|RECURRENCE-ID;{zone}:20300415T090000|DTSTART;{zone}:20300415T090000|DURATION:PT1H|STATUS:CANCELLED",
    )
    assert "Left out 1: cancelled" in cli.imports("bookings", saved, *ANYWHERE)
    assert "Left out 3: already in Steward" in cli.imports("bookings", saved, *ANYWHERE)
    rows = cli.exported("bookings")
    assert [row["start"][5:] for row in rows] == [
        "03-18T09:00:00+01:00",
        "04-01T09:00:00+02:00",
        "04-09T14:00:00+02:00",
    ]
    assert {(row["series_id"][0], row["series_id"], row["private"]) for row in rows} == {
        ("S", rows[0]["series_id"], True)
    }


def test_whole_days_and_floating_times_are_on_the_resources_clock(cli):
    cli.imports("resources", "id,timezone\ntaipei,Asia/Taipei\n")
    saved = calendar("UID:a|DTSTART;VALUE=DATE:20300108", "UID:b|DTSTART:20300109T090000|DURATION:PT1H")
    cli.imports("bookings", saved, "--resource", "taipei", "--owner", EMPLOYEE)
    assert cli.spans() == [("2030-01-08T00:00", "2030-01-09T00:00"), ("2030-01-09T09:00", "2030-01-09T10:00")]


def test_an_event_names_its_own_room_and_owner(cli, office):
    by = f"{AT_NINE}|ORGANIZER;CN=Sample:mailto:{office.workspace.person(EMPLOYEE).email}"
    said = cli.imports(
        "bookings",
        calendar(
            f"UID:a|{by}|LOCATION:Teams Meeting\\; Fuji (6)",
            f"UID:b|{by}|ATTENDEE;CUTYPE=ROOM;CN=Etna:mailto:r1@example.com",
            f"UID:c|{by}|ATTENDEE;CUTYPE=ROOM;CN=Etna;PARTSTAT=DECLINED:mailto:r1@example.com",
        ),
    )
    assert "declined by the room (event 3" in said
    stored = {(row["resource_id"], row["user_id"]) for row in cli.exported("bookings")}
    assert stored == {("fuji", EMPLOYEE), ("etna", EMPLOYEE)}


def test_it_says_how_far_an_endless_series_was_taken(cli):
    said = cli.imports("bookings", calendar(f"UID:a|{AT_NINE}|RRULE:FREQ=MONTHLY"), *ANYWHERE)
    assert "taken up to 2131-12-31" in said
    assert cli.spans()[-1][0] == "2131-12-20T09:00"


def test_an_import_that_stores_nothing_says_so_and_why(cli):
    said = cli.imports("bookings", calendar(f"UID:a|{AT_NINE}"), *ANYWHERE, "--since", "2130-03-21")
    assert "Left out 1: before --since 2130-03-21" in said
    assert "Nothing was stored" in said
    assert "holds no bookings" in cli.imports("bookings", calendar(), *ANYWHERE)


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (f"{AT_NINE}|RRULE:FREQ=SECONDLY", "repeats too often"),
        (f"{AT_NINE}|RRULE:FREQ=DAILY;COUNT=999999999", "limit of 20,000"),
        (f"{AT_NINE}|RRULE:FREQ=OFTEN", "cannot be read"),
        ("DTSTART;TZID=Atlantis:20300108T090000|DURATION:PT1H", '"Atlantis" is unknown'),
        ("DTSTART:20300108T090000|DTEND:20300108T080000", "before its start"),
        ("DTSTART:soon", "its DTSTART cannot be read"),
        ("DTEND:20300108T100000", "it has no DTSTART"),
        (f"{AT_NINE}|DTSTART:21300320T093000", "it has DTSTART more than once"),
        (f"{AT_NINE}|DTEND:21300320T110000", "it has DTEND more than once"),
        (f"{AT_NINE}|STATUS:CONFIRMED|STATUS:CANCELLED", "it has STATUS more than once"),
        (f"{AT_NINE}|RRULE FREQ=DAILY", 'its line "RRULE FREQ=DAILY" cannot be read'),
        (f"{AT_NINE}|UID:b", "it has UID more than once"),
        (f"{AT_NINE}|RRULE:COUNT=3", "has no FREQ"),
        (f"{AT_NINE}|RRULE:FREQ=DAILY;COUNT=9|EXRULE:FREQ=WEEKLY", "EXRULE is not read"),
    ],
)
def test_a_bad_event_is_named(cli, event, cause):
    said = cli.refuses("bookings", calendar(f"UID:a|SUMMARY:Retro|{event}"), *ANYWHERE)
    assert 'event 1 "Retro": ' in said
    assert cause in said


@pytest.mark.parametrize("line_end", ["\n", "\r", " \r\n"])
def test_line_ends_do_not_matter(cli, line_end):
    cli.imports("bookings", calendar(f"UID:a|{AT_NINE}").replace("\r\n", line_end), *ANYWHERE)
    assert cli.spans() == [("2130-03-20T09:00", "2130-03-20T10:00")]


def test_a_calendar_that_is_cut_short_is_refused(cli):
    assert "cut short" in cli.refuses("bookings", calendar(f"UID:a|{AT_NINE}")[:-15], *ANYWHERE)


@pytest.mark.parametrize("lost", ["END:VEVENT", "END:VALARM"])
def test_an_event_that_is_not_closed_is_not_passed_over(cli, lost):
    saved = calendar(f"UID:a|{AT_NINE}|BEGIN:VALARM|END:VALARM", f"UID:b|{AT_NINE.replace('0320', '0321')}")
    assert "damaged calendar" in cli.refuses("bookings", saved.replace(f"{lost}\r\n", "", 1), *ANYWHERE)


def test_an_alarms_uid_is_not_its_events(cli):
    alarm = "BEGIN:VALARM|UID:ring|END:VALARM"
    saved = calendar(f"{alarm}|UID:a|{AT_NINE}", f"{alarm}|UID:b|{AT_NINE.replace('0320', '0321')}")
    assert "2 bookings added" in cli.imports("bookings", saved, *ANYWHERE)


def test_a_zone_may_be_defined_below_its_events(cli):
    rule = "BEGIN:STANDARD|DTSTART:19700101T000000|TZOFFSETFROM:+0500|TZOFFSETTO:+0500|END:STANDARD"
    zone = f"BEGIN:VTIMEZONE|TZID:Own|{rule}|END:VTIMEZONE|END:VCALENDAR".replace("|", "\r\n")
    saved = calendar("UID:a|DTSTART;TZID=Own:20300108T130000|DURATION:PT1H").replace("END:VCALENDAR", zone)
    cli.imports("bookings", saved, *ANYWHERE)
    assert cli.spans() == [("2030-01-08T09:00", "2030-01-08T10:00")]


def test_the_events_are_not_all_held_parsed():
    file = files.File("a.ics", calendar(*(f"UID:{uid}|{AT_NINE}" for uid in range(1000))).encode())
    assert file.is_calendar  # decoded before memory is counted
    lookup = SimpleNamespace(zones={"fuji": ZoneInfo("UTC")})
    found = calendars.entries(file, ImportOptions("fuji", EMPLOYEE), lookup, date(2030, 1, 1), Report(print))
    tracemalloc.start()
    next(found)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 1000 * 1000


def test_a_property_that_is_only_repeated_counts_once(cli):
    cli.imports("bookings", calendar(f"UID:a|UID:a|{AT_NINE}|{AT_NINE}"), *ANYWHERE)
    assert cli.spans() == [("2130-03-20T09:00", "2130-03-20T10:00")]


@pytest.mark.parametrize("mark", ["TRANSP:TRANSPARENT", "transp:transparent", "X-MICROSOFT-CDO-BUSYSTATUS:FREE"])
def test_an_event_marked_as_free_blocks_no_room(cli, mark):
    busy = "UID:a|RECURRENCE-ID:21300321T090000|DTSTART:21300321T090000|DURATION:PT1H|TRANSP:OPAQUE"
    said = cli.imports("bookings", calendar(f"UID:a|{AT_NINE}|RRULE:FREQ=DAILY;COUNT=3|{mark}", busy), *ANYWHERE)
    assert "Left out 2: marked as free" in said
    assert cli.spans() == [("2130-03-21T09:00", "2130-03-21T10:00")]


@pytest.mark.parametrize("days", ["BYDAY=MO, WE", " BYDAY = MO ,WE;", "BYDAY=MO,|  WE"])
def test_spaces_in_a_rule_lose_no_day(cli, days):
    rule = f"RRULE:FREQ=WEEKLY;COUNT=5;{days}|EXDATE:21300327T090000, 21300403T090000"
    cli.imports("bookings", calendar(f"UID:a|{AT_NINE}|{rule}"), *ANYWHERE)
    assert [start[5:10] for start, _ in cli.spans()] == ["03-20", "03-22", "03-29"]


@pytest.mark.parametrize("days", ["BYDAY=MO;WE", "BYDAY=MO;BYDAY=WE"])
def test_a_rule_that_would_lose_a_day_is_refused(cli, days):
    assert days in cli.refuses("bookings", calendar(f"UID:a|{AT_NINE}|RRULE:FREQ=WEEKLY;{days}"), *ANYWHERE)


@pytest.mark.parametrize("venue", ["Atlas\\, London", "London - Atlas"])
def test_an_event_never_goes_to_a_namesake_at_another_site(cli, venue):
    cli.imports("resources", "id,name,site\natlas,Atlas,Berlin\norion,Orion,London\n")
    said = cli.refuses("bookings", calendar(f"UID:a|{AT_NINE}|LOCATION:{venue}"), "--owner", EMPLOYEE)
    assert 'atlas is at "Berlin"' in said


def test_a_rule_that_is_searched_for_ever_is_refused_by_name(cli, monkeypatch):
    monkeypatch.setattr(files, "READING_SECONDS", 0.2)
    never = (f"UID:{uid}|{AT_NINE}|RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30" for uid in range(100))
    assert "file cannot be read: it takes over" in cli.refuses("bookings", calendar(*never), *ANYWHERE)
