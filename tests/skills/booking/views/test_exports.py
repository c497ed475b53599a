from bot.skills.booking.views import exports


def test_an_export_pages_through_every_booking_once(rooms, monkeypatch):
    monkeypatch.setattr(exports, "PAGE", 1)
    rooms.book(start="16:00")
    rooms.book(room="etna")
    rooms.book()
    assert [time for _, time, _ in rooms.active()] == ["Tue 14:00-15:00", "Tue 14:00-15:00", "Tue 16:00-17:00"]
