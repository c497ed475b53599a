from bot.playground.sample import EMPLOYEE, GENERAL
from bot.testing.model import together, use


def test_the_model_is_told_to_wrap_up_with_two_turns_left_and_then_stopped(office, book):
    office.open(budget={"turns": 4}).model.otherwise = use("look")
    offer = office.say(EMPLOYEE, "look around", book())[-1]
    warned = ["Wrap up" in str(request["messages"][-1]) for request in office.model.requests]
    assert warned == [False, False, True, False]
    assert "Fuji" in offer.words
    assert offer.buttons == ["Continue"]


def test_continue_goes_on_with_a_fresh_budget_once(office):
    [offer] = office.open(budget={"turns": 1}).say(EMPLOYEE, "look around", use("look"))
    office.model.script("Finished.")
    assert "Finished." in office.press(EMPLOYEE, offer, "Continue").words
    office.advance(minutes=5)
    assert "moved on" in office.press(EMPLOYEE, offer, "Continue").words
    assert len(office.model.requests) == 2


def test_calls_past_the_limit_are_not_run(office, board):
    [offer] = office.open(budget={"tool_calls": 3}).say(EMPLOYEE, "look around", together(*[use("look")] * 5))
    assert board.looks == 3
    assert offer.buttons == ["Continue"]


def test_the_model_may_answer_after_its_last_allowed_call(office):
    assert "Seen." in office.open(budget={"tool_calls": 1}).say(EMPLOYEE, "look around", use("look"), "Seen.").words


def test_a_request_stops_at_its_cost(office):
    [offer] = office.say(EMPLOYEE, "look around", use("look").costing(output_tokens=50_000))
    assert len(office.model.requests) == 1
    assert offer.buttons == ["Continue"]


def test_continue_stays_in_a_private_thread_and_what_was_done_does_not(office, book):
    step = together(use("list_bookings"), book())
    office.open(budget={"turns": 1}).say(EMPLOYEE, "@Steward sort out my day", step, channel=GENERAL)
    [offer] = office.posts(GENERAL)
    assert "Fuji" not in offer.words
    office.model.script("Finished.")
    office.press(EMPLOYEE, offer, "Continue")
    assert "Finished." in office.posts(EMPLOYEE).words
