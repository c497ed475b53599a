from bot.contract.notices import Call
from bot.playground.sample import EMPLOYEE
from bot.testing.model import use


def test_the_time_is_the_persons_own_unless_they_name_a_place(office):
    office.workspace.people[EMPLOYEE].tz = "America/Los_Angeles"
    assert "00:00 on Mon, Jan 7 (America/Los_Angeles)" in office.say(EMPLOYEE, "what time is it?").words
    assert "17:00 on Mon, Jan 7 (Asia/Tokyo)" in office.say(EMPLOYEE, "what time is it in Tokyo").words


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
        "what time is it in Paris, Texas": None,
        "what time is it in EST": None,
        "what time is the meeting": None,
        "会议几点": None,
    }
    assert routed(*wanted) == wanted
