"""A short answer to the router's question goes on with the request."""

import pytest

from bot.playground.sample import COLLEAGUE, EMPLOYEE


@pytest.fixture
def office(office):
    return office.without_model()


def last_arguments(office):
    return office.runs()[-1].proposal["arguments"]


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        ("book Fuji tomorrow", "3pm"),
        ("could we have Fuji tomorrow", "3"),
        ("book Fuji", "tomorrow at 3 please"),
        ("明天想用Fuji", "下午三點"),
    ],
)
def test_a_time_completes_a_booking(office, asked, answer):
    office.say(EMPLOYEE, asked)
    office.confirm(office.ask(EMPLOYEE, answer))
    assert [(one.resource_id, one.start) for one in office.bookings()] == [("fuji", office.at("15:00"))]


@pytest.mark.parametrize(("answer", "room"), [("the second one", "fuji"), ("第一個", "etna"), ("Etna please", "etna")])
def test_a_room_is_chosen_by_its_place_or_its_name(office, answer, room):
    office.say(EMPLOYEE, "book a room tomorrow 2-3pm")
    office.ask(EMPLOYEE, answer)
    assert last_arguments(office)["resource_id"] == room


def test_a_request_can_take_several_answers(office):
    assert "What should I remind you of?" in office.say(EMPLOYEE, "I want a reminder").words
    assert "When should I remind you?" in office.say(EMPLOYEE, "feed the fish").words
    office.ask(EMPLOYEE, "Wednesday at 4")
    assert last_arguments(office) == {"text": "feed the fish", "at": office.at("16:00", 2).isoformat()}


def test_after_a_clash_a_new_time_keeps_the_day(office):
    office.confirm(office.ask(COLLEAGUE, "book Fuji tomorrow 2-3pm"))
    office.say(EMPLOYEE, "book Fuji tomorrow 2-3pm")
    office.ask(EMPLOYEE, "4pm then")
    assert last_arguments(office)["start"] == office.at("16:00").isoformat()


def test_a_new_request_is_no_answer(office):
    office.say(EMPLOYEE, "book Fuji")
    assert "no bookings" in office.say(EMPLOYEE, "what have I got booked tomorrow").words


def test_a_question_can_be_dropped_and_lapses(office):
    office.say(EMPLOYEE, "I want to add something to my to do list")
    assert office.say(EMPLOYEE, "never mind").words == "That is withdrawn."
    office.say(EMPLOYEE, "book Fuji tomorrow")
    office.advance(hours=1)
    office.say(EMPLOYEE, "3pm")
    assert office.runs() == []


def test_a_list_is_no_question(office):
    office.say(EMPLOYEE, "todo: water the fern")
    office.say(EMPLOYEE, "my to-dos")
    office.say(EMPLOYEE, "the first one")
    assert [run.tool for run in office.runs()] == ["add_todo"]


def test_the_model_is_told_what_the_router_offered(office, sent):
    office.open({"ANTHROPIC_BASE_URL": office.model.url, "ANTHROPIC_API_KEY": office.model.api_key})
    office.say(EMPLOYEE, "book a room tomorrow 2-3pm")
    office.say(EMPLOYEE, "whichever is quieter")
    assert "Which would you like? It asked them to choose from" in sent()
    assert "etna" in sent()


@pytest.mark.parametrize("remark", ["thanks", "ok", "what?", "no thanks", "不用"])
def test_a_mere_remark_is_no_answer(office, remark):
    office.say(EMPLOYEE, "I want to add something to my to do list")
    office.say(EMPLOYEE, remark)
    assert office.runs() == []
