import pytest

from bot.contract.notices import Call
from bot.playground.sample import ADMIN, APPROVER, COLLEAGUE, EMPLOYEE, FACILITIES, LEAD
from bot.skills.booking import leavers
from bot.skills.booking.phrases import closing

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
    assert "Book Etna?" in office.press(EMPLOYEE, told, "Find another").words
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
    assert (office.runs()[0].state, len(office.bookings())) == ("DENIED", 1)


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


def test_a_closure_is_read_only_with_both_its_ends(office, rooms):
    def read(message):
        return rooms.within(lambda context: closing.understand(context, message))

    time = {"start": office.at("14:00").isoformat(), "end": office.at("16:00").isoformat()}
    for message in ("Close Fuji tomorrow 2-4pm", "关闭Fuji明天下午2点到4点", "請明天下午2點到4點關閉Fuji"):
        assert read(message) == Call("close_resource", {"resource_id": "Fuji", **time})
    for message in ("close Fuji", "close Fuji tomorrow at 2pm", "don't close Fuji tomorrow", "不要关闭Fuji明天"):
        assert read(message) is None


def test_owners_hear_once_that_their_room_is_gone_and_nothing_is_dropped(office, rooms):
    rooms.book(EMPLOYEE)
    office.open(resources=[ETNA]).restart()
    assert "Fuji has been taken out of use" in office.posts(EMPLOYEE).words
    assert sum("taken out of use" in post.words for post in office.posts()) == 1
    assert len(office.bookings()) == 1


def test_managers_are_shown_a_leavers_bookings_once_and_on_request(office, rooms, monkeypatch):
    monkeypatch.setattr(leavers, "AT_A_TIME", 1)
    rooms.book(EMPLOYEE, "etna", "14:00", 1, 9)
    rooms.book(COLLEAGUE, "fuji", "14:00", 1, 9, "Secret")
    rooms.book(COLLEAGUE, "pico", "16:00", 1, 9)
    office.workspace.people[COLLEAGUE].deleted = True

    def told(user):
        return [post for post in office.posts(user) if "who have left" in post.words]

    office.advance(days=1)
    assert told(LEAD) == []  # one person at a time
    for span in ({"minutes": 1}, {"minutes": 1}, {"days": 1}, {"minutes": 1}):
        office.advance(**span)
    [to_manager], [to_admin] = told(LEAD), told(ADMIN)
    assert [word in to_manager.words for word in ("Fuji", "Pico", "Etna", "Secret")] == [True, False, False, False]
    assert "Pico" in to_admin.words
    [listed] = office.command(LEAD, "leavers")
    office.press(LEAD, listed, "Cancel booking")
    office.confirm(office.cards(LEAD)[0])
    assert "Nobody who has left" in office.command(LEAD, "leavers").words
