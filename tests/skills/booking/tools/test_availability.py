from bot.playground.sample import ADMIN, COLLEAGUE, EMPLOYEE, GENERAL

TUESDAY = {"start": "2030-01-08T00:00", "end": "2030-01-09T00:00"}


def test_only_the_owner_is_given_a_title(rooms):
    rooms.book(title="Secret merger")
    booking_id = rooms.rows()[0]["id"]
    reads = {
        "get_booking": {"booking_id": booking_id},
        "get_availability": {"resource_id": "fuji", **TUESDAY},
        "search_resources": TUESDAY,
        "list_bookings": {},
    }
    for user in (COLLEAGUE, ADMIN):
        assert "Secret" not in str([rooms.look_up(user, tool, **given) for tool, given in reads.items()])
    assert rooms.look_up(EMPLOYEE, "get_booking", booking_id=booking_id).data["title"] == "Secret merger"


def test_my_bookings_are_not_listed_in_a_channel(office, rooms):
    rooms.book(title="Secret merger")
    office.say(EMPLOYEE, "@Steward my bookings", channel=GENERAL)
    assert "Secret" not in office.posts(GENERAL).words
    assert "Fuji, Tue, Jan 8 14:00–15:00: Secret merger" in office.posts(EMPLOYEE)[-1].words


def test_a_booking_over_midnight_is_seen_on_both_days(office, rooms):
    rooms.book(start="23:00", hours=2)
    assert "Free: 00:00–23:00" in office.say(COLLEAGUE, "is Fuji free tomorrow?").words
    assert "Free: 01:00–24:00" in office.say(COLLEAGUE, "is Fuji free on Wednesday?").words
    assert "Planning" in office.say(EMPLOYEE, "my bookings on Wednesday").words


def test_a_search_gives_what_fits_smallest_first_and_says_what_is_free(rooms):
    rooms.book(start="14:30")

    def found(**given):
        return [
            (one["id"], one.get("free"))
            for one in rooms.look_up(EMPLOYEE, "search_resources", **given).data["resources"]
        ]

    assert found() == [("etna", None), ("fuji", None), ("boardroom", None)]
    assert found(features=["Screen"]) == [("fuji", None)]
    assert found(kind="desk") == []
    assert found(capacity=5, start="2030-01-08T14:00") == [("boardroom", True), ("fuji", False)]
    assert found(capacity=5, start="2030-01-08T13:30") == [("fuji", True), ("boardroom", True)]


def test_what_is_free_can_be_booked_with_a_click(office, rooms):
    rooms.book(COLLEAGUE, room="etna")
    [answer] = office.say(EMPLOYEE, "what is free tomorrow at 2pm")
    assert "Etna" not in answer.words
    office.confirm(office.press(EMPLOYEE, answer, "Book")[0])
    assert ("fuji", "Tue 14:00-15:00", "confirmed") in rooms.active()


def test_a_free_afternoon_leads_to_a_choice_of_free_hours(office, rooms):
    rooms.book(COLLEAGUE, start="12:00", hours=4)
    [answer] = office.say(EMPLOYEE, "is Fuji free tomorrow afternoon")
    [question] = office.press(EMPLOYEE, answer, "Choose a time")
    assert question.buttons == ["Tue, Jan 8 16:00–17:00", "Tue, Jan 8 17:00–18:00"]
