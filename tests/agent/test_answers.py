import json

import pytest

from bot.playground.sample import COLLEAGUE, EMPLOYEE, GENERAL, HELP, LEAD
from bot.testing.model import failure, together, use
from bot.workflow import commit
from tests.workflow.steps import Crash


def tickets(office):
    return [post for post in office.posts(HELP) if not post.thread_ts]


def sent_to_staff(office):
    return json.dumps([post.to_slack(with_metadata=True) for post in office.posts(HELP)], ensure_ascii=False)


@pytest.mark.parametrize(
    ("text", "steps", "reason"),
    [
        ("what is up", [use("look")], "look-up failed"),
        ("what is up", [together(*[use("look")] * 13)], "many steps"),
        ("what is up", [use("look", score=0.67)], "no good match"),
        ("我要投诉", [], "投诉"),
    ],
)
def test_a_signal_marks_an_answer_and_opens_a_ticket(office, board, text, steps, reason):
    board.faults = [TimeoutError()] if "failed" in reason else []
    answer, stub = office.say(EMPLOYEE, text, *steps, "Probably nothing.")
    assert "Probably nothing." in answer.words
    assert "⚠ I'm unsure" in answer.words
    assert reason in answer.words
    assert "ticket.share" in stub.action_ids
    assert len(tickets(office)) == 1


def test_near_misses_and_untrusted_text_leave_an_answer_alone(office):
    steps = together(use("read_flyer"), use("look", score=0.68), use("look", colour="red"), *[use("look")] * 9)
    [answer] = office.say(EMPLOYEE, "is the regulatory news up", steps, "It is.")
    assert answer.words == "It is."
    assert tickets(office) == []


@pytest.mark.parametrize("lookup", [{"level": "L5"}, {"words": ["merger"]}])
def test_the_lookup_scenario_sets_the_level_and_the_words(office, lookup):
    office.open(autonomy={"ceiling": "L5"}, scenarios={"lookup": {"level": "L4", **lookup}})
    [answer] = office.say(EMPLOYEE, "about the lawsuit", "I see.")
    assert answer.words == "I see."
    assert tickets(office) == []


def test_a_card_carries_the_signal_instead(office):
    office.ask(EMPLOYEE, "pin the lawsuit", use("pin", text="Suit", reason="Asked for."), "Please confirm.")
    office.say(EMPLOYEE, "will do", "Good.")
    assert "unsure" not in office.posts().words
    assert tickets(office) == []


def test_a_flagged_request_and_its_follow_ups_share_one_ticket(office):
    office.say(EMPLOYEE, "a journalist rang", "What about?")
    [answer] = office.say(EMPLOYEE, "about our prices", "Which ones?")
    assert "⚠" in answer.words
    assert "asked already" in answer.words
    [ticket] = tickets(office)
    office.say(EMPLOYEE, "the journalist rang again", "I see.")
    office.advance(minutes=1)
    office.press(LEAD, ticket, "Resolve")
    assert office.say(EMPLOYEE, "lunch then", "Enjoy.").words == "Enjoy."
    office.say(EMPLOYEE, "now a regulator rang", "I see.")
    assert len(tickets(office)) == 2


def test_nothing_private_reaches_staff_until_share(office):
    _, stub = office.say(EMPLOYEE, "a complaint about Bob", "Your grievance is noted.", files=["diary.pdf"])
    [ticket] = tickets(office)
    assert "until you press Share" in office.say(EMPLOYEE, "he shouts", thread=stub.ts).words
    office.say(LEAD, "Tell me more", channel=HELP, thread=ticket.ts)
    assert "Tell me more" in office.posts(EMPLOYEE).words
    office.advance(hours=2)
    secrets = (EMPLOYEE, "complaint", "Bob", "grievance", "diary.pdf", "he shouts")
    assert [secret for secret in (*secrets, "Emma") if secret in sent_to_staff(office)] == []
    office.press(EMPLOYEE, stub, "Share")
    assert [secret for secret in secrets if secret not in sent_to_staff(office)] == []
    assert f"shared your name and what is below with <#{HELP}>" in stub.words


def test_closing_an_unshared_ticket_gives_no_name_away(office):
    _, stub = office.say(EMPLOYEE, "a complaint", "Noted.")
    office.press(EMPLOYEE, stub, "No longer needed")
    assert tickets(office)[0].action_ids == []
    assert EMPLOYEE not in sent_to_staff(office)


def test_what_was_said_in_a_channel_is_shared_at_once(office):
    office.say(EMPLOYEE, "@Steward a journalist rang", "I see.", channel=GENERAL)
    assert "a journalist rang" in tickets(office)[0].words
    assert "shared your name" in office.posts(EMPLOYEE).words


def test_the_routers_answer_is_marked_by_its_own_signals(office, board):
    board.faults = [TimeoutError()]
    assert "⚠ I'm unsure" in office.say(EMPLOYEE, "look: around").words
    assert "⚠" not in office.say(EMPLOYEE, "hello").words
    assert len(tickets(office)) == 1


def test_a_sensitive_message_reaches_a_person_with_no_model(office):
    office.without_model().say(EMPLOYEE, "how is the weather")
    assert tickets(office) == []
    office.say(EMPLOYEE, "a regulator is at the door")
    assert len(tickets(office)) == 1


def test_a_sensitive_message_reaches_a_person_while_the_model_is_down(office):
    office.say(EMPLOYEE, "a regulator is at the door", failure(529), "Let them in.")
    assert "Let them in." not in office.posts().words
    assert len(tickets(office)) == 1
    office.advance(minutes=1)
    assert "⚠" in office.posts(EMPLOYEE)[-1].words
    assert len(tickets(office)) == 1


