from collections import Counter
from zoneinfo import ZoneInfo

from bot.playground.sample import APPROVER, COLLEAGUE, EMPLOYEE, FACILITIES
from bot.testing.model import use

WEEKLY = "FREQ=WEEKLY;COUNT=4"


def days(office, user=EMPLOYEE, status="confirmed"):
    return [booking.start.day for booking in office.bookings(status) if booking.user_id == user]


def change(office, tool, index, **more):
    own = [booking for booking in office.bookings() if booking.user_id == EMPLOYEE]
    return office.ask(EMPLOYEE, "see to it", use(tool, booking_id=own[index].id, **more))


def test_one_card_in_words_books_a_series_and_one_undo_takes_back_what_is_left(office, rooms):
    card = rooms.ask(repeat=WEEKLY)
    assert "Every week, on Tuesday" in card.words
    assert "Book Fuji 4 times, starting Tue, Jan 8 14:00–15:00?" in card.words
    assert "FREQ" not in card.words
    [receipt] = office.confirm(card).having("run.undo")
    assert days(office) == [8, 15, 22, 29]
    office.confirm(change(office, "cancel_booking", 2))
    office.advance(days=2)
    office.undo(EMPLOYEE, receipt)
    assert days(office) == [8]


def test_the_card_names_how_far_an_endless_series_goes(rooms):
    words = rooms.ask(repeat="FREQ=MONTHLY;BYMONTHDAY=31", days=24).words
    for said in ("booked for one year", "7 times", "Tue, Dec 31", "without that day is left out"):
        assert said in words


def test_dates_are_skipped_only_with_the_persons_yes_and_one_that_comes_free_is_asked_about(office, rooms):
    office.open(booking={"ahead": "20d"}, scenarios={"booking": {"level": "L4"}})
    [theirs] = office.say(COLLEAGUE, "sort it out", rooms.step(days=8)).having("run.undo")
    card = rooms.ask(repeat=WEEKLY)
    assert "Skipped: Tue, Jan 15. Fuji is taken then." in card.words
    assert "Skipped: Tue, Jan 29. Fuji can be booked at most 20 days ahead." in card.words
    office.undo(COLLEAGUE, theirs)
    office.confirm(card)
    assert days(office) == []
    office.confirm(office.cards(EMPLOYEE)[0])
    assert days(office) == [8, 15, 22]


def test_a_new_clash_at_commit_books_nothing_and_offers_again(office, rooms):
    card = rooms.ask(repeat=WEEKLY)
    rooms.book(COLLEAGUE, days=15)
    [answer] = office.confirm(card)
    assert "Tue, Jan 22" in answer.words
    assert days(office) == []
    office.confirm(answer)
    assert days(office) == [8, 15, 29]


def test_an_edit_to_a_free_room_skips_nothing(office, rooms):
    rooms.book(COLLEAGUE, days=8)
    assert office.edit(EMPLOYEE, rooms.ask(repeat="FREQ=WEEKLY;UNTIL=20300122"), resource_id="etna") == {}
    assert days(office) == [8, 15, 22]


def test_a_hold_covers_the_whole_series(office, rooms):
    office.confirm(rooms.ask(room="boardroom", repeat=WEEKLY))
    assert days(office, status="held") == [8, 15, 22, 29]
    office.edit(APPROVER, office.cards(FACILITIES)[0])
    assert days(office) == [8, 15, 22, 29]
    assert days(office, status="held") == []


def test_one_the_rest_or_all_can_be_cancelled(office, rooms):
    rooms.book(repeat="FREQ=DAILY;COUNT=6")
    office.confirm(change(office, "cancel_booking", 1))
    [receipt] = office.confirm(change(office, "cancel_booking", 3, which="rest")).having("run.undo")
    assert days(office) == [8, 10, 11]
    office.undo(EMPLOYEE, receipt)
    assert days(office) == [8, 10, 11, 12, 13]
    office.advance(days=2)
    office.confirm(change(office, "cancel_booking", 3, which="all"))
    assert days(office) == [8]


