import pytest

from bot.agent.confirmations import yes_or_no
from bot.playground.sample import APPROVER, EMPLOYEE, GENERAL
from bot.testing.model import together


@pytest.mark.parametrize(
    ("meaning", "texts"),
    [
        (True, ["Yes", "yes, please!", "OK go ahead", "好的。", "確認", "确认"]),
        (False, ["no", "No thanks.", "don’t", "不要", "不用，謝謝", "拒绝"]),
        (None, ["yes but at 3", "yes?", "no problem", "yes no", "好像不行", "nobody", "thanks", ""]),
    ],
)
def test_only_a_bare_yes_or_no_is_one(meaning, texts):
    assert {text: yes_or_no(text) for text in texts} == dict.fromkeys(texts, meaning)


@pytest.mark.parametrize(("word", "state"), [("yes", "SUCCEEDED"), ("不要", "REJECTED")])
def test_a_typed_answer_decides_the_only_open_confirmation(office, word, state):
    office.without_model().ask(EMPLOYEE, "book Fuji tomorrow 2-3pm")
    office.say(EMPLOYEE, word)
    assert office.runs()[0].state == state


def test_with_several_open_a_yes_decides_none(office, book):
    office.say(EMPLOYEE, "two rooms", together(book(), book("etna", 16)))
    assert "Several" in office.say(EMPLOYEE, "yes").words
    assert len(office.cards()) == 2


def test_a_yes_typed_before_the_card_arrived_does_not_count(office):
    with office.paused():
        office.say(EMPLOYEE, "book Fuji tomorrow 2-3pm")
        office.say(EMPLOYEE, "yes")
    assert office.runs()[0].state == "AWAIT_CONFIRMATION"


def test_a_yes_in_another_conversation_does_not_count(office):
    office.ask(EMPLOYEE, "book Fuji tomorrow 2-3pm")
    office.say(EMPLOYEE, "@Steward yes", channel=GENERAL)
    assert office.runs()[0].state == "AWAIT_CONFIRMATION"


def test_a_yes_to_a_later_question_goes_to_the_model(office):
    office.ask(EMPLOYEE, "book Fuji tomorrow 2-3pm")
    office.say(EMPLOYEE, "how is the sky", "Do you mean in Berlin?")
    assert "Sunny." in office.say(EMPLOYEE, "yes", "Sunny.").words
    assert office.runs()[0].state == "AWAIT_CONFIRMATION"


def test_a_question_from_before_the_card_does_not_stand_in_the_way(office, book):
    office.say(EMPLOYEE, "somewhere quiet", "When?")
    office.ask(EMPLOYEE, "after lunch", book())
    office.say(EMPLOYEE, "yes")
    assert office.runs()[0].state == "SUCCEEDED"


def test_a_typed_yes_confirms_and_never_approves(office):
    office.ask(EMPLOYEE, "book the Boardroom tomorrow 2-3pm")
    assert "waits for approval" in office.say(EMPLOYEE, "yes").words
    office.say(APPROVER, "yes")
    assert office.runs()[0].state == "AWAIT_APPROVAL"
