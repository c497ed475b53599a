from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.agent import guards
from bot.playground.sample import COLLEAGUE, EMPLOYEE
from bot.testing.model import use

LOOK = use("get_availability", resource_id="fuji", start="2030-01-08T09:00", end="2030-01-08T18:00")


def warns(posts):
    return "⚠" in posts.words or ":warning:" in posts.words


@pytest.fixture(autouse=True)
def only_the_model(office):
    office.open(router=False)


def test_a_number_with_no_source_goes_back_and_is_never_posted(office, sent):
    posts = office.say(EMPLOYEE, "how big is Fuji", "It seats 44.", use("search_resources"), "It seats 6.")
    assert "no source: 44" in sent()
    assert "It seats 6." in posts.words
    assert "44" not in posts.words
    assert not warns(posts)


def test_it_goes_back_once_and_is_then_posted_with_the_number_named(office):
    posts = office.say(EMPLOYEE, "how big is Fuji", "It seats 44.", "It seats 44.")
    assert len(office.model.requests) == 2
    assert warns(posts)
    assert "no source for 44" in posts.words


def test_with_no_turn_left_it_is_posted_with_the_warning_at_once(office):
    office.open(budget={"turns": 1})
    assert "no source for 44" in office.say(EMPLOYEE, "how big is Fuji", "It seats 44.").words


def test_the_persons_earlier_words_are_a_source_and_the_models_are_not(office):
    office.say(EMPLOYEE, "my booking is for 33 people", "I count 44.", "I count 44.")
    assert not warns(office.say(EMPLOYEE, "how many is my booking for", "You are 33."))
    assert warns(office.say(EMPLOYEE, "and my booking by your count", "44.", "44."))


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("how high is Mount Fuji", "It is 3,776 metres high, and last erupted on 16 December 1707."),
        ("someone has fainted", "Call 112 now."),
        ("draft a mail to call off a visit", "Here it is:\n\nDear Ms Weber,\n\nWe have cancelled the visit on 9 May."),
        ("翻译：我已经订好了", "I have already booked it."),
    ],
)
def test_what_is_not_about_the_office_is_left_alone(office, question, answer):
    assert not warns(office.say(EMPLOYEE, question, answer))
    assert len(office.model.requests) == 1


def test_a_wrong_day_goes_back_to_be_put_right(office, book, sent):
    office.open(scenarios={"booking": {"level": "L4"}})
    posts = office.say(EMPLOYEE, "a room", book(), "I've booked it for 18 January.", "I've booked it for 8 January.")
    assert "no source: 18 January" in sent()
    assert "for 8 January" in posts.words
    assert not warns(posts)


def test_what_the_person_asked_for_does_not_bear_out_what_was_booked(office, book):
    office.open(scenarios={"booking": {"level": "L4"}})
    assert warns(office.say(EMPLOYEE, "Etna on Friday", book(), "I've booked Etna for Friday."))


def test_a_room_and_a_time_must_be_found_together(office, book):
    office.open(scenarios={"booking": {"level": "L4"}})
    office.say(EMPLOYEE, "two rooms", book("fuji", 14), book("etna", 16), "OK.")
    right, wrong = "You have Fuji at 2pm and Etna at 4pm.", "You have Etna at 2pm and Fuji at 4pm."
    assert not warns(office.say(EMPLOYEE, "what have I got", use("list_bookings"), right))
    assert "no source for Etna at 2pm" in office.say(EMPLOYEE, "again", use("list_bookings"), wrong, wrong).words


def test_a_room_may_be_called_by_its_alias(office, book):
    office.open(resources=[{"id": "fuji", "name": "Fuji", "aliases": ["富士"]}], scenarios={"booking": {"level": "L4"}})
    assert not warns(office.say(EMPLOYEE, "a room", book(), "已預訂富士，明天下午兩點。"))


def test_only_what_was_last_taken_back_bears_out_a_claim_to_have_cancelled(office, book):
    office.reject(EMPLOYEE, office.ask(EMPLOYEE, "a room", book("etna")))
    assert not warns(office.say(EMPLOYEE, "is it off", "Yes, it has been cancelled."))
    office.confirm(office.ask(EMPLOYEE, "the other one", book()))
    assert warns(office.say(EMPLOYEE, "drop my booking", "I've cancelled it."))


