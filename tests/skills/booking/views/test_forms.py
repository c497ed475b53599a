from bot.playground.sample import ADMIN, COLLEAGUE, EMPLOYEE


def opened(office, user=EMPLOYEE, words=""):
    office.command(user, f"book {words}")
    return office.form(user)


def test_the_form_needs_only_a_room_and_remembers_it(office, rooms):
    assert office.submit(opened(office), resource_id="etna") == {}
    office.advance(hours=2, minutes=40)
    assert office.submit(opened(office)) == {}
    assert rooms.active() == [("etna", "Mon 09:30-10:30", "confirmed"), ("etna", "Mon 12:00-13:00", "confirmed")]


def test_the_form_books_a_series_up_to_its_last_day(office):
    office.submit(opened(office, words="Fuji"), repeat="Every weekday", until="2030-01-14")
    assert [booking.start.day for booking in office.bookings()] == [7, 8, 9, 10, 11, 14]


def test_an_error_stands_by_its_field(office, rooms):
    rooms.book(COLLEAGUE)
    form = opened(office, words="Fuji")
    assert list(office.submit(form, start=office.at("14:00"))) == ["end"]
    assert list(office.submit(form, start=office.at("14:00"), end=office.at("15:00"))) == ["start"]
    assert list(office.submit(form, until="2030-02-01")) == ["until"]
    assert list(office.submit(form, repeat="Every day", until="2034-02-01")) == ["until"]


def test_any_of_500_resources_can_be_chosen(office):
    office.open(resources=[{"id": f"d{number}", "kind": "desk"} for number in range(500)])
    office.submit(opened(office), resource_id="d99")  # the last by name
    assert office.bookings()[0].resource_id == "d99"


def test_only_those_who_may_are_asked_whom_it_is_for(office):
    assert "owner" not in opened(office).inputs
    office.submit(opened(office, ADMIN, "Fuji"), owner=EMPLOYEE)
    assert office.bookings()[0].user_id == EMPLOYEE
