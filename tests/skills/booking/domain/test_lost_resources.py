import pytest

from bot.playground.sample import ADMIN, COLLEAGUE, EMPLOYEE


def test_owners_hear_once_that_their_room_is_gone_and_nothing_is_dropped(office, rooms):
    rooms.book(EMPLOYEE)
    office.open(resources=[{"id": "etna"}]).restart()
    assert "Fuji has been taken out of use" in office.posts(EMPLOYEE).words
    assert sum("taken out of use" in post.words for post in office.posts()) == 1
    assert len(office.bookings()) == 1


def test_owners_hear_once_of_a_booking_on_a_day_that_config_has_since_closed(office, rooms):
    rooms.book()
    rooms.book(COLLEAGUE, days=2)
    office.open(booking={"closed": [{"from": "2030-01-08", "reason": "Stocktaking"}]})
    office.restart()
    office.sweep()
    assert [office.posts(user).words.count("Stocktaking") for user in (EMPLOYEE, COLLEAGUE)] == [1, 0]
    assert len(office.bookings()) == 2


def close(office, room="Fuji"):
    office.confirm(office.ask(ADMIN, f"close {room} tomorrow"))
    return office.posts(EMPLOYEE)[-1]


def reopen(office):
    office.confirm(office.ask(ADMIN, "reopen Fuji"))
    return office.posts(EMPLOYEE)[-1]


@pytest.mark.parametrize(
    ("lost", "offered"),
    [("Fuji", ["Book Boardroom"]), ("Boardroom", ["Book Fuji", "Book Etna"])],
)
def test_find_another_offers_smaller_rooms_only_where_none_is_as_large(office, rooms, lost, offered):
    office.open(scenarios={"boardroom": {"approvers": None}})
    rooms.book(EMPLOYEE, lost)
    [choice] = office.press(EMPLOYEE, close(office, lost), "Find another")
    assert list(choice.buttons) == offered


def test_find_another_keeps_what_was_asked_for_even_after_a_move(office):
    seats = {"Fuji": 6, "Etna": 7, "Denali": 8}
    office.open(
        resources=[{"id": name, "capacity": seats[name], "features": ["screen"] * (name != "Etna")} for name in seats]
    )
    office.confirm(office.ask(EMPLOYEE, "book a room for 2 people with a screen tomorrow at 2pm"))
    office.confirm(office.ask(EMPLOYEE, "move my booking to 4pm"))
    assert "Book Denali for Tue, Jan 8 16:00" in office.press(EMPLOYEE, close(office), "Find another").words


def test_reopening_lets_those_who_lost_a_booking_have_it_again(office, rooms):
    office.undo(COLLEAGUE, rooms.book(COLLEAGUE, start="10:00"))
    rooms.book(attendees=3)
    close(office)
    office.press(EMPLOYEE, reopen(office), "Book it again")
    office.confirm(office.cards(EMPLOYEE)[0])
    assert [(one.start, one.title, one.attendees) for one in office.bookings()] == [(office.at("14:00"), "Planning", 3)]
    assert "reopened" not in office.posts(COLLEAGUE).words


def test_reopening_offers_no_button_for_what_can_no_longer_be_booked(office, rooms):
    rooms.book()
    close(office)
    office.open(booking={"notice": "3d"})
    told = reopen(office)
    assert "Fuji has been reopened" in told.words
    assert not told.buttons
