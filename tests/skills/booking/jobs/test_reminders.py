from datetime import timedelta

import pytest

from bot.playground.sample import COLLEAGUE, EMPLOYEE
from bot.skills.booking import skill
from bot.testing.model import use
from bot.workflow.sweep import run_scheduled
from models.bookings import Booking
from tests.statements import statements_run

STEPS = timedelta(minutes=5)


def reminders(office):
    return [post for post in office.posts(EMPLOYEE) if "Reminder: you have" in post.words]


def statuses(office):
    return [booking.status for booking in office.bookings(None)]


@pytest.fixture
def at_ten(office, rooms):
    """It is 09:00, and Fuji asks for a check-in."""
    office.open(booking={"check_in": "10m"})
    return rooms.book(EMPLOYEE, "fuji", "10:00", days=0)


def test_a_reminder_comes_once_before_the_start_and_needs_no_check_in(office, rooms):
    rooms.book(EMPLOYEE, "fuji", "10:00", days=0)
    office.advance(minutes=44)
    assert reminders(office) == []
    with office.paused():
        office.advance(minutes=1)
        office.sweep()
    office.restart().advance(minutes=45, every=STEPS)
    [reminder] = reminders(office)
    assert "Cancel booking" in reminder.buttons
    assert "Check in" not in reminder.buttons
    assert statuses(office) == ["confirmed"]


def test_a_booking_that_has_moved_is_reminded_of_again(office, rooms):
    rooms.book(EMPLOYEE, "fuji", "10:00", days=0)
    office.advance(minutes=50)
    with office.steward.write() as tx:
        booking = tx.session.get_one(Booking, office.bookings()[0].id)
        booking.start, booking.end = office.at("12:00", 0), office.at("13:00", 0)
    office.advance(hours=2)
    assert ["12:00" in reminder.words for reminder in reminders(office)] == [False, True]


def test_there_is_none_for_what_was_just_booked_or_is_cancelled_or_passed_during_downtime(office, rooms):
    rooms.book(EMPLOYEE, "fuji", "09:10", days=0)
    office.undo(EMPLOYEE, rooms.book(EMPLOYEE, "etna", "09:20", days=0))
    rooms.book(EMPLOYEE, "fuji", "12:00", days=0)
    office.advance(minutes=20, every=STEPS)
    office.advance(hours=3)
    assert reminders(office) == []


def test_each_resource_has_its_own_time_and_a_long_one_leaves_the_check_in_to_the_start(office, rooms):
    fuji = {"id": "fuji", "reminder": "2h", "check_in": "10m"}
    office.open(resources=[fuji, {"id": "etna"}])
    rooms.book(EMPLOYEE, "fuji", "12:00", days=0)
    rooms.book(EMPLOYEE, "etna", "11:00", days=0)
    seen = []
    for minutes in (60, 45, 75):
        office.advance(minutes=minutes)
        seen.append(["Check in" in reminder.buttons for reminder in reminders(office)])
    assert seen == [[False], [False, False], [False, False, True]]


def test_a_no_show_is_released_and_its_owner_told(office, at_ten):
    office.advance(minutes=69, every=STEPS)
    assert statuses(office) == ["confirmed"]
    office.advance(minutes=1)
    assert statuses(office) == ["released"]
    told = office.posts(EMPLOYEE)[-1]
    assert "is released: nobody checked in" in told.words
    assert "was released" in office.press(EMPLOYEE, reminders(office)[0], "Check in").words
    office.press(EMPLOYEE, told, "Book it again")
    assert office.submit(office.form(EMPLOYEE)) == {}
    assert statuses(office) == ["released", "confirmed"]


@pytest.mark.parametrize("how", ["button", "home", "Check in, please", "签到", "簽到"])
def test_a_check_in_keeps_the_booking(office, at_ten, how):
    office.advance(minutes=50)
    if how in ("button", "home"):
        answer = office.press(EMPLOYEE, reminders(office)[0] if how == "button" else office.home(EMPLOYEE), "Check in")
    else:
        answer = office.say(EMPLOYEE, how)
    assert "You are checked in to Fuji" in answer.words
    office.advance(minutes=30, every=STEPS)
    assert statuses(office) == ["confirmed"]


def test_nobody_checks_in_early_or_for_someone_else(office, at_ten):
    assert "no booking that needs a check-in" in office.say(EMPLOYEE, "check in").words
    step = use("check_in", booking_id=office.bookings()[0].id)
    office.say(EMPLOYEE, "we'll be there", step)
    office.advance(minutes=50)
    office.say(COLLEAGUE, "they are there", use("check_in", booking_id=office.bookings()[0].id))
    assert office.bookings()[0].checked_in_at is None


def test_nobody_is_released_who_was_not_asked_during_downtime(office, at_ten):
    office.advance(minutes=80)
    office.advance(minutes=30, every=STEPS)
    assert statuses(office) == ["confirmed"]


def test_after_downtime_over_the_deadline_the_owner_is_asked_again(office, at_ten):
    office.advance(minutes=50)
    office.advance(minutes=30)
    assert statuses(office) == ["confirmed"]
    assert len(reminders(office)) == 2
    office.advance(minutes=10)
    assert statuses(office) == ["released"]


def test_nobody_is_released_whose_reminder_was_not_delivered(office, at_ten):
    with office.paused():
        for _ in range(8):
            office.clock.now += timedelta(minutes=10)
            run_scheduled(office.steward, skill.name)
    assert statuses(office) == ["confirmed"]


def test_an_idle_pass_writes_nothing_and_scans_no_table(office, rooms):
    rooms.book(EMPLOYEE, "fuji", "10:00", days=0)
    office.press(COLLEAGUE, office.say(COLLEAGUE, "book Fuji today 10-11am")[0], "Join the waitlist")
    office.advance(minutes=50)
    with statements_run() as statements:
        run_scheduled(office.steward, skill.name)
    assert not [sql for sql, _ in statements if sql.startswith(("INSERT", "UPDATE", "DELETE", "BEGIN IMMEDIATE"))]
    with office.steward.read() as tx:
        connection = tx.session.connection()
        if connection.dialect.name == "sqlite":
            selects = [(f"EXPLAIN QUERY PLAN {sql}", values) for sql, values in statements if sql.startswith("SELECT")]
            steps = [row[-1] for select in selects for row in connection.exec_driver_sql(*select)]
            assert any("ix_bookings_active" in step for step in steps)
            assert [step for step in steps if step.startswith("SCAN")] == []


def test_whoever_checked_in_and_changed_rooms_is_asked_again_before_any_release(office, rooms):
    office.open(booking={"check_in": "10m"})
    rooms.book(start="10:00", days=0)
    office.advance(minutes=46)
    office.say(EMPLOYEE, "check in")
    office.confirm(
        office.ask(EMPLOYEE, "see to it", use("move_booking", booking_id=office.bookings()[0].id, resource_id="etna"))
    )
    office.advance(minutes=1)
    office.advance(minutes=13)
    assert "Etna" in office.posts(EMPLOYEE)[-1].words
    assert "Check in by" in office.posts(EMPLOYEE)[-1].words
