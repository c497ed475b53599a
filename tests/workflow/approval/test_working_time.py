"""The clock starts on Monday 7 January 2030, at 09:00 in Berlin, which is 16:00 in Taipei."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.cli.reloading import STEADY_LOOKS
from bot.config.hours import parse_hours
from bot.config.problems import SetupError
from bot.config.working_time import WorkCalendar
from bot.playground.sample import ADMIN, COLLEAGUE, EMPLOYEE, FACILITIES, LEAD
from tests.runtime.test_holidays import calendar
from tests.skills.requests.steps import REQUESTS, SCENARIOS, submit
from tests.statements import statements_run
from tests.workflow.approval.test_questions import answer, put_question
from tests.workflow.approval.test_stages import ask, open_route
from tests.workflow.steps import ask_for, await_approval

HOURS = {"working_hours": "Mon-Fri 9:00-17:00"}
TAIPEI = {"timezone": "Asia/Taipei"}
TUESDAY = "DTSTART;VALUE=DATE:20300108"


def deadline(office, zone="Asia/Taipei"):
    return f"{office.runs()[-1].deadline.astimezone(ZoneInfo(zone)):%a %H:%M}"


def reminded_at(office, place, zone):
    reminders = [post for post in office.posts(place) if post.words.startswith("Reminder:")]
    return [f"{datetime.fromtimestamp(float(post.ts), ZoneInfo(zone)):%a %H}" for post in reminders]


def save_holidays(office, name, *events):
    (office.folder / name).write_text(calendar(*events), encoding="utf-8")
    return name


def with_site(office, who, **site):
    desk = {"id": "d1", "kind": "desk", "site": "Taipei"}
    office.open(sites={"Taipei": site}, resources=[*office.config["resources"], desk]).command(who, "site Taipei")


@pytest.mark.parametrize(
    ("decisions", "group", "due"),
    [
        (HOURS, {}, "Mon 18:00"),
        (HOURS, TAIPEI, "Tue 10:00"),
        ({}, TAIPEI, "Mon 18:00"),
        ({}, TAIPEI | HOURS, "Tue 10:00"),
        (HOURS | {"holidays": "tuesday.ics"}, TAIPEI, "Wed 10:00"),
        (HOURS | {"holidays": "tuesday.ics"}, TAIPEI | {"holidays": []}, "Tue 10:00"),
        (HOURS | {"holidays": "tuesday.ics"}, TAIPEI | {"holidays": "morning.ics"}, "Tue 13:00"),
        (HOURS, TAIPEI | {"holidays": ["tuesday.ics", "morning.ics"]}, "Wed 10:00"),
        ({"timeout": "9h"}, TAIPEI | {"holidays": "tuesday.ics"}, "Wed 01:00"),
    ],
)
def test_a_deadline_follows_its_group_which_takes_the_rest_from_the_office(office, decisions, group, due):
    save_holidays(office, "tuesday.ics", TUESDAY)
    save_holidays(office, "morning.ics", "DTSTART:20300108T080000|DTEND:20300108T120000")
    await_approval(office.open(decisions=decisions, groups={"facilities": group}), days=5)
    assert deadline(office) == due


def test_nobody_is_reminded_in_their_night(office):
    groups = {"facilities": TAIPEI, "leads": {"timezone": "America/Los_Angeles"}}
    await_approval(office.open(decisions=HOURS, groups=groups), days=5)
    office.advance(hours=24, every=timedelta(hours=1))
    assert reminded_at(office, FACILITIES, "Asia/Taipei") == ["Tue 10", "Tue 12", "Tue 14", "Tue 16"]
    assert reminded_at(office, LEAD, "America/Los_Angeles") == []
    assert office.cards(LEAD)


def test_a_ticket_falls_due_when_its_group_is_at_work_and_reminds_no_backup_at_night(office):
    groups = {
        "facilities": TAIPEI | {"holidays": save_holidays(office, "taiwan.ics", TUESDAY), "claim_within": "1d"},
        "leads": {"timezone": "America/New_York"},
    }
    submit(office.open(decisions=HOURS, groups=groups, requests=REQUESTS, scenarios=SCENARIOS), item="Desk", cost="9")
    office.approve(LEAD, office.cards(LEAD)[0])
    office.advance(hours=66, every=timedelta(hours=1))
    assert reminded_at(office, FACILITIES, "Asia/Taipei") == ["Wed 09", "Thu 09"]
    assert reminded_at(office, LEAD, "America/New_York") == []


def test_each_stage_follows_its_own_and_a_manager_their_site(office):
    with_site(open_route(office).configure(decisions=HOURS), COLLEAGUE, **TAIPEI, working_hours="Mon-Fri 8:00-17:00")
    ask(office)
    assert deadline(office) == "Tue 09:00"
    office.approve(COLLEAGUE, office.cards(COLLEAGUE)[0])
    assert deadline(office, "Europe/Berlin") == "Mon 11:00"


@pytest.mark.parametrize(("site", "due"), [(TAIPEI | HOURS, "Tue 10:00"), (TAIPEI, "Mon 18:00")])
def test_a_confirmation_follows_the_requesters_site_if_that_has_more_than_a_zone(office, site, due):
    with_site(office.configure(decisions=HOURS), EMPLOYEE, **site)
    ask_for(office, days=5)
    assert deadline(office) == due


def test_an_office_with_one_calendar_looks_nobodys_up(office):
    with_site(office.configure(decisions=HOURS), EMPLOYEE, **TAIPEI)
    ask_for(office, days=5)
    with statements_run() as statements:
        office.advance(minutes=90)
    assert office.runs()[0].reminders == 1
    assert not [sql for sql, _ in statements if "home_site" in sql]


def test_a_question_keeps_the_working_time_that_was_left(office):
    question = put_question(office, await_approval(office.open(decisions=HOURS), days=5))
    office.advance(hours=7.5)
    answer(office, question)
    assert deadline(office, "Europe/Berlin") == "Tue 10:30"


def test_a_holiday_that_is_added_to_the_file_holds_a_running_deadline(office):
    name = save_holidays(office, "taiwan.ics", "DTSTART;VALUE=DATE:20301010")
    await_approval(office.open(decisions=HOURS, groups={"facilities": TAIPEI | {"holidays": name}}), days=5)
    for events in ([TUESDAY, "UID:broken"], [TUESDAY]):
        save_holidays(office, name, *events)
        for _ in range(STEADY_LOOKS):
            office.process.reloader.look()
    office.advance(hours=24, every=timedelta(hours=6))
    refusal, news = office.posts(ADMIN)
    assert "groups.facilities.holidays: taiwan.ics: the event" in refusal.words
    assert "taiwan.ics: added 2030-01-08; removed 2030-10-10." in news.words
    assert (deadline(office), office.runs()[0].reminders) == ("Wed 09:00", 0)


@pytest.mark.parametrize(("file", "cause"), [("no.ics", "no such file"), ("webcal://example.com/a.ics", "download")])
def test_holidays_that_cannot_be_found_stop_the_start(office, file, cause):
    with pytest.raises(SetupError, match=rf"line \d+: sites.Taipei.holidays: .*{cause}"):
        office.open(sites={"Taipei": {"holidays": file}})


def test_holidays_that_leave_no_working_time_are_refused(office):
    name = save_holidays(office, "mine.ics", f"{TUESDAY}|RRULE:FREQ=WEEKLY;BYDAY=TU,WE")
    with pytest.raises(SetupError, match=r"groups.facilities.holidays: .*no working time .* from 2030-01-08"):
        office.open(groups={"facilities": {"working_hours": "Tue-Wed 9:00-17:00", "holidays": name}})


@pytest.mark.parametrize(
    ("hours", "start", "wait", "end"),
    [
        ("Mon-Fri 9:00-17:00", "2030-03-29T16:00+01:00", 2, "2030-04-01T10:00+02:00"),
        ("22:00-6:00", "2030-03-30T22:00+01:00", 7.5, "2030-03-31T22:30+02:00"),
        (None, "2030-10-25T23:00+02:00", 2, "2030-10-28T01:00+01:00"),  # over two days off, of which one has 25 hours
    ],
)
def test_working_time_across_a_change_of_the_clocks(hours, start, wait, end):
    days_off = [(datetime.fromisoformat("2030-10-26"), datetime.fromisoformat("2030-10-28"))]
    berlin = WorkCalendar.of(hours and parse_hours(hours), ZoneInfo("Europe/Berlin"), days_off)
    start, end = datetime.fromisoformat(start), datetime.fromisoformat(end)
    assert berlin.after(start, timedelta(hours=wait)) == end
    assert berlin.time_between(start, end) == timedelta(hours=wait)
