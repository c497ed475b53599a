from bot.playground.sample import COLLEAGUE, EMPLOYEE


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
