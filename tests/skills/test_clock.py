from bot.contract.notices import Call
from bot.playground.sample import EMPLOYEE
from bot.skills.clock.places import find_place
from bot.testing.model import use


def test_the_time_is_the_persons_own_unless_they_name_a_place(office):
    office.workspace.people[EMPLOYEE].tz = "America/Los_Angeles"
    assert "00:00 on Mon, Jan 7 (America/Los_Angeles)" in office.say(EMPLOYEE, "what time is it?").words
    assert "17:00 on Mon, Jan 7 (Asia/Tokyo)" in office.say(EMPLOYEE, "what time is it in Tokyo").words


def test_a_city_from_the_gazetteer_is_named_in_the_answer(office):
    answer = office.say(EMPLOYEE, "what time is it in portland").words
    assert "00:00 on Mon, Jan 7 in Portland, Oregon (America/Los_Angeles)" in answer
    assert "GeoNames" in answer
    office.say(EMPLOYEE, "and further east?", use("get_time", zone="America/New_York", city="Portland"), "Later.")
    assert "2030-01-07 03:00" in office.model.results()[-1]["content"]


def test_a_city_is_found_by_any_of_its_names_and_the_largest_wins():
    wanted = {
        "Mumbai": "Asia/Kolkata",
        "Florida": "America/New_York",
        "California": "America/Los_Angeles",
        "bombay": "Asia/Kolkata",
        "München": "Europe/Berlin",
        "cologne": "Europe/Berlin",
        "St. Petersburg": "Europe/Moscow",
        "St Petersburg, Florida": "America/New_York",
        "Birmingham": "Europe/London",
        "birmingham al": "America/Chicago",
        "Hyderabad, Pakistan": "Asia/Karachi",
        "Washington, D.C.": "America/New_York",
        "NYC": "America/New_York",
        "舊金山": "America/Los_Angeles",
        "西雅图": "America/Los_Angeles",
        "臺中市": "Asia/Taipei",
        "日本": "Asia/Tokyo",
        "Germany": "Europe/Berlin",
        "Australia": None,
        "IST": None,
        "the office": None,
        "": None,
    }
    assert {name: (place := find_place(name)) and place.zone.key for name in wanted} == wanted


def test_an_unknown_zone_is_refused_by_name(office):
    office.say(EMPLOYEE, "and on Mars?", use("get_time", zone="Mars/Olympus"), "I don't know.")
    assert "no time zone “Mars/Olympus”" in office.model.results()[-1]["content"]


def test_a_place_is_read_right_or_left_to_the_model(routed):
    wanted = {
        "what's the date today?": Call("get_time"),
        "現在幾點？": Call("get_time"),
        "今天星期几": Call("get_time"),
        "what's the time in New York right now": Call("get_time", {"zone": "America/New_York"}),
        "东京现在几点": Call("get_time", {"zone": "Asia/Tokyo"}),
        "現在倫敦幾點": Call("get_time", {"zone": "Europe/London"}),
        "大阪現在幾點": Call("get_time", {"zone": "Asia/Tokyo", "city": "大阪"}),
        "what time is it in Paris, Texas": None,
        "what time is it in EST": None,
        "what time is the meeting": None,
        "会议几点": None,
    }
    assert routed(*wanted) == wanted
