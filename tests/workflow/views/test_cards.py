from bot.playground.sample import APPROVER, EMPLOYEE
from bot.testing.model import together, use
from bot.testing.office import UNDO
from tests.workflow.steps import ask_for, await_approval, book

FUJI = "book Fuji tomorrow 2-3pm"


def test_a_card_says_its_room_and_its_time_once_and_gives_no_empty_reason(office):
    words = office.ask(EMPLOYEE, FUJI).words
    assert words.count("Fuji") == 1
    assert words.count("14:00") == 1
    assert "Why" not in words


def test_a_request_that_its_requester_decides_is_one_post_from_card_to_undo(office):
    card = office.ask(EMPLOYEE, FUJI)
    assert office.confirm(card) == [card]
    assert "Fuji is booked" in card.words
    office.undo(EMPLOYEE, card)
    assert "Undone" in card.words
    assert office.posts() == [card]


def test_a_decision_by_someone_else_is_a_new_post_with_the_only_undo(office):
    office.approve(APPROVER, await_approval(office, ends_turn=True))
    card, receipt = office.posts(EMPLOYEE)
    assert UNDO in receipt.action_ids
    assert card.buttons == []


def test_a_timeout_is_a_new_post(office):
    card = office.ask(EMPLOYEE, FUJI)
    office.advance(hours=2)
    assert office.posts().having(UNDO) != [card]


def test_a_receipt_is_posted_anew_if_its_card_is_gone(office):
    card = office.ask(EMPLOYEE, FUJI)
    office.workspace.messages.remove(card)
    office.say(EMPLOYEE, "yes")
    assert "Fuji is booked" in office.posts(EMPLOYEE)[-1].words


def test_a_notice_of_an_end_names_the_room_and_the_time(office):
    office.reject(APPROVER, await_approval(office))
    assert "Boardroom for Tue, Jan 8 14:00–15:00" in office.posts(EMPLOYEE)[-1].words


def test_the_model_is_not_called_to_comment_on_a_card(office):
    card = ask_for(office, ends_turn=True)
    assert len(office.model.requests) == 1
    assert office.posts() == [card]
    office.say(EMPLOYEE, "and what is the capital of Peru?", "Lima.")
    assert office.model.refusals == []


def test_the_model_gets_its_turn_if_there_is_anything_to_tell(office):
    office.say(EMPLOYEE, "the attic", book(office, "attic", ends_turn=True), "There is no attic.")
    office.say(EMPLOYEE, "Fuji, and the time", together(use("get_time"), book(office, ends_turn=True)), "It is nine.")
    assert len(office.model.requests) == 4


def test_a_card_that_is_asked_again_leaves_the_details_to_the_new_one(office):
    office.edit(APPROVER, await_approval(office, ends_turn=True), end=office.at("18:00"))
    old, _ = office.posts(EMPLOYEE)
    assert old.words.endswith("14:00–18:00*\nThere is a newer card for this.")