def test_a_series_can_move_into_its_own_places_and_back(office, rooms):
    rooms.book(repeat="FREQ=DAILY;COUNT=3")
    [receipt] = office.confirm(change(office, "move_booking", 0, start="2030-01-09T14:30", which="all")).having(
        "run.undo"
    )
    assert [time for _, time, _ in rooms.active()] == ["Wed 14:30-15:30", "Thu 14:30-15:30", "Fri 14:30-15:30"]
    office.undo(EMPLOYEE, receipt)
    assert [time for _, time, _ in rooms.active()] == ["Tue 14:00-15:00", "Wed 14:00-15:00", "Thu 14:00-15:00"]


def test_moving_the_rest_keeps_the_local_hour_and_names_what_stays(office, rooms):
    rooms.book(repeat="FREQ=MONTHLY;COUNT=4")
    rooms.book(COLLEAGUE, start="10:00", days=60)
    card = change(office, "move_booking", 1, start="2030-02-08T10:00", which="rest")
    assert "Not moved: Fri, Mar 8" in card.words
    office.confirm(card)
    assert [row["start"].hour for row in rooms.rows() if row["user_id"] == EMPLOYEE] == [14, 10, 14, 10]


def test_a_series_that_changes_rooms_during_a_meeting_keeps_its_later_hours(office, rooms):
    rooms.book(start="10:00", days=0, repeat="FREQ=WEEKLY;COUNT=3")
    office.advance(minutes=80)
    office.confirm(change(office, "move_booking", 0, resource_id="etna", which="rest"))
    assert [hours for _, hours, _ in rooms.active()] == ["Mon 10:20-11:00", "Mon 10:00-11:00", "Mon 10:00-11:00"]


def test_a_series_can_be_cancelled_by_a_booking_of_it_that_is_over(office, rooms):
    rooms.book(repeat="FREQ=WEEKLY;COUNT=3")
    first = office.bookings()[0]
    office.advance(days=2)
    office.confirm(office.ask(EMPLOYEE, "see to it", use("cancel_booking", booking_id=first.id, which="all")))
    assert [one.id for one in office.bookings()] == [first.id]


def test_until_friday_is_the_persons_own_friday_at_utc_plus_13(office, rooms):
    office.workspace.person(EMPLOYEE).tz = "Pacific/Auckland"
    times = {"start": "2030-01-08T09:00", "end": "2030-01-08T10:00", "repeat": "FREQ=DAILY;UNTIL=20300111"}
    office.confirm(office.ask(EMPLOYEE, "see to it", use("create_booking", resource_id="fuji", title="Sync", **times)))
    starts = [f"{one.start.astimezone(ZoneInfo('Pacific/Auckland')):%a %H}" for one in office.bookings()]
    assert starts == ["Tue 09", "Wed 09", "Thu 09", "Fri 09"]


def test_a_series_that_moves_into_a_restricted_room_is_held_there_and_then_is_only_there(office, rooms):
    rooms.book(repeat="FREQ=WEEKLY;COUNT=3")
    office.confirm(change(office, "move_booking", 0, resource_id="boardroom", which="all"))
    assert Counter((room, status) for room, _, status in rooms.active()) == {
        ("fuji", "confirmed"): 3,
        ("boardroom", "held"): 3,
    }
    office.approve(APPROVER, office.cards(FACILITIES)[0])
    assert [(row["resource_id"], row["status"]) for row in rooms.rows()] == [("boardroom", "confirmed")] * 3


def test_undoing_a_series_leaves_a_date_that_has_moved_and_says_so(office, rooms):
    receipt = rooms.book(repeat=WEEKLY)
    office.confirm(change(office, "move_booking", 1, resource_id="etna"))
    assert "Etna, Tue, Jan 15" in office.undo(EMPLOYEE, receipt).words
    assert days(office) == [15]


def test_undoing_the_move_of_a_series_leaves_a_date_that_has_moved_again(office, rooms):
    rooms.book(repeat=WEEKLY)
    [receipt] = office.confirm(change(office, "move_booking", 0, resource_id="etna", which="all")).having("run.undo")
    office.confirm(change(office, "move_booking", 1, extend_minutes=30))
    office.undo(EMPLOYEE, receipt)
    assert [booking.resource_id for booking in office.bookings()] == ["fuji", "etna", "fuji", "fuji"]
