import pytest

from bot.playground.sample import COLLEAGUE, EMPLOYEE, GENERAL
from bot.testing.model import use
from tests.workflow.steps import await_approval, book, bookings, states

FUJI = "book Fuji tomorrow 2-3pm"
LAPSES = "won't go ahead by itself"


def ask(office, text=FUJI, channel=None):
    """Return the person's message, and the card that it brings."""
    message = office.actions.say(EMPLOYEE, text, channel)
    office.work()
    return message, office.cards()[-1]


WORDS = {
    "a later message": lambda office, _: office.actions.say(EMPLOYEE, "hmm, we might use the garden"),
    "one in a thread": lambda office, message: office.actions.say(EMPLOYEE, "not sure", thread_ts=message.ts),
    "a wish for a person": lambda office, _: office.actions.say(EMPLOYEE, "talk to a human"),
    "an edit": lambda office, message: office.actions.rewrite(message, "book Fuji tomorrow 4-5pm"),
    "a deletion": lambda office, message: office.actions.delete(message),
}


@pytest.mark.parametrize("word", WORDS)
def test_after_any_later_word_the_card_says_that_it_lapses_and_does(office, word):
    message, card = ask(office)
    WORDS[word](office, message)
    office.work()
    assert LAPSES in card.words
    office.advance(hours=2)
    assert states(office) == ["EXPIRED"]


@pytest.mark.parametrize("channel", [None, GENERAL])
def test_a_deletion_counts_that_gives_only_its_timestamp(office, channel):
    message, card = ask(office, f"@Steward {FUJI}", channel)
    deletion = {"type": "message", "subtype": "message_deleted", "channel": message.channel, "deleted_ts": message.ts}
    office.actions.events.event(deletion | {"ts": office.workspace.new_ts()})
    office.work()
    assert LAPSES in card.words


def test_the_card_can_still_be_confirmed(office):
    message, card = ask(office)
    office.actions.delete(message)
    office.confirm(card)
    assert states(office) == ["SUCCEEDED"]


def test_a_preview_other_people_and_other_conversations_leave_the_silence_whole(office):
    message, _ = ask(office)
    office.actions.rewrite(message, FUJI)
    office.say(COLLEAGUE, "cancel that")
    office.say(EMPLOYEE, "@Steward hello", channel=GENERAL)
    office.command(EMPLOYEE, "pending")
    office.advance(hours=2)
    assert states(office) == ["SUCCEEDED"]


def test_a_word_to_a_colleague_in_the_thread_counts_and_is_not_answered(office):
    message, card = ask(office, f"@Steward {FUJI}", GENERAL)
    assert office.say(EMPLOYEE, "@Chen Sample let's use yours", channel=GENERAL, thread=message.ts) == []
    assert LAPSES in card.words


def test_a_word_counts_before_any_worker_has_read_it(office):
    ask(office)
    office.actions.say(EMPLOYEE, "cancel that")
    office.process.jobs.clear()
    office.advance(hours=2)  # the sweep wakes deadlines before conversations
    assert bookings(office) == []


def test_a_word_between_the_timeout_and_the_commit_stops_the_commit(office):
    ask(office)
    office.clock.advance(hours=2)
    with office.paused():
        office.sweep()
        office.process.services.perform(*office.process.jobs.popleft())
        assert states(office) == ["APPROVED"]
        office.say(EMPLOYEE, "hold on")
    assert states(office) == ["AWAIT_CONFIRMATION"]


def test_a_word_that_came_before_the_card_counts(office):
    with office.paused():
        office.say(EMPLOYEE, FUJI)
        office.say(EMPLOYEE, "hello")
    assert LAPSES in office.cards()[0].words


@pytest.mark.parametrize("word", ["an edit", "a deletion"])
def test_steward_does_not_act_alone_on_a_message_that_has_already_changed(office, word):
    office.open(scenarios={"booking": {"level": "L4"}})
    WORDS[word](office, office.actions.say(EMPLOYEE, FUJI))
    office.advance(hours=3)
    assert bookings(office) == []


def test_two_requests_in_a_row_are_both_done_where_steward_acts_alone(office):
    office.open(scenarios={"booking": {"level": "L4"}})
    with office.paused():
        office.say(EMPLOYEE, FUJI)
        office.say(EMPLOYEE, "book Etna tomorrow 4-5pm")
    assert states(office) == ["SUCCEEDED", "SUCCEEDED"]


def test_approvers_silence_does_not_answer_once_the_requester_has_spoken_again(office):
    card = await_approval(office.open(scenarios={"boardroom": {"on_timeout": "proceed"}}))
    office.say(EMPLOYEE, "the client may not come after all")
    assert "never goes ahead by itself" in card.words
    office.advance(hours=2)
    assert states(office) == ["AWAIT_APPROVAL"]


def test_words_up_to_a_typed_yes_are_covered_by_it(office):
    office.open(scenarios={"boardroom": {"on_timeout": "proceed"}})
    office.say(EMPLOYEE, "the big room", book(office, "boardroom"))
    office.say(EMPLOYEE, "it is for the client")
    office.say(EMPLOYEE, "yes")
    office.advance(hours=2)
    assert states(office) == ["SUCCEEDED"]


def test_a_private_request_from_a_channel_hears_words_beside_its_card(office):
    office.open(scenarios={"todo": {"level": "L2"}})
    office.say(EMPLOYEE, "@Steward note it", use("add_todo", text="Cake", reason="Asked for."), channel=GENERAL)
    office.say(EMPLOYEE, "hello")
    assert LAPSES in office.cards(EMPLOYEE)[0].words


def test_edits_use_up_none_of_the_requests_a_minute(office):
    office.open(limits={"requests_per_minute": 2})
    message, _ = ask(office)
    for hour in (3, 4, 5):
        office.actions.rewrite(message, f"book Fuji tomorrow at {hour}")
    assert "What can I do for you?" in office.say(EMPLOYEE, "hello").words
