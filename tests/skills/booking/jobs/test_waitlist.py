from datetime import timedelta

import pytest

from bot.playground.sample import ADMIN, APPROVER, COLLEAGUE, EMPLOYEE, FACILITIES, LEAD
from bot.testing.model import use


def wait_step(office, room="fuji", start="14:00", days=1):
    begins = office.at(start, days)
    ends = begins + timedelta(hours=1)
    return use("join_waitlist", resource_id=room, start=begins.isoformat(), end=ends.isoformat(), title="Review")


def join(office, user, *what):
    return office.say(user, "put us in line", wait_step(office, *what))


def free_up(office, receipt):
    office.undo(EMPLOYEE, receipt)
    office.sweep()


def owners(office):
    return [booking.user_id for booking in office.bookings()]


def test_a_clash_offers_the_waitlist_and_a_cancelled_slot_goes_to_whoever_joined(office, rooms):
    rooms.book()
    [clash] = office.say(COLLEAGUE, "book Fuji tomorrow 2-3pm")
    assert "number 1 in line for Fuji" in office.press(COLLEAGUE, clash, "Join the waitlist").words
    office.sweep()
    assert office.cards() == []

    office.confirm(office.ask(EMPLOYEE, "cancel my booking"))
    office.sweep()
    [offer] = office.cards(COLLEAGUE)
    assert "It has come free" in offer.words
    office.confirm(offer)
    office.sweep()
    assert owners(office) == [COLLEAGUE]
    assert "You are on no waitlist." in office.say(COLLEAGUE, "my waitlist").words


@pytest.mark.parametrize("level", ["L2", "L5"])
@pytest.mark.parametrize("answer", ["silence", "no"])
def test_it_is_offered_to_one_at_a_time_in_order_and_never_booked_without_a_yes(office, rooms, level, answer):
    receipt = rooms.book()
    office.open(scenarios={"booking": {"level": level}})
    office.command(LEAD, "mode auto")
    join(office, LEAD)
    assert "number 2" in join(office, COLLEAGUE).words
    free_up(office, receipt)
    office.advance(minutes=14)
    [offer] = office.cards()
    assert office.cards(LEAD) == [offer]

    office.advance(minutes=1) if answer == "silence" else office.reject(LEAD, offer)
    office.sweep()
    assert office.cards() == office.cards(COLLEAGUE) != []
    office.advance(hours=1, every=timedelta(minutes=15))
    assert office.cards() == []
    assert owners(office) == []


def test_a_move_frees_the_slot_and_a_private_title_stays_off_the_offer(office, rooms):
    rooms.book()
    times = {"start": office.at("14:00").isoformat(), "end": office.at("15:00").isoformat()}
    office.say(COLLEAGUE, "in line", use("join_waitlist", resource_id="fuji", title="Interview", private=True, **times))
    office.confirm(office.ask(EMPLOYEE, "move my booking to 4pm"))
    office.sweep()
    office.confirm(office.cards(COLLEAGUE)[0])
    assert [(one.title, one.private) for one in office.bookings()] == [("Interview", True), ("Planning", False)]
    assert "Interview" not in office.posts().words


def test_two_sweeps_at_once_make_one_offer(office, rooms):
    receipt = rooms.book()
    join(office, COLLEAGUE)
    join(office, LEAD)
    office.undo(EMPLOYEE, receipt)
    with office.paused():
        office.sweep()
        office.sweep()
    assert len(office.cards()) == 1


def test_a_restricted_room_still_goes_to_its_approvers_who_are_not_hurried(office, rooms):
    office.confirm(rooms.ask(EMPLOYEE, "boardroom"))
    join(office, COLLEAGUE, "boardroom")
    office.reject(APPROVER, office.cards(FACILITIES)[0])
    office.sweep()
    office.confirm(office.cards(COLLEAGUE)[0])
    office.advance(minutes=40)
    assert owners(office) == []
    office.approve(APPROVER, office.cards(FACILITIES)[0])
    assert owners(office) == [COLLEAGUE]


