from datetime import timedelta

from bot.playground.sample import APPROVER, COLLEAGUE, FACILITIES, LEAD, SECOND_APPROVER
from tests.workflow.steps import ask_for, await_approval, states

WORKING_HOURS = {"working_hours": "Mon-Fri 9:00-17:00"}


def test_a_quorum_needs_two_people_and_shows_who_has_said_yes(office):
    card = await_approval(office.open(scenarios={"boardroom": {"quorum": 2}}))
    office.approve(APPROVER, card)
    assert "already counted" in office.approve(APPROVER, card).words
    assert f"so far by <@{APPROVER}>" in card.words
    office.approve(SECOND_APPROVER, card)
    assert states(office) == ["SUCCEEDED"]


def test_someone_removed_from_the_group_can_no_longer_decide_and_their_vote_lapses(office):
    card = await_approval(office.open(scenarios={"boardroom": {"quorum": 2}}))
    office.approve(APPROVER, card)
    office.open(groups={"facilities": {"members": [SECOND_APPROVER, LEAD]}})
    assert "not one of the approvers" in office.press(APPROVER, card, "decision.reject").words
    office.approve(SECOND_APPROVER, card)
    assert states(office) == ["AWAIT_APPROVAL"]
    office.approve(LEAD, card)
    assert states(office) == ["SUCCEEDED"]


def test_requesters_limits_who_may_ask(office):
    office.open(scenarios={"boardroom": {"requesters": ["leads"]}})
    assert "may not ask" in office.say(COLLEAGUE, "book the Boardroom tomorrow 2-3pm").words
    ask_for(office, "boardroom", LEAD)
    assert states(office) == ["DENIED", "AWAIT_CONFIRMATION"]


def test_outside_working_hours_deadlines_stand_still(office):
    office.open(decisions=WORKING_HOURS).clock.advance(hours=7)
    card = ask_for(office, days=3)
    assert "by Tue, Jan 8 10:00" in card.words
    posts = len(office.posts())
    office.advance(hours=17, every=timedelta(minutes=30))
    assert states(office) == ["AWAIT_CONFIRMATION"]
    assert len(office.posts()) == posts
    office.advance(hours=1, every=timedelta(minutes=30))
    assert states(office) == ["SUCCEEDED"]


def test_a_reminder_that_downtime_delayed_waits_for_the_morning(office):
    await_approval(office.open(decisions=WORKING_HOURS), days=3)
    office.advance(hours=14)
    assert len(office.posts(FACILITIES)) == 1
    office.advance(hours=10)
    assert len(office.posts(FACILITIES)) == 2


def test_a_yes_that_has_become_enough_is_not_turned_away(office):
    card = await_approval(office.open(scenarios={"boardroom": {"quorum": 2}}))
    office.approve(APPROVER, card)
    office.open(scenarios={"boardroom": {"quorum": 1}}, groups={"facilities": {"members": [APPROVER]}})
    office.approve(APPROVER, card)
    assert states(office) == ["SUCCEEDED"]
