import re
from datetime import timedelta

import pytest

from bot.playground.sample import ADMIN, APPROVER, EMPLOYEE, FACILITIES, GENERAL, LEAD
from bot.workflow import erasure
from tests.workflow.steps import ask_for, await_approval, states

ASK, ANSWER = "decision.ask", "decision.answer"


def put_question(office, card, text="Who is coming?"):
    """Ask it as an approver, and return the post that the requester gets."""
    office.press(APPROVER, card, ASK)
    assert office.submit(office.form(APPROVER), text=text) == {}
    return office.posts(EMPLOYEE)[-1]


def answer(office, question, text="The whole board."):
    office.press(EMPLOYEE, question, ANSWER)
    return office.submit(office.form(EMPLOYEE), text=text)


def test_a_question_and_its_answer_go_on_the_card_and_reach_the_other_side(office):
    card = await_approval(office, days=5)
    question = put_question(office, card)
    assert "Who is coming?" in question.words
    assert "Who is coming?" in card.words
    assert "waits for the requester's answer" in card.words
    answer(office, question)
    assert "The whole board." in card.words
    assert "waits for" not in card.words
    assert ANSWER not in question.action_ids
    [told] = office.posts(APPROVER)
    assert "has answered your question" in told.words
    assert "The whole board." in told.words
    office.approve(APPROVER, card)
    assert states(office) == ["SUCCEEDED"]


def test_a_request_made_in_a_channel_shows_no_question_or_answer_there(office):
    own = office.ask(EMPLOYEE, "@Steward book the Boardroom tomorrow 2-3pm", channel=GENERAL)
    office.approve(EMPLOYEE, own)
    [card] = office.cards(FACILITIES)
    office.say(EMPLOYEE, "The layoffs.", thread=put_question(office, card, "What for?").ts)
    assert "The layoffs." in card.words
    assert own in office.posts(GENERAL)
    assert not re.search("What for|layoffs", own.words)


def test_replies_in_the_questions_thread_are_the_answer_whatever_they_look_like(office):
    card = await_approval(office, days=5)
    question = put_question(office, card, "Would Fuji do?")
    assert "on the card" in office.say(EMPLOYEE, "no", thread=question.ts).words
    office.say(EMPLOYEE, "book Fuji tomorrow 2-3pm", thread=question.ts)
    assert "no\nbook Fuji tomorrow 2-3pm" in card.words
    assert states(office) == ["AWAIT_APPROVAL"]
    assert len(office.posts(APPROVER)) == 1


def test_the_deadline_goes_on_with_the_time_that_it_had_left(office):
    card = await_approval(office, days=5)
    office.advance(minutes=90)
    question = put_question(office, card)
    office.advance(hours=10, every=timedelta(hours=1))
    answer(office, question)
    office.advance(minutes=29)
    assert office.cards(LEAD) == []
    office.advance(minutes=2)
    assert len(office.cards(LEAD)) == 1


def test_the_pause_is_bounded_however_often_one_asks(office):
    card = await_approval(office.open(decisions={"pause": "6h"}), days=5)
    put_question(office, card)
    office.advance(hours=5)
    put_question(office, card, "And why?")
    office.advance(hours=2, minutes=59)
    assert office.cards(LEAD) == []
    put_question(office, card, "Hello?")
    office.advance(minutes=2)
    assert len(office.cards(LEAD)) == 1


def test_silence_never_carries_out_what_an_approver_has_asked_about(office):
    card = await_approval(office.open(scenarios={"boardroom": {"on_timeout": "proceed"}}), days=5)
    answer(office, put_question(office, card))
    office.advance(hours=30, every=timedelta(hours=3))
    assert states(office) == ["AWAIT_APPROVAL"]


def test_only_approvers_ask_and_only_the_requester_answers(office):
    assert ASK not in ask_for(office).action_ids
    card = await_approval(office, days=5)
    assert "not one of the approvers" in office.press(LEAD, card, ASK).words
    office.press(ADMIN, put_question(office, card), ANSWER)
    assert "Only the person who asked" in office.ephemerals(ADMIN).words


def test_a_decision_closes_an_open_question(office):
    card = await_approval(office, days=5)
    question = put_question(office, card)
    office.reject(APPROVER, card)
    assert ANSWER not in question.action_ids
    assert "already settled" in office.say(EMPLOYEE, "the board", thread=question.ts).words


@pytest.mark.parametrize(("text", "error"), [("  ", "write something"), ("x" * 1001, "room for 1,?000 characters")])
def test_an_answer_that_cannot_go_on_the_card_stays_in_its_form(office, text, error):
    assert re.search(error, answer(office, put_question(office, await_approval(office)), text)["text"])


def test_a_card_takes_five_questions(office):
    card = await_approval(office)
    for number in range(5):
        put_question(office, card, f"Question {number}?")
    assert ASK not in card.action_ids


@pytest.mark.parametrize(("person", "gone", "kept"), [(APPROVER, "coming", "board."), (EMPLOYEE, "board.", "coming")])
def test_erasing_a_person_takes_their_side_alone(office, person, gone, kept):
    answer(office, put_question(office, await_approval(office)))
    with office.steward.write() as tx:
        assert erasure.erase(tx, person, ADMIN)["questions"] == 1
    [stored] = [str(run.questions) for run in office.runs()]
    assert gone not in stored
    assert kept in stored