def test_someone_who_is_beaten_to_the_slot_keeps_their_place(office, rooms):
    receipt = rooms.book()
    join(office, COLLEAGUE)
    free_up(office, receipt)
    [offer] = office.cards(COLLEAGUE)
    quicker = rooms.book(ADMIN)
    office.confirm(offer)
    office.sweep()
    assert owners(office) == [ADMIN]
    office.undo(ADMIN, quicker)
    office.sweep()
    assert len(office.cards(COLLEAGUE)) == 1


def test_a_slot_that_is_only_partly_free_is_not_offered(office, rooms):
    receipt = rooms.book(EMPLOYEE, "fuji", "14:00", 0.5)
    rooms.book(ADMIN, "fuji", "14:30")
    join(office, COLLEAGUE)
    free_up(office, receipt)
    assert office.cards() == []


def test_what_is_left_of_a_no_shows_booking_is_offered(office, rooms):
    office.open(booking={"check_in": "15m"})
    rooms.book(EMPLOYEE, "fuji", "10:00", days=0)
    join(office, COLLEAGUE, "fuji", "10:00", 0)
    office.advance(minutes=75, every=timedelta(minutes=15))
    office.confirm(office.cards(COLLEAGUE)[0])
    assert [(one.user_id, one.start) for one in office.bookings()] == [(COLLEAGUE, office.at("10:15", 0))]


def test_a_place_can_be_seen_and_left_by_its_owner_alone(office, rooms):
    receipt = rooms.book()
    join(office, COLLEAGUE)
    [listed] = office.say(COLLEAGUE, "我的候補名單")
    office.say(LEAD, "drop it", use("leave_waitlist", place_id=1))
    assert "Leave the waitlist" in office.home(COLLEAGUE).buttons
    assert "no longer waiting for Fuji" in office.press(COLLEAGUE, listed, "Leave the waitlist").words
    free_up(office, receipt)
    assert office.cards() == []


def test_nobody_waits_twice_or_for_what_is_free_or_their_own(office, rooms):
    receipt = rooms.book()
    [own] = office.say(EMPLOYEE, "book Fuji tomorrow 2-3pm")
    assert "Join the waitlist" not in own.buttons
    [first], [second] = (office.say(user, "book Fuji tomorrow 2-3pm") for user in (COLLEAGUE, LEAD))
    office.press(COLLEAGUE, first, "Join the waitlist")
    office.advance(seconds=10)
    assert "already waiting" in office.press(COLLEAGUE, first, "Join the waitlist").words
    office.undo(EMPLOYEE, receipt)
    assert "no need to wait" in office.press(LEAD, second, "Join the waitlist").words


@pytest.mark.parametrize("decisions", [{}, {"working_hours": "Mon-Fri 9:00-17:00"}])
@pytest.mark.parametrize(("freed_on", "opens_on"), [(0, 1), (4, 7)], ids=["night", "weekend"])
def test_an_offer_waits_for_working_hours(office, rooms, decisions, freed_on, opens_on):
    office.open(decisions=decisions)
    receipt = rooms.book(days=8)
    join(office, COLLEAGUE, "fuji", "14:00", 8)
    join(office, LEAD, "fuji", "14:00", 8)
    office.advance(days=freed_on, hours=13)
    free_up(office, receipt)
    office.advance(days=opens_on - freed_on - 1, hours=11, minutes=14, every=timedelta(hours=4))
    assert office.cards() == office.cards(COLLEAGUE) != []
    office.advance(minutes=1)
    office.sweep()
    assert office.cards() == office.cards(LEAD) != []


def test_an_offer_at_night_lapses_with_a_slot_that_comes_before_the_morning(office, rooms):
    receipt = rooms.book(start="07:00")
    join(office, COLLEAGUE, "fuji", "07:00")
    office.advance(hours=13)
    free_up(office, receipt)
    assert office.runs()[-1].stale_at == office.at("07:10")
