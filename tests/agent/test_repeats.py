import pytest

from bot.playground.sample import COLLEAGUE, EMPLOYEE, GENERAL


@pytest.fixture(autouse=True)
def rejected(office, book):
    office.reject(EMPLOYEE, office.ask(EMPLOYEE, "somewhere quiet", book()))


@pytest.mark.parametrize("words", ["hmm", "don't try that again", "not Fuji", "why was Fuji turned down", "不要再試"])
def test_what_was_rejected_brings_no_new_card_until_the_person_asks(office, book, words):
    office.say(EMPLOYEE, words, book(room="Fuji", title="Another title"))
    assert office.cards() == []
    assert "rejected" in office.model.results()[-1]["content"]


@pytest.mark.parametrize("words", ["Somewhere quiet", "Fuji is fine by me", "ask anyway", "再試一次"])
def test_the_person_can_ask_for_it_again(office, book, words):
    assert "Fuji" in office.ask(EMPLOYEE, words, book()).words


def test_a_button_asks_again(office, book):
    offer, _ = office.say(EMPLOYEE, "hmm", book(), book())[-2:]
    office.press(EMPLOYEE, offer, "Ask again")
    assert len(office.cards()) == 1


def test_something_else_may_be_proposed(office, book):
    assert "Etna" in office.ask(EMPLOYEE, "hmm", book("etna")).words


def test_a_rejection_is_forgotten_after_a_day(office, book):
    office.advance(hours=25)
    assert "Fuji" in office.ask(EMPLOYEE, "hmm", book()).words


def test_a_long_request_can_be_asked_for_again(office, book):
    step = book("etna", title="Long " * 1000)
    office.reject(EMPLOYEE, office.ask(EMPLOYEE, "somewhere small", step))
    offer, _ = office.say(EMPLOYEE, "hmm", step)
    office.press(EMPLOYEE, offer, "Ask again")
    assert len(office.cards()) == 1


def test_nobody_asks_again_for_someone_else(office, book):
    card = office.ask(EMPLOYEE, "@Steward somewhere small", book("etna"), channel=GENERAL)
    office.reject(EMPLOYEE, card)
    offer, _ = office.say(EMPLOYEE, "@Steward hmm", book("etna"), channel=GENERAL, thread=card.thread_ts)
    office.press(COLLEAGUE, offer, "Ask again")
    assert office.cards() == []
