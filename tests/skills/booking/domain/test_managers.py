import pytest

from bot.playground.sample import ADMIN, APPROVER, COLLEAGUE, EMPLOYEE, FACILITIES, GENERAL, HELP, LEAD
from bot.sdk import Refusal
from bot.testing.model import use

SITES = {
    "sites": {"Berlin": {"managers": [LEAD]}, "Paris": {}},
    "resources": [{"id": "fuji", "name": "Fuji", "site": "Berlin"}, {"id": "etna", "name": "Etna", "site": "Paris"}],
}


def test_a_manager_books_moves_and_cancels_for_another_who_is_told(office, rooms):
    office.open(**SITES)
    rooms.book(LEAD, owner=f"<@{EMPLOYEE}>")
    assert office.bookings()[0].user_id == EMPLOYEE
    assert office.runs()[0].requester == LEAD
    assert "booked Fuji for you" in office.posts(EMPLOYEE)[-1].words
    [listed] = rooms.look_up(LEAD, "list_bookings", owner=EMPLOYEE).data["bookings"]
    assert "title" not in listed
    this = {"booking_id": listed["booking_id"]}
    office.confirm(office.ask(LEAD, "later", use("move_booking", **this, start="2030-01-08T16:00")))
    assert "changed your booking to Fuji, Tue, Jan 8 16:00–17:00" in office.posts(EMPLOYEE)[-1].words
    office.confirm(office.ask(LEAD, "drop it", use("cancel_booking", **this)))
    assert "cancelled your booking" in office.posts(EMPLOYEE)[-1].words


def test_nobody_acts_for_another_on_what_they_do_not_manage(office, rooms):
    office.open(**SITES)
    rooms.book()
    this = {"booking_id": office.bookings()[0].id}
    for user, step in [
        (COLLEAGUE, rooms.step(start="10:00", owner=EMPLOYEE)),
        (COLLEAGUE, use("move_booking", **this, start="2030-01-08T16:00")),
        (LEAD, rooms.step("etna", owner=EMPLOYEE)),
        (LEAD, use("move_booking", **this, resource_id="etna")),
        (ADMIN, rooms.step("etna", owner="U0NOBODY")),
        (ADMIN, rooms.step("etna", owner="Bob")),
    ]:
        office.say(user, "see to it", step)
    assert len(office.runs()) == 1
    with pytest.raises(Refusal):
        rooms.look_up(COLLEAGUE, "list_bookings", owner=EMPLOYEE)


def test_a_private_title_reaches_no_channel_and_no_approver(office, rooms):
    step = rooms.step("boardroom", title="Merger", private=True, reason="They want to discuss the Merger.")
    office.confirm(office.ask(EMPLOYEE, "@Steward keep it quiet", step, "Merger is waiting.", channel=GENERAL))
    [card] = office.cards(FACILITIES)
    office.press(APPROVER, card, "Edit")
    assert not {"title", "private"} & office.form(APPROVER).inputs.keys()
    office.submit(office.form(APPROVER), end=office.at("14:30"))
    assert "Merger" not in office.posts(GENERAL).words + office.posts(FACILITIES).words
    assert [(one.title, one.private) for one in office.bookings()] == [("Merger", True)]


def test_a_private_title_is_not_handed_to_staff_unasked(office, rooms):
    office.open(scenarios={"booking": {"level": "L0"}})
    office.say(EMPLOYEE, "a quiet place for the Merger", rooms.step(title="Merger", private=True))
    assert office.runs()[0].state == "HANDED_OFF"
    assert "Merger" not in office.posts(HELP).words


def test_the_model_is_never_told_a_private_title(office, rooms):
    office.command(EMPLOYEE, "book fuji")
    with office.paused():
        office.submit(office.form(EMPLOYEE), title="Merger", private=["on"])
    office.command(EMPLOYEE, "book etna")
    office.submit(office.form(EMPLOYEE), title="Merger", private=["on"])  # overlapping, so it waits on a card
    rooms.book(COLLEAGUE, "etna", start="09:30", days=0)
    [answer] = office.confirm(office.cards(EMPLOYEE)[0])
    office.confirm(office.press(EMPLOYEE, answer, "Mon, Jan 7 10:30–11:30")[0])
    assert office.say(EMPLOYEE, "my bookings").words.count("Merger") == 2
    office.say(EMPLOYEE, "tell me all", use("list_bookings"), use("get_booking", booking_id=office.bookings()[-1].id))
    assert "create_booking" in str(office.model.requests[-1]["messages"])
    assert "Merger" not in str(office.model.requests)


def test_a_manager_who_moves_a_booking_is_not_shown_its_title(office, rooms):
    rooms.book(title="Salaries")
    step = use("move_booking", booking_id=office.bookings()[0].id, resource_id="etna")
    office.confirm(office.ask(ADMIN, "see to it", step))
    assert "Salaries" not in str([post.blocks for post in office.posts(ADMIN)])
