from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from threading import Barrier

import pytest

from bot.playground.sample import APPROVER, EMPLOYEE
from bot.skills.briefing import schedule
from bot.workflow.sweep import run_scheduled


def briefings(office, user=EMPLOYEE):
    return [post for post in office.posts(user) if "Your briefing" in post.words and "Briefing settings" in post.words]


def count_at(office, moment):
    office.clock.now = datetime.fromisoformat(moment).replace(tzinfo=UTC)
    office.sweep()
    return len(briefings(office))


def test_it_holds_bookings_todos_weather_and_decisions_and_asks_no_model(office):
    office.open(weather=office.weather.settings)
    office.confirm(office.ask(APPROVER, "book Fuji today 2-3pm"))
    office.confirm(office.ask(APPROVER, "book Etna tomorrow 2-3pm"))
    office.confirm(office.ask(EMPLOYEE, "book the Boardroom tomorrow 2-3pm"))
    office.say(APPROVER, "todo: Order chairs")
    office.command(APPROVER, "briefing 9:30")
    office.advance(minutes=30)
    [briefing] = briefings(office, APPROVER)
    for words in ("Fuji", "Order chairs", "partly cloudy", "1 decision is waiting"):
        assert words in briefing.words
    assert "Etna" not in briefing.words
    assert office.model.requests == []


def test_it_comes_once_a_day_until_it_is_turned_off(office):
    assert "Tue, Jan 8 08:30" in office.command(EMPLOYEE, "briefing 8:30").words
    office.advance(days=2, every=timedelta(minutes=40))
    assert len(briefings(office)) == 2
    office.command(EMPLOYEE, "briefing 10am")  # later on a day that has had its own
    office.advance(hours=1)
    office.command(EMPLOYEE, "briefing off")
    office.advance(days=1)
    assert len(briefings(office)) == 2
    assert "at 10:00" in office.command(EMPLOYEE, "briefing on").words


@pytest.mark.parametrize(
    ("hour", "first", "second"),
    [
        ("8:00", "2030-03-09T13:00", "2030-03-10T12:00"),
        ("2:30", "2030-03-09T07:30", "2030-03-10T07:30"),  # the clocks skip it
        ("1:30", "2030-11-03T05:30", "2030-11-04T06:30"),  # it comes twice
    ],
)
def test_it_keeps_the_persons_own_hour_across_a_clock_change(office, hour, first, second):
    office.workspace.people[EMPLOYEE].tz = "America/New_York"
    office.command(EMPLOYEE, f"briefing {hour}")
    for sent, moment in enumerate((first, second)):
        assert count_at(office, (datetime.fromisoformat(moment) - timedelta(minutes=1)).isoformat()) == sent
        assert count_at(office, moment) == sent + 1
        office.advance(hours=1)


def test_it_follows_a_person_to_another_zone(office):
    office.command(EMPLOYEE, "briefing 8")
    office.workspace.people[EMPLOYEE].tz = "Asia/Tokyo"
    office.advance(hours=1)
    office.say(EMPLOYEE, "hello")
    assert [count_at(office, moment) for moment in ("2030-01-07T22:59", "2030-01-07T23:00")] == [0, 1]


def test_it_is_not_sent_hours_late(office):
    office.command(EMPLOYEE, "briefing 8:00")
    assert [count_at(office, moment) for moment in ("2030-01-08T11:00", "2030-01-09T07:20")] == [0, 1]


def test_two_sweeps_at_once_and_a_crash_send_one(office, monkeypatch):
    office.command(EMPLOYEE, "briefing 9:30")
    office.clock.now += timedelta(minutes=30)
    both, build = Barrier(2), schedule.build_briefing
    monkeypatch.setattr(schedule, "build_briefing", lambda *whose: (both.wait(10), build(*whose))[1])
    with ThreadPoolExecutor() as pool:
        list(pool.map(run_scheduled, [office.steward] * 2, ["briefing"] * 2))
    office.restart()
    assert len(briefings(office)) == 1


def test_a_failing_section_is_named_and_the_rest_is_sent(office):
    office.weather.down = True
    office.open(weather=office.weather.settings).say(EMPLOYEE, "todo: Order chairs")
    office.command(EMPLOYEE, "briefing 9:30")
    office.advance(minutes=30)
    [briefing] = briefings(office)
    assert "Order chairs" in briefing.words
    assert "missing today: weather" in briefing.words


def test_someone_who_has_left_gets_none(office):
    office.command(EMPLOYEE, "briefing 9:30")
    office.workspace.people[EMPLOYEE].deleted = True
    office.advance(minutes=30)
    assert briefings(office) == []


def test_what_is_no_hour_is_refused(office):
    for text in ("25:00", "8:60", "13pm", "soon"):
        assert "no time of day" in office.command(EMPLOYEE, f"briefing {text}").words


@pytest.mark.parametrize("text", ["send me a briefing every morning at 7:30", "每天早上7點半給我簡報"])
def test_a_phrase_offers_the_change_as_a_button(office, text):
    [offer] = office.say(EMPLOYEE, text)
    office.press(EMPLOYEE, offer, "Send it at 07:30")
    assert "each day at 07:30" in office.command(EMPLOYEE, "briefing").words