def test_config_turns_the_guards_off(office):
    office.open(guards=False)
    assert not warns(office.say(EMPLOYEE, "a room", "I've booked 44 rooms."))


@pytest.mark.parametrize("steps", [["I've booked Fuji."], ["已預訂 Fuji。"], [LOOK, "Fuji has been booked."]])
def test_a_claim_with_no_run_is_corrected(office, steps):
    assert "Nothing has changed." in office.say(EMPLOYEE, "a room please", *steps).words


@pytest.mark.parametrize("reply", ["I've booked Fuji.", "Fuji is booked at 2pm.", "Done!"])
def test_a_claim_about_a_waiting_run_says_that_it_waits(office, book, reply):
    assert "This is waiting for a decision." in office.say(EMPLOYEE, "a room please", LOOK, book(), reply).words


@pytest.mark.parametrize("reply", ["I've sent you a card to confirm.", "I've created the request."])
def test_saying_that_the_request_was_made_is_true(office, book, reply):
    assert not warns(office.say(EMPLOYEE, "a room please", book(), reply))


def test_work_that_a_run_did_may_be_claimed_and_no_other(office, book):
    office.open(scenarios={"booking": {"level": "L4"}})
    assert not warns(office.say(EMPLOYEE, "a room please", book(), "I've booked Fuji."))
    assert not warns(office.say(EMPLOYEE, "did that work", "Yes, I booked Fuji for 2pm."))
    assert warns(office.say(EMPLOYEE, "Etna too", "I've booked Etna."))
    assert warns(office.say(EMPLOYEE, "and at four", "I've booked Fuji at 4pm."))
    assert warns(office.say(EMPLOYEE, "drop it", "I've cancelled it."))
    posts = office.say(EMPLOYEE, "Etna, and tell Chen", book("etna"), "I've booked Etna. I've emailed Chen.")
    assert "Not all of this was done." in posts.words


@pytest.mark.parametrize("reply", ["Fuji is booked at two.", "Fuji has been booked from 2pm.", "Fuji 两点已被预订。"])
def test_a_fact_read_from_a_tool_is_no_claim(office, book, reply):
    office.confirm(office.ask(COLLEAGUE, "a room please", book(), "Please confirm."))
    assert not warns(office.say(EMPLOYEE, "is Fuji free", LOOK, reply))


def test_the_model_hears_that_it_was_corrected(office, sent):
    office.say(EMPLOYEE, "a room please", "I've booked Fuji.")
    office.say(EMPLOYEE, "is that so")
    assert sent().count("no run did") == 1


def test_others_can_write_while_the_guards_work(office, monkeypatch):
    review, written = guards.review, []

    def write():
        with office.steward.write():
            return True

    def review_beside_a_write(*arguments):
        written.append(other.submit(write).result(timeout=20))
        return review(*arguments)

    monkeypatch.setattr(guards, "review", review_beside_a_write)
    with ThreadPoolExecutor(1) as other:
        assert office.say(EMPLOYEE, "good morning", "Hello.").words == "Hello."
    assert written == [True]


def test_a_search_for_tools_is_no_look_up(office):
    search = use("find_tools", query="mountains")
    assert not warns(office.say(EMPLOYEE, "how high is Mount Everest", search, "It is 8,849 metres high."))
    assert warns(office.say(EMPLOYEE, "a room please", search, "Fuji is booked."))


@pytest.mark.parametrize(
    ("request_", "reply"),
    [
        ("book Fuji for the grammar workshop", "I've booked Fuji."),
        ("please remind me to write the report", "I'll remind you."),
        ("add a to-do: proofread the offer", "I've added it."),
        ("明天提醒我翻譯合約", "已設定提醒。"),
    ],
)
def test_an_errand_that_names_writing_is_still_guarded(office, request_, reply):
    assert "Nothing has changed." in office.say(EMPLOYEE, request_, reply).words
