from bot.agent.llm.connect import connect_model
from bot.config.schema import Config
from bot.playground.sample import EMPLOYEE, GENERAL


def test_an_ordinary_request_costs_no_model_call_and_the_model_can_follow_up(office, sent):
    office.ask(EMPLOYEE, "book Fuji tomorrow 2-3pm")
    assert office.model.requests == []
    office.say(EMPLOYEE, "a little later would suit me")
    assert office.runs()[0].id in sent()
    assert "book Fuji tomorrow 2-3pm" in sent()


def test_with_the_router_off_all_goes_to_the_model(office, board):
    assert "Noted." in office.open(router=False).say(EMPLOYEE, "pin: Cake", "Noted.").words
    assert board.pins == []


def test_with_no_model_the_examples_are_shown(office):
    words = office.without_model().say(EMPLOYEE, "write me a poem").words
    assert "only simple requests" in words
    assert "What is waiting for me?" in words


def test_a_refusals_buttons_work_with_no_model(office):
    office.without_model().confirm(office.ask(EMPLOYEE, "book Fuji tomorrow 2-3pm"))
    [clash] = office.say(EMPLOYEE, "book Fuji tomorrow 2-3pm")
    office.press(EMPLOYEE, clash, clash.buttons[0])
    assert len(office.cards()) == 1


def test_a_private_look_up_in_a_channel_is_answered_by_direct_message(office):
    office.confirm(office.ask(EMPLOYEE, "book Fuji tomorrow 2-3pm"))
    pointer, answer = sorted(office.say(EMPLOYEE, "@Steward my bookings", channel=GENERAL), key=lambda m: m.channel)
    assert "Fuji" in answer.words
    assert pointer.channel == GENERAL
    assert "Fuji" not in pointer.words


def test_a_tool_that_fails_is_reported_without_its_error(office, board):
    board.faults = [RuntimeError("password=1")]
    words = office.say(EMPLOYEE, "look: all").words
    assert "didn't work" in words
    assert "password" not in words


def test_a_guest_is_turned_away_privately(office):
    office.workspace.person(EMPLOYEE).guest = True
    office.say(EMPLOYEE, "@Steward write me a poem", channel=GENERAL)
    assert "full members" in office.posts(EMPLOYEE).words
    assert office.posts(GENERAL) == []
    assert office.model.requests == []


def test_only_the_given_environment_names_a_model(monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "another-programs")
    assert connect_model({}, Config()) is None
