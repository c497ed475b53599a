import pytest

from bot.contract.arguments import parse
from bot.playground.sample import EMPLOYEE
from bot.testing.model import use


def amended(office, rooms, words):
    """Return the arguments of the newest run, as the words correct them."""
    run = office.runs()[-1]
    tool = office.steward.registry.write_tool(run.tool)

    def amend(context):
        given = tool.amend(context, tool.arguments.model_validate(run.proposal["arguments"]), words)
        return given and tool.propose(context, parse(tool.arguments, given, context.actor.zone)).arguments

    return rooms.with_context(amend)


def place(office, arguments):
    start, end = (moment.astimezone(office.at("12:00").tzinfo) for moment in (arguments.start, arguments.end))
    return f"{arguments.resource_id} {start:%a %H:%M}-{end:%H:%M}"


UNDERSTOOD = {
    "3pm": "fuji Tue 15:00-16:30",
    "3": "fuji Tue 15:00-16:30",
    "9": "fuji Tue 09:00-10:30",
    "3-5pm": "fuji Tue 15:00-17:00",
    "Friday": "fuji Fri 14:00-15:30",
    "Friday for 2 hours": "fuji Fri 14:00-16:00",
    "tomorrow at 10": "fuji Tue 10:00-11:30",
    "today at 4": "fuji Mon 16:00-17:30",
    "Etna": "etna Tue 14:00-15:30",
    "the Etna room": "etna Tue 14:00-15:30",
    "Etna at 4": "etna Tue 16:00-17:30",
    "4pm in Etna": "etna Tue 16:00-17:30",
    "2 hours": "fuji Tue 14:00-16:00",
    "half an hour": "fuji Tue 14:00-14:30",
    "until 5": "fuji Tue 14:00-17:00",
    "until 4:30pm": "fuji Tue 14:00-16:30",
    "三點": "fuji Tue 15:00-16:30",
    "下午四點到五點": "fuji Tue 16:00-17:00",
    "到五点": "fuji Tue 14:00-17:00",
    "兩小時": "fuji Tue 14:00-16:00",
    "週五": "fuji Fri 14:00-15:30",
    "Etna 四點": "etna Tue 16:00-17:30",
}
UNCLEAR = [
    "",
    "later",
    "the afternoon",
    "3pm if Etna is free",
    "not Etna",
    "Etna or Fuji",
    "for 8",
    "until 1",
    "3pm with Bob",
]


@pytest.mark.parametrize("tool", ["create_booking", "move_booking"])
def test_a_correction_changes_what_it_names_and_keeps_the_rest(office, rooms, tool):
    if tool == "create_booking":
        rooms.ask(hours=1.5)
    else:
        rooms.book(EMPLOYEE, "etna", "11:00", 1.5)
        move = use(tool, booking_id=office.bookings()[0].id, resource_id="fuji", start=office.at("14:00").isoformat())
        office.ask(EMPLOYEE, "see to it", move)
    found = {words: amended(office, rooms, words) for words in UNDERSTOOD}
    assert {words: one and place(office, one) for words, one in found.items()} == UNDERSTOOD


def test_words_that_are_not_all_understood_correct_nothing(office, rooms):
    rooms.ask()
    assert [words for words in UNCLEAR if amended(office, rooms, words)] == []


def test_a_headcount_is_corrected_and_the_title_stays(office, rooms):
    rooms.ask()
    found = [amended(office, rooms, words) for words in ("for 8 people", "eight people", "8個人", "八個人")]
    assert {(one.attendees, one.title) for one in found} == {(8, "Planning")}


def test_a_bare_hour_stays_near_an_evening_booking(office, rooms):
    rooms.ask(start="19:00")
    assert {place(office, amended(office, rooms, words)) for words in ("8", "八點")} == {"fuji Tue 20:00-21:00"}


def test_a_series_takes_a_new_hour_but_no_new_day(office, rooms):
    rooms.ask(repeat="FREQ=WEEKLY;BYDAY=TU;COUNT=3")
    assert len(amended(office, rooms, "3pm").slots) == 3
    assert amended(office, rooms, "Friday") is None


def test_a_room_that_steward_picked_is_picked_again(office, rooms):
    office.ask(EMPLOYEE, "book a room for 3 people tomorrow at 2pm")
    assert amended(office, rooms, "for 8 people").resource_id == "boardroom"


@pytest.mark.parametrize("words", ["actually make it Etna at 4", "改成 Etna 下午四點"])
def test_a_corrected_request_is_the_only_one_that_is_booked(office, rooms, words):
    office.ask(EMPLOYEE, "book Fuji tomorrow 2-3pm")
    office.confirm(office.ask(EMPLOYEE, words))
    office.advance(hours=3)
    assert rooms.active() == [("etna", "Tue 16:00-17:00", "confirmed")]
