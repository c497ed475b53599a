from dataclasses import replace
from unicodedata import east_asian_width

from bot.playground.sample import COLLEAGUE, EMPLOYEE


def timeline(office, user=EMPLOYEE):
    return office.home(user).words.split("```")[1].strip("\n").splitlines()


def test_the_timeline_tells_mine_from_taken_from_free_and_shows_no_title(office, rooms):
    rooms.book(EMPLOYEE, "fuji", "10:00", days=0)
    rooms.book(COLLEAGUE, "etna", "14:15", days=0, title="Interview")
    assert timeline(office) == [
        "8   10  12  14  16  18",
        "  ▼",
        "························ Boardroom",
        "············▒▒▒········· Etna",
        "····██·················· Fuji",
    ]
    assert "Interview" not in office.home(EMPLOYEE).words


def test_a_room_that_is_not_open_does_not_look_free(office):
    office.open(booking={"hours": "mon-fri 9:00-17:00"})
    assert timeline(office)[-1] == "××················×××××× Fuji"


def test_a_booking_over_midnight_shows_on_both_days(office, rooms):
    rooms.book(EMPLOYEE, "fuji", "22:00", hours=4, days=0)
    assert timeline(office)[0].startswith("12")
    assert timeline(office)[-1] == "····················████ Fuji"
    office.advance(days=1)
    assert timeline(office)[0].startswith("0 ")
    assert timeline(office)[-1] == "████···················· Fuji"


def test_today_is_the_readers_own(office, rooms):
    office.workspace.add(replace(office.workspace.people[COLLEAGUE], tz="Asia/Tokyo"))
    rooms.book(EMPLOYEE, "fuji", "01:00")
    office.advance(hours=8)
    assert timeline(office)[-1] == "························ Fuji"
    assert timeline(office, COLLEAGUE)[-1] == "··▒▒···················· Fuji"


def test_five_hundred_rooms_with_long_names_fit_a_phone_and_keep_to_my_site(office, rooms):
    many = [
        {"id": f"r{n}", "name": f"第十二層大會議室 {n:03}", "site": "Taipei" if n % 2 else "Berlin"} for n in range(500)
    ]
    office.open(resources=many).command(EMPLOYEE, "site Taipei")
    rooms.book(EMPLOYEE, "r499", days=0)
    rows = timeline(office)[2:]
    assert [row[-3:] for row in rows] == [*(f"{n:03}" for n in range(1, 39, 2)), "499"]
    assert max(sum(1 + (east_asian_width(letter) == "W") for letter in row) for row in rows) <= 36
    assert "230 more rooms" in office.home(EMPLOYEE).words


def test_home_keeps_up_with_what_a_worker_does_after_a_click(office, rooms):
    rooms.book()
    office.press(EMPLOYEE, office.home(EMPLOYEE), "Cancel booking")
    office.approve(EMPLOYEE, office.workspace.homes[EMPLOYEE])
    assert "You have no bookings ahead." in office.workspace.homes[EMPLOYEE].words

    office.press(EMPLOYEE, office.workspace.homes[EMPLOYEE], "Book")
    office.submit(
        office.form(EMPLOYEE), resource_id="etna", start=office.at("10:00"), end=office.at("11:00"), title="Sync"
    )
    assert "Sync" in office.workspace.homes[EMPLOYEE].words
