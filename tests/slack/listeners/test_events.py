import sys

import pytest
from sqlmodel import select

from bot.messaging import inbox
from bot.playground.events import NotAcknowledged
from bot.playground.sample import COLLEAGUE, EMPLOYEE, GENERAL, HELP
from bot.playground.workspace import Person
from models.inbox import InboxItem


def stored(office):
    with office.steward.read() as tx:
        return tx.session.exec(select(InboxItem).order_by(InboxItem.id)).all()


def test_a_message_is_stored_before_its_ack_with_no_call_to_slack(office):
    assert stored(office) == []
    office.slack.calls.clear()
    message = office.actions.say(EMPLOYEE, "R&D <3 @Chen Sample", files=["plan.pdf"])
    [item] = stored(office)
    assert item.text == f"R&D <3 <@{COLLEAGUE}>"
    assert item.channel == EMPLOYEE
    assert item.thread_ts is None
    assert item.message == {"channel": message.channel, "ts": message.ts}
    assert item.sent_at == office.clock()
    assert [file["label"] for file in item.files] == ["plan.pdf"]
    assert office.slack.calls == []


def test_one_mention_delivered_as_two_events_is_answered_once_in_its_thread(office):
    [answer] = office.say(EMPLOYEE, "@Steward, how was your weekend?", "Quiet.", channel=GENERAL)
    [item] = stored(office)
    assert len(office.actions.events.sent) == 2
    assert item.text == "how was your weekend?"
    assert answer.channel == GENERAL
    assert answer.thread_ts == item.message["ts"]


def test_an_event_that_could_not_be_stored_is_not_acknowledged_and_its_retry_counts(office, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(inbox, "receive", lambda *_, **__: 1 / 0)
        with pytest.raises(NotAcknowledged):
            office.actions.say(EMPLOYEE, "anyone there?")
    office.actions.events.retry()
    office.actions.events.retry()
    assert [item.text for item in stored(office)] == ["anyone there?"]


def test_a_follow_up_needs_no_mention_but_talk_between_people_is_left_alone(office):
    thread = office.actions.say(EMPLOYEE, "@Steward first", GENERAL).ts
    office.actions.say(EMPLOYEE, "and invite @Chen Sample", GENERAL, thread)
    office.actions.say(EMPLOYEE, "@Chen Sample does that suit you?", GENERAL, thread)
    office.actions.say(EMPLOYEE, "thanks, @Chen Sample", GENERAL, thread)
    office.actions.say(COLLEAGUE, "it does", GENERAL, thread)
    office.actions.say(EMPLOYEE, "lunch, anyone?", GENERAL)
    assert [item.text for item in stored(office)] == ["first", f"and invite <@{COLLEAGUE}>", "", ""]


def test_a_reply_in_a_direct_thread_is_answered_there(office):
    [first] = office.say(EMPLOYEE, "How was your weekend?", "Quiet.")
    [second] = office.say(EMPLOYEE, "And your week?", "Busy.", thread=first.ts)
    assert first.thread_ts is None
    assert second.thread_ts == first.ts


def test_a_bare_mention_gets_help(office):
    assert "What Steward can do" in office.say(EMPLOYEE, "@Steward", channel=GENERAL).words


@pytest.mark.parametrize(
    "odd",
    [{"subtype": "bot_message"}, {"subtype": "message_changed"}, {"user": "USLACKBOT"}, {"type": "reaction_added"}],
)
def test_what_no_person_said_is_acknowledged_and_dropped(office, odd):
    office.actions.events.event(
        {"type": "message", "user": EMPLOYEE, "channel": "D0EMP1", "ts": "1.2", "text": "hi"} | odd
    )
    assert stored(office) == []


def through_an_app(office, user, text):
    event = {"type": "message", "user": user, "text": text, "bot_id": "B0LAUNCHER", "ts": office.workspace.new_ts()}
    office.actions.events.event(event | {"channel": office.workspace.channel(user).id})
    office.work()


def test_a_person_who_posts_through_another_app_is_heard(office):
    through_an_app(office, EMPLOYEE, "book Fuji tomorrow 2-3pm")
    assert len(office.cards(EMPLOYEE)) == 1


@pytest.mark.parametrize("text", ["book Fuji tomorrow 2-3pm", "I want a human", "long " * 2000], ids=len)
def test_a_bot_gets_no_answer_of_any_kind(office, monkeypatch, text):
    office.workspace.add(Person("U0ROBOT", "Sample Robot"))
    monkeypatch.setattr(Person, "to_slack", lambda *_: {"is_bot": True})
    through_an_app(office, "U0ROBOT", text)
    assert office.posts() == []
    assert [item.text for item in stored(office)] == [""]


@pytest.mark.parametrize("channel", [None, GENERAL])
def test_no_words_are_read_before_the_ack(office, channel):
    office.ask(EMPLOYEE, "@Steward book Fuji tomorrow 2-3pm", channel=channel)
    files = set()
    sys.setprofile(lambda frame, *_: files.add(frame.f_code.co_filename))
    try:
        office.actions.say(EMPLOYEE, "@Steward cancel that, I want a human", channel)
    finally:
        sys.setprofile(None)
    assert any(file.endswith("listeners/events.py") for file in files)
    assert [file for file in files if "phrases" in file or "bot/locale" in file or "bot/agent" in file] == []


@pytest.mark.parametrize("text", ["谢谢 " * 40 + "大家", "接" * 3_999, "接" * 39_000], ids=len)
def test_a_message_that_once_froze_steward_is_answered(office, text):
    assert len(office.without_model().say(EMPLOYEE, text)) == 1
    assert office.posts(HELP) == []
