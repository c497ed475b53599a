from bot.messaging import inbox
from bot.messaging.outbox import Address
from bot.playground.sample import ADMIN, COLLEAGUE, EMPLOYEE, HELP
from bot.testing.model import text

COSTLY_REPLY = text("A poem.").costing(output_tokens=1_000_000)
PRICED = {"model": "priced", "prices": {"priced": {"input": 0, "output": 1}}}


def test_a_long_message_is_refused_once_for_a_flood_and_never_reaches_the_model(office):
    office.open(limits={"message_characters": 30})
    assert "limits.message_characters" in office.say(EMPLOYEE, "x" * 31).words
    assert not office.say(EMPLOYEE, "y" * 31)
    office.advance(seconds=20)
    assert "31 characters" in office.say(EMPLOYEE, "z" * 31).words
    assert office.model.requests == []
    assert "OK" in office.say(EMPLOYEE, "w" * 30).words


def test_a_flood_is_refused_once_across_a_restart_and_only_for_that_person_and_minute(office):
    office.open(limits={"requests_per_minute": 2})
    answers = [office.restart().say(EMPLOYEE, "my to-dos").words for _ in range(4)]
    assert ["empty" in words for words in answers] == [True, True, False, False]
    assert "limits.requests_per_minute" in answers[2]
    assert answers[3] == ""
    assert "empty" in office.say(COLLEAGUE, "my to-dos").words
    office.advance(seconds=61)
    assert "empty" in office.say(EMPLOYEE, "my to-dos").words


def test_a_redelivery_is_no_new_request_even_of_a_refused_message(office):
    office.open(limits={"requests_per_minute": 2})
    refused = []
    for key in "aaabcc":
        with office.steward.write() as tx:
            if item := inbox.receive(tx, key, EMPLOYEE, Address(EMPLOYEE), text="help"):
                refused.append(item.refused)
    assert refused == [False, False, True]


def test_no_limit_stands_between_a_person_and_a_human(office):
    office.open(limits={"requests_per_minute": 1, "message_characters": 5, "person_usd_per_day": 0})
    office.say(EMPLOYEE, "help")
    office.say(EMPLOYEE, "talk to a human")
    assert "needs a person" in office.posts(HELP).words


def test_one_card_too_many_is_refused_but_work_that_needs_no_card_goes_on(office):
    office.open(limits={"open_cards": 1})
    card = office.ask(EMPLOYEE, "book Fuji tomorrow at 10")
    assert "limits.open_cards" in office.say(EMPLOYEE, "book Etna on Friday at 15:00").words
    assert not office.say(EMPLOYEE, "book Etna on Thursday at 15:00")
    assert len(office.runs()) == 1
    assert "Added" in office.say(EMPLOYEE, "to-do: water the plants").words
    office.confirm(card)
    office.ask(EMPLOYEE, "book Etna on Friday at 15:00")


def test_a_persons_spend_stops_only_their_model_calls_and_only_until_midnight(office):
    office.open(limits={"person_usd_per_day": 1}, **PRICED)
    office.say(EMPLOYEE, "write a poem", COSTLY_REPLY)
    assert "limits.person_usd_per_day" in office.say(EMPLOYEE, "another poem").words
    office.confirm(office.ask(EMPLOYEE, "book Fuji tomorrow at 10"))
    assert len(office.bookings()) == 1
    assert len(office.model.requests) == 1
    assert "OK" in office.say(COLLEAGUE, "write a poem").words
    office.advance(hours=15, minutes=1)
    assert "OK" in office.say(EMPLOYEE, "another poem").words


def test_admins_hear_once_of_the_workspaces_spend_and_a_complaint_still_reaches_people(office):
    office.open(limits={"workspace_usd_per_day": 1}, **PRICED)
    office.say(EMPLOYEE, "write a poem", COSTLY_REPLY)
    assert "limits.workspace_usd_per_day" in office.say(COLLEAGUE, "write a poem").words
    office.advance(hours=1)
    office.say(EMPLOYEE, "I have a complaint about my desk")
    assert office.posts(ADMIN).words.count("limits.workspace_usd_per_day") == 1
    assert "needs a person" in office.posts(HELP).words
