import pytest

from bot.playground.sample import ADMIN, APPROVER, COLLEAGUE, EMPLOYEE, FACILITIES, LEAD

FUJI = {"id": "fuji", "name": "Fuji", "capacity": 6, "site": "Berlin"}
ETNA = {"id": "etna", "name": "Etna", "capacity": 4, "site": "Berlin"}
PICO = {"id": "pico", "name": "Pico", "site": "Lisbon"}
CLOSE = "close Fuji tomorrow for repairs"


@pytest.fixture(autouse=True)
def sites(office):
    office.open(sites={"Berlin": {"managers": [LEAD]}, "Lisbon": {}}, resources=[FUJI, ETNA, PICO])


def close(office):
    [receipt] = office.confirm(office.ask(LEAD, CLOSE)).having("run.undo")
    return receipt


def test_closing_lists_what_it_hits_tells_the_owners_and_outlasts_a_restart(office, rooms):
    rooms.book(EMPLOYEE, title="Secret")
    rooms.book(COLLEAGUE, "fuji", "14:00", 1, 2)
    card = office.ask(LEAD, CLOSE)
    assert "1 booking will be cancelled" in card.words
    assert "Emma" in card.words or EMPLOYEE in card.words
    assert "Secret" not in card.words
    office.confirm(card)
    told = office.posts(EMPLOYEE)[-1]
    assert "(repairs)" in told.words
    assert [booking.user_id for booking in office.bookings()] == [COLLEAGUE]
    assert "Book Etna" in office.press(EMPLOYEE, told, "Find another")[0].buttons
    office.restart()
    assert "Fuji is closed" in office.say(COLLEAGUE, "book Fuji tomorrow 9-10am").words


def test_undoing_a_closure_restores_its_bookings(office, rooms):
    rooms.book(EMPLOYEE)
    office.undo(LEAD, close(office))
    assert len(office.bookings()) == 1
    assert "stands again" in office.posts(EMPLOYEE)[-1].words
    rooms.book(COLLEAGUE, "fuji", "09:00")


def test_a_closure_cancels_nothing_that_its_card_did_not_show(office, rooms):
    card = office.ask(LEAD, CLOSE)
    rooms.book(EMPLOYEE)
    office.confirm(card)
    assert office.runs()[0].state == "AWAIT_CONFIRMATION"
    assert len(office.bookings()) == 1


def test_a_request_that_waits_for_an_approver_cannot_outlive_a_closure(office, rooms):
    office.open(resources=[FUJI | {"scenario": "boardroom"}])
    office.confirm(rooms.ask(EMPLOYEE))
    close(office)
    assert "can't go ahead" in office.posts(EMPLOYEE)[-1].words
    office.approve(APPROVER, office.cards(FACILITIES)[0])
    assert office.bookings(None) == []


def test_a_room_is_closed_by_form_and_reopened_from_the_list(office, rooms):
    office.command(LEAD, "close fuji")
    assert office.submit(office.form(LEAD), start=office.at("13:00"), end=office.at("17:00"), reason="Leak") == {}
    [listed] = office.command(LEAD, "reopen")
    assert "(Leak)" in listed.words
    office.press(LEAD, listed, "Reopen")
    [receipt] = office.confirm(office.cards(LEAD)[0]).having("run.undo")
    rooms.book(EMPLOYEE)
    assert "since been taken" in office.undo(LEAD, receipt).words + receipt.words
    assert "no such closure" in office.say(LEAD, "reopen Fuji").words


def test_only_a_sites_managers_and_admins_close_its_rooms(office):
    assert "Only its site's managers" in office.say(EMPLOYEE, CLOSE).words
    assert "Only its site's managers" in office.say(LEAD, "close Pico tomorrow").words
    for command in ("close", "reopen", "leavers"):
        assert "Only a site's managers" in office.command(EMPLOYEE, command).words
    office.ask(ADMIN, "close Pico tomorrow")
    card = office.ask(LEAD, CLOSE)
    office.open(sites={"Berlin": {"managers": [APPROVER]}})
    office.confirm(card)
    assert office.runs()[-1].state == "DENIED"
