from datetime import timedelta

import pytest

from bot.playground.sample import ADMIN, APPROVER, COLLEAGUE, EMPLOYEE, FACILITIES
from bot.testing.model import use


def move(office, **arguments):
    return use("move_booking", booking_id=office.bookings()[0].id, **arguments)


def boardroom(office, rooms, **more):
    office.confirm(rooms.ask(room="boardroom", **more))
    office.approve(APPROVER, office.cards(FACILITIES)[0])


def test_a_move_may_overlap_its_own_old_time_and_undo_restores_it(office, rooms):
    rooms.book(hours=2)
    card = office.ask(EMPLOYEE, "move my booking to 3pm")
    assert "⚠" not in card.words
    [receipt] = office.confirm(card).having("run.undo")
    assert rooms.active() == [("fuji", "Tue 15:00-17:00", "confirmed")]
    office.undo(EMPLOYEE, receipt)
    assert rooms.active() == [("fuji", "Tue 14:00-16:00", "confirmed")]


def test_a_move_that_fails_keeps_the_booking_and_offers_other_moves(office, rooms):
    rooms.book()
    card = office.ask(EMPLOYEE, "move my booking to 4pm")
    rooms.book(COLLEAGUE, start="16:00")
    [answer] = office.confirm(card)
    assert rooms.active()[0] == ("fuji", "Tue 14:00-15:00", "confirmed")
    office.confirm(office.press(EMPLOYEE, answer, "Etna, same time")[0])
    assert sorted(rooms.active()) == [
        ("etna", "Tue 16:00-17:00", "confirmed"),
        ("fuji", "Tue 16:00-17:00", "confirmed"),
    ]


def test_a_move_is_not_undone_into_a_taken_slot(office, rooms):
    rooms.book()
    [receipt] = office.confirm(office.ask(EMPLOYEE, "move my booking to Etna")).having("run.undo")
    rooms.book(COLLEAGUE)
    assert "has since been taken" in office.undo(EMPLOYEE, receipt).words


def test_a_move_into_a_restricted_room_waits_and_holds_the_new_slot(office, rooms):
    rooms.book()
    office.confirm(office.ask(EMPLOYEE, "move my booking to the Boardroom"))
    assert sorted(rooms.active()) == [
        ("boardroom", "Tue 14:00-15:00", "held"),
        ("fuji", "Tue 14:00-15:00", "confirmed"),
    ]
    office.reject(APPROVER, office.cards(FACILITIES)[0])
    assert rooms.active() == [("fuji", "Tue 14:00-15:00", "confirmed")]


def test_an_extension_holds_only_the_time_that_it_adds(office, rooms):
    boardroom(office, rooms)
    office.confirm(office.ask(EMPLOYEE, "extend my booking by 30 minutes"))
    assert rooms.active()[1] == ("boardroom", "Tue 15:00-15:30", "held")
    office.approve(APPROVER, office.cards(FACILITIES)[0])
    assert rooms.active() == [("boardroom", "Tue 14:00-15:30", "confirmed")]


def test_giving_time_back_needs_no_approver(office, rooms):
    boardroom(office, rooms, start="10:00", days=0, hours=3)
    office.confirm(office.ask(EMPLOYEE, "shorter", move(office, end="2030-01-07T12:00")))
    office.advance(minutes=80, seconds=30)
    [listed] = office.say(EMPLOYEE, "my bookings")
    assert listed.buttons == ["Extend", "End now"]
    [receipt] = office.confirm(office.press(EMPLOYEE, listed, "End now")[0]).having("run.undo")
    assert rooms.active() == [("boardroom", "Mon 10:00-10:20", "confirmed")]
    office.undo(EMPLOYEE, receipt)
    assert rooms.active() == [("boardroom", "Mon 10:00-12:00", "confirmed")]


def test_a_meeting_under_way_can_be_extended_or_change_rooms_from_now(office, rooms):
    rooms.book(start="10:00", days=0)
    office.advance(minutes=100)
    office.confirm(office.ask(EMPLOYEE, "extend my booking"))
    office.confirm(office.ask(EMPLOYEE, "move my booking to Etna"))
    assert rooms.active() == [("etna", "Mon 10:40-11:30", "confirmed")]


def test_the_rules_are_asked_again_at_commit(office, rooms):
    rooms.book()
    card = office.ask(EMPLOYEE, "extend my booking by 2 hours")
    office.open(booking={"longest": {"value": "2h", "approvers": "facilities"}})
    [card] = office.confirm(card)
    assert "longest booking of Fuji is 2 hours" in card.words
    office.confirm(card)
    office.approve(APPROVER, office.cards(FACILITIES)[0])
    assert rooms.active() == [("fuji", "Tue 14:00-17:00", "confirmed")]


def test_a_card_does_not_act_on_a_booking_that_has_moved_since(office, rooms):
    rooms.book()
    card = office.ask(EMPLOYEE, "cancel my booking")
    office.confirm(office.ask(EMPLOYEE, "move my booking to Friday"))
    assert "changed since" in office.confirm(card).words
    assert rooms.active() == [("fuji", "Fri 14:00-15:00", "confirmed")]


def test_the_move_button_opens_a_form_with_the_booking_as_it_stands(office, rooms):
    rooms.book(repeat="FREQ=DAILY;COUNT=2")
    office.press(EMPLOYEE, office.say(EMPLOYEE, "my bookings tomorrow")[0], "Move")
    assert list(office.submit(office.form(EMPLOYEE))) == ["start"]
    assert office.submit(office.form(EMPLOYEE), resource_id="etna", which="all") == {}
    assert rooms.active() == [("etna", "Tue 14:00-15:00", "confirmed"), ("etna", "Wed 14:00-15:00", "confirmed")]


def test_undoing_an_extension_that_is_under_way_ends_the_booking_now(office, rooms):
    rooms.book(start="09:00", days=0)
    [receipt] = office.confirm(office.ask(EMPLOYEE, "extend my booking by 1 hour")).having("run.undo")
    office.advance(minutes=80)
    office.undo(EMPLOYEE, receipt)
    assert rooms.active() == [("fuji", "Mon 09:00-10:20", "confirmed")]


@pytest.mark.parametrize("way", ["cancel", "undo", "closure", "no-show", "end"])
@pytest.mark.parametrize("is_held", [True, False])
def test_a_waiting_move_and_its_hold_end_with_the_booking(office, rooms, way, is_held):
    office.open(booking={"check_in": "15m"})
    receipt = rooms.book(start="10:00", days=0)
    this = {"booking_id": office.bookings()[0].id}
    office.advance(minutes=60, every=timedelta(minutes=15))
    card = office.ask(
        EMPLOYEE,
        "see to it",
        use("move_booking", resource_id="boardroom", start=office.at("14:00").isoformat(), **this),
    )
    if is_held:
        office.confirm(card)
    if way == "undo":
        office.undo(EMPLOYEE, receipt)
    elif way == "no-show":
        office.advance(minutes=15)
    elif way == "closure":
        office.confirm(office.ask(ADMIN, "close Fuji today"))
    else:
        office.confirm(office.ask(ADMIN, "see to that", use(f"{way}_booking", **this)))
    assert office.runs()[1].state == "EXPIRED"
    assert office.bookings("held") == []


def test_the_form_keeps_the_length_where_only_the_start_is_changed(office, rooms):
    rooms.book()
    office.press(EMPLOYEE, office.home(EMPLOYEE), "Move")
    office.submit(office.form(EMPLOYEE), start=office.at("10:00"))
    assert rooms.active() == [("fuji", "Tue 10:00-11:00", "confirmed")]
