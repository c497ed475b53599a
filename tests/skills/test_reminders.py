from datetime import timedelta

import pytest

from bot.contract.notices import Call
from bot.playground.sample import COLLEAGUE, EMPLOYEE, GENERAL
from bot.skills.reminders import writing
from bot.testing.model import use
from bot.workflow import erasure
from tests.messaging.steps import tables_containing

AT_TEN = "remind me at 10 to water the ficus"


def sent(office):
    return [post for post in office.posts(EMPLOYEE) if post.words.startswith("Reminder:")]


def test_a_reminder_comes_once_at_its_time_and_across_a_restart(office):
    assert "Mon, Jan 7 10:00" in office.say(EMPLOYEE, AT_TEN).words
    office.advance(minutes=59, seconds=59)
    assert not sent(office)
    office.restart().advance(seconds=1)
    office.restart().advance(hours=1)
    [reminder] = sent(office)
    assert "water the ficus" in reminder.words
    assert "late" not in reminder.words
    assert reminder.buttons == ["Done", "Snooze for 10 minutes", "Snooze for 1 hour"]


def test_it_does_not_wait_for_a_sweep(office):
    office.open(decisions={"sweep": "10m"})
    office.say(EMPLOYEE, "remind me in 5 minutes to stir")
    office.say(EMPLOYEE, "remind me at 9:14 to serve")
    for minutes, count in [(4, 0), (1, 1), (9, 2)]:
        office.clock.advance(minutes=minutes)
        office.work()
        assert len(sent(office)) == count


def test_one_that_an_outage_delayed_says_so(office):
    office.say(EMPLOYEE, AT_TEN)
    office.advance(days=1)
    assert "late. It was set for Mon, Jan 7 10:00" in sent(office)[0].words


def test_snooze_brings_it_back_and_done_ends_it(office):
    office.say(EMPLOYEE, AT_TEN)
    office.advance(hours=1)
    assert "10:10" in office.press(EMPLOYEE, sent(office)[0], "Snooze for 10 minutes").words
    office.advance(minutes=10)
    first, second = sent(office)
    assert "Marked as done: water the ficus" in office.press(EMPLOYEE, second, "Done").words
    assert "no such reminder" in office.press(EMPLOYEE, first, "Snooze for 1 hour").words


def test_reminders_are_listed_in_private_and_cancelled_by_their_owner_alone(office):
    office.say(EMPLOYEE, AT_TEN)
    assert "ficus" in office.home(EMPLOYEE).words
    assert "ficus" not in office.command(COLLEAGUE, "reminders").words
    theirs = use("cancel_reminder", reminder_id=office.runs()[0].receipt["data"]["reminder_id"], reason="Asked.")
    office.say(COLLEAGUE, "ponder that one", theirs, "I can't.")
    assert "no such reminder" in office.model.results()[-1]["content"]

    office.say(EMPLOYEE, "@Steward my reminders", channel=GENERAL)
    assert "ficus" not in office.posts(GENERAL).words
    assert "Cancelled" in office.press(EMPLOYEE, office.posts(EMPLOYEE)[-1], "Cancel").words
    office.advance(hours=2)
    assert not sent(office)


def test_undo_takes_back_a_cancelling_and_a_setting(office):
    [setting] = office.say(EMPLOYEE, AT_TEN)
    [cancelling] = office.press(EMPLOYEE, office.command(EMPLOYEE, "reminders")[0], "Cancel")
    office.undo(EMPLOYEE, cancelling)
    assert "ficus" in office.command(EMPLOYEE, "reminders").words
    office.undo(EMPLOYEE, setting)
    assert "no reminders" in office.command(EMPLOYEE, "reminders").words


def test_a_time_that_has_passed_is_refused_with_an_offer_of_tomorrow(office):
    [refusal] = office.say(EMPLOYEE, "remind me at 8am to stretch")
    assert "Mon, Jan 7 08:00 has passed" in refusal.words
    assert "I'll remind you of “stretch”, Tue, Jan 8 08:00" in office.press(EMPLOYEE, refusal, "Tue, Jan 8 08:00").words


def test_the_form_says_what_is_wrong(office, monkeypatch):
    monkeypatch.setattr(writing, "MOST_REMINDERS", 1)

    def submit(text, at):
        office.press(EMPLOYEE, office.home(EMPLOYEE), "Set a reminder")
        return str(office.submit(office.form(EMPLOYEE), text=text, at=at))

    assert "has passed" in submit("Stretch", office.clock() - timedelta(days=2))
    assert submit("Stretch", office.at("10:00")) == "{}"
    assert "set already" in office.say(EMPLOYEE, "remind me tomorrow at 10 to Stretch").words
    assert "at most 1" in office.say(EMPLOYEE, AT_TEN).words


def test_reminders_are_erased_with_the_person(office):
    office.say(EMPLOYEE, AT_TEN)
    with office.steward.write() as tx:
        assert erasure.erase(tx, EMPLOYEE, "test")["reminders"] == 1
    assert tables_containing(office, "ficus") == set()


def reminder(text, at):
    return Call("set_reminder", {"text": text, "at": f"2030-01-{at}:00+01:00"})


@pytest.mark.databases("sqlite")
def test_only_plain_requests_are_taken_without_the_model(routed):
    wanted = {
        "remind me at 3 to call Sam": reminder("call Sam", "07T15:00"),
        "Please remind me to call Sam in 20 minutes.": reminder("call Sam", "07T09:20"),
        "remind me to log in to the portal tomorrow at 9am": reminder("log in to the portal", "08T09:00"),
        "remind me on Friday at 4pm to say thanks": reminder("say thanks", "11T16:00"),
        "remind me in an hour about the 3pm call, please": reminder("the 3pm call", "07T10:00"),
        "提醒我三點打電話給小陳": reminder("打電話給小陳", "07T15:00"),
        "提醒我三點半分配工作": reminder("分配工作", "07T15:30"),
        "明天提醒我下午3点20分交报告": reminder("交报告", "08T15:20"),
        "20分钟后提醒我喝水": reminder("喝水", "07T09:20"),
        "請明天下午三點提醒我，交報告": reminder("交報告", "08T15:00"),
        "我的提醒": Call("list_reminders"),
        "remind me tomorrow to call Sam": None,
        "remind me to tell Sam that lunch is at 1": None,
        "remind me to call Sam tomorrow about the lease at 3": None,
        "remind me every day at 9 to stretch": None,
        "remind me at 3 to call Sam and book Fuji": None,
        "remind me at 10 to 5 to leave": None,
        "remind me at ten to five to leave": None,
        "提醒我三點的會議": None,
        "提醒我三點前交報告": None,
        "不要三點提醒我開會": None,
    }
    assert routed(*wanted) == wanted