def test_a_request_stopped_at_its_budget_is_marked(office):
    [offer] = office.open(budget={"turns": 1}).say(EMPLOYEE, "look it up", use("look", score=0.1))
    assert "⚠" in offer.words
    office.model.script("Ten days.")
    office.press(EMPLOYEE, offer, "Continue")
    assert len(tickets(office)) == 1


def test_a_private_tools_content_waits_for_share(office, monkeypatch):
    office.open(scenarios={"pin": {"level": "L1"}})
    monkeypatch.setattr(type(office.steward.registry.tool("pin")), "private", True)
    stub = office.say(EMPLOYEE, "pin: see the dentist")[-1]
    assert "dentist" not in sent_to_staff(office)
    office.press(EMPLOYEE, stub, "Share")
    assert "dentist" in tickets(office)[0].words


def test_an_unknown_outcome_is_called_so_and_names_its_reference(office, monkeypatch):
    keys = []

    def no_answer(self, context, proposal):
        keys.append(context.idempotency_key)
        raise TimeoutError

    pin = type(office.steward.registry.tool("pin"))
    monkeypatch.setattr(pin, "commit", no_answer)
    monkeypatch.setattr(office.steward.registry, "outside_tools", ["pin"])
    office.say(EMPLOYEE, "pin: Cake")
    for seconds in commit.RETRY_AFTER_SECONDS:
        office.advance(seconds=seconds)
    [ticket] = tickets(office)
    assert "It is unknown" in ticket.words
    assert keys[0] in ticket.words
    assert "Cake" in ticket.words


def test_a_ticket_collects_no_later_message(office):
    _, stub = office.say(EMPLOYEE, "a journalist rang", "What about?")
    office.say(EMPLOYEE, "about Bob", "I see.")
    office.press(EMPLOYEE, stub, "Share")
    assert len(tickets(office)) == 1
    assert "Bob" not in sent_to_staff(office)


def test_another_matter_gets_another_ticket_that_quotes_nothing_before_it(office):
    office.say(EMPLOYEE, "what is up", use("look", score=0.1), "Little. Which day do you mean?")
    stub = office.say(EMPLOYEE, "I have a complaint", "I see.")[-1]
    assert len(tickets(office)) == 2
    assert "what is up" not in stub.words


@pytest.mark.parametrize(
    "steps",
    [
        [use("look", score=0.1), "I couldn't find anything about that. You could ask HR."],
        ["Sorry, I can't help with that."],
        [""],
    ],
)
def test_with_no_answer_a_person_is_offered_and_one_press_opens_one_ticket(office, steps):
    [offer] = office.say(EMPLOYEE, "what do geese eat", *steps)
    assert "⚠" not in offer.words
    assert tickets(office) == []
    office.press(EMPLOYEE, offer, "Ask a person")
    assert "asked already" in office.press(EMPLOYEE, offer, "Ask a person").words
    assert ["what do geese eat" in ticket.words for ticket in tickets(office)] == [True]


def test_only_the_writer_can_take_up_the_offer(office):
    [offer] = office.without_model().say(EMPLOYEE, "@Steward what do geese eat", channel=GENERAL)
    assert "Only the person who wrote" in office.press(COLLEAGUE, offer, "Ask a person").words
    assert tickets(office) == []


def test_a_question_back_after_a_poor_match_waits_for_the_answer(office):
    office.say(EMPLOYEE, "how much leave", use("look", score=0.1), "Which country are you in?")
    assert tickets(office) == []
    office.say(EMPLOYEE, "Japan", "Plenty.")
    assert len(tickets(office)) == 1


@pytest.mark.parametrize("text", ["cancel my booking", "move my booking", "my bookings"])
def test_a_channel_is_not_shown_a_persons_bookings(office, book, text):
    office.open(scenarios={"booking": {"level": "L4"}}).say(EMPLOYEE, "two rooms", together(book(), book("etna", 16)))
    office.say(EMPLOYEE, f"@Steward {text}", channel=GENERAL)
    assert office.posts(GENERAL).words == "I've answered you in a direct message."
    assert "Etna" in office.posts(EMPLOYEE)[-1].words


def test_the_model_opens_a_ticket_with_the_summary_alone(office):
    told = office.say(
        EMPLOYEE, "file a complaint on my badge; I am ill", use("open_ticket", summary="Badge"), "Sent on."
    )
    [ticket] = tickets(office)
    assert "Badge" in ticket.text
    assert "I am ill" not in ticket.words
    assert "unsure" not in told.words


def test_the_models_ticket_on_a_sensitive_matter_waits_for_share(office):
    office.say(EMPLOYEE, "how would that work?", use("open_ticket", summary="A complaint about Chen"), "Sent on.")
    assert "Chen" not in tickets(office)[0].words


def test_the_models_ticket_is_opened_once_across_a_crash(office, board):
    board.faults = [Crash()]
    with pytest.raises(Crash):
        office.say(EMPLOYEE, "report my badge", together(use("open_ticket", summary="Badge"), use("look")))
    office.model.script(use("look"), use("open_ticket", summary="A broken badge"), "Reported.")
    office.restart().advance(minutes=1)
    assert "Reported." in office.posts(EMPLOYEE).words
    assert len(tickets(office)) == 1


@pytest.mark.parametrize("reply", ["I've submitted a ticket.", "I have created a ticket, as I can't help myself.", ""])
def test_after_its_ticket_the_models_word_is_neither_doubted_nor_given_a_button(office, reply):
    told = office.say(EMPLOYEE, "report my badge", use("open_ticket", summary="Badge"), reply)
    assert "⚠" not in told.words
    assert told.having("ticket.ask") == []
