from bot.playground.sample import ADMIN, COLLEAGUE, EMPLOYEE, LEAD
from bot.skills.booking.jobs import departed_owners


def test_managers_are_shown_a_leavers_bookings_once_and_on_request(office, rooms, monkeypatch):
    sites = {"fuji": "Berlin", "etna": "Berlin", "pico": "Lisbon"}
    resources = [{"id": id, "name": id.title(), "site": site} for id, site in sites.items()]
    office.open(sites={"Berlin": {"managers": [LEAD]}, "Lisbon": {}}, resources=resources)
    monkeypatch.setattr(departed_owners, "BATCH", 1)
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
    assert "Fuji" in to_manager.words
    for word in ("Pico", "Etna", "Secret"):
        assert word not in to_manager.words
    assert "Pico" in to_admin.words
    [listed] = office.command(LEAD, "leavers")
    office.press(LEAD, listed, "Cancel booking")
    office.confirm(office.cards(LEAD)[0])
    assert "Nobody who has left" in office.command(LEAD, "leavers").words
