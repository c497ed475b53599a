from datetime import timedelta

import pytest

from bot.messaging import outbox
from bot.messaging.reminders import remind
from bot.playground.sample import ADMIN, APPROVER, EMPLOYEE, FACILITIES, LEAD
from bot.testing.model import together
from tests.workflow.steps import ask_for, await_approval, book, bookings, states


def reminders(office, place):
    return [post for post in office.posts(place) if "Reminder:" in post.words]


def test_a_timeout_carries_out_what_can_be_undone_after_one_reminder(office):
    card = ask_for(office)
    assert "by Mon, Jan 7 11:00, this goes ahead" in card.words
    office.advance(minutes=119, every=timedelta(minutes=10))
    assert len(reminders(office, EMPLOYEE)) == 1
    assert bookings(office) == []
    office.advance(minutes=1)
    [run] = office.runs()
    assert run.state == "SUCCEEDED"
    assert run.decided_how == "timeout"
    assert office.cards() == []
    [receipt] = office.posts(EMPLOYEE).having("run.undo")
    assert "Decided by timeout, Mon, Jan 7 11:00" in receipt.words
    office.undo(EMPLOYEE, receipt)
    assert states(office) == ["UNDONE"]
    assert bookings(office) == []
    assert receipt.buttons == []


def test_a_confirmation_that_a_timeout_may_not_give_expires(office):
    ask_for(office, "boardroom")
    office.advance(hours=2)
    assert states(office) == ["EXPIRED"]
    assert "Nobody answered in time" in office.posts(EMPLOYEE)[-1].words


def test_an_approval_is_escalated_to_the_backup_group_and_then_the_admins(office):
    await_approval(office)
    office.advance(hours=2)
    assert len(reminders(office, FACILITIES)) == 1
    assert len(office.cards(LEAD)) == 1
    assert office.cards(ADMIN) == []
    office.advance(hours=4, every=timedelta(minutes=30))
    assert len(reminders(office, FACILITIES)) == 3
    assert len(office.cards(LEAD)) == 1
    assert states(office) == ["AWAIT_APPROVAL"]
    office.approve(ADMIN, office.cards(ADMIN)[0])
    assert states(office) == ["SUCCEEDED"]
    assert office.cards() == []


def test_after_downtime_one_reminder_goes_out(office):
    await_approval(office, days=5)
    office.clock.advance(days=2)
    office.restart().sweep()
    assert len(reminders(office, FACILITIES)) == 1


def test_reminders_are_grouped_for_each_reader(office):
    for hour in ("10:00", "12:00", "14:00"):
        await_approval(office, at=hour)
    office.advance(hours=2)
    [reminder] = reminders(office, FACILITIES)
    assert "3 decisions" in reminder.words


def test_a_request_expires_when_its_moment_has_passed(office):
    await_approval(office, at="10:00", days=0)
    office.advance(minutes=110)
    assert states(office) == ["EXPIRED"]
    assert bookings(office, "held") == []


def test_the_deadline_starts_when_the_card_is_delivered(office):
    office.slack.break_down("chat.postMessage", times=1000)
    office.say(EMPLOYEE, "book Fuji tomorrow 2-3pm")
    office.advance(hours=3, every=timedelta(hours=1))
    assert states(office) == ["AWAIT_CONFIRMATION"]
    office.slack.recover()
    office.advance(minutes=1)
    office.advance(minutes=119)
    assert states(office) == ["AWAIT_CONFIRMATION"]
    office.advance(minutes=1)
    assert states(office) == ["SUCCEEDED"]


def test_config_can_let_a_timeout_approve_a_reversible_run(office):
    office.open(scenarios={"boardroom": {"on_timeout": "proceed"}})
    card = await_approval(office)
    office.advance(hours=2)
    assert "Decided by timeout" in card.words
    office.undo(APPROVER, card)
    assert states(office) == ["UNDONE"]


def test_many_deadlines_at_once_keep_to_slacks_rate_limits(office):
    office.open(signals={"steps": 20}, budget={"tool_calls": 20})
    office.say(EMPLOYEE, "Fuji for a fortnight", together(*(book(office, days=day) for day in range(1, 15))))
    office.advance(hours=2)
    assert set(states(office)) == {"SUCCEEDED"}
    assert len(office.slack.called("chat.update")) == 10
    assert len(office.posts().having("run.undo")) == 5
    office.advance(minutes=1, every=timedelta(seconds=5))
    assert office.cards() == []
    assert len(office.posts().having("run.undo")) == 14


def test_a_timeout_carries_out_only_what_the_card_said_it_would(office):
    card = await_approval(office)
    office.open(scenarios={"boardroom": {"on_timeout": "proceed"}}).advance(hours=2)
    assert states(office) == ["AWAIT_APPROVAL"]
    assert "by Mon, Jan 7" in card.words
    assert "this goes ahead" in card.words
    office.advance(hours=2)
    assert states(office) == ["SUCCEEDED"]


@pytest.mark.databases("sqlite")
def test_looking_for_a_queued_reminder_takes_no_more_steps_in_a_busy_channel(office):
    def steps_to_remind(channel, queued):
        steps = []
        with office.steward.write() as tx:
            for _ in range(queued):
                outbox.enqueue(tx, outbox.Address(channel), outbox.Kind.CARD)
            remind(tx, channel)
            driver = tx.session.connection().connection.driver_connection
            driver.set_progress_handler(lambda: steps.append(1), 1)
            remind(tx, channel)
            driver.set_progress_handler(None, 1)
        return len(steps)

    assert 0 < steps_to_remind("C0BUSY", 200) < 2 * steps_to_remind("C0QUIET", 1)
