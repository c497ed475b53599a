"""Groups that are Slack user groups or hold addresses, and managers from Slack's profiles."""

import json
from datetime import timedelta

import pytest
from sqlmodel import select

from bot.config.problems import SetupError
from bot.playground.sample import ADMIN, APPROVER, COLLEAGUE, EMPLOYEE, FACILITIES, LEAD, SECOND_APPROVER
from bot.playground.workspace import UserGroup
from bot.runtime import groups
from bot.slack.listeners import interaction
from bot.workflow.context import stewards_context
from models.audit import AuditEntry
from tests.workflow.approval.test_stages import MANAGER, ask, only_card, open_route, set_manager
from tests.workflow.steps import states

DESK, LIST = "S0DESK", "usergroups.list"
BOOK = "book the Boardroom tomorrow 2-3pm"


@pytest.fixture
def desk(office, monkeypatch):
    """The user group behind facilities, which approves the Boardroom."""
    monkeypatch.setattr(interaction, "LIST_WAIT_SECONDS", 60)  # however slow the machine is
    office.workspace.add(group := UserGroup(DESK, [APPROVER, SECOND_APPROVER]))
    office.configure(groups={"facilities": {"members": None, "usergroup": DESK}})
    return group


def request(office):
    office.confirm(office.ask(EMPLOYEE, BOOK))
    return only_card(office, FACILITIES)


def members(office):
    with office.steward.read() as tx:
        return set(groups.members(tx, "facilities"))


def is_refused(office, user, card, words="not one of the approvers"):
    return words in office.approve(user, card).words and states(office) == ["AWAIT_APPROVAL"]


def send_again(office, index):
    office.actions.events.event(json.loads(office.actions.events.sent[index][0])["event"])
    office.work()


@pytest.mark.parametrize("slack", ["answers", "fails", "lags"])
def test_a_removal_counts_at_once_whatever_slack_then_says(office, desk, slack):
    card = request(office)
    office.actions.set_members(DESK, [SECOND_APPROVER])
    if slack == "fails":
        office.slack.break_down(LIST, times=9)
    elif slack == "lags":
        desk.members = [APPROVER, SECOND_APPROVER]
    assert is_refused(office, APPROVER, card)
    office.advance(seconds=5)
    assert is_refused(office, APPROVER, card)
    office.approve(SECOND_APPROVER, card)
    assert states(office) == ["SUCCEEDED"]


def test_a_new_member_gets_the_open_card_once_slack_lists_them_and_it_is_audited(office, desk):
    office.open(groups={"facilities": {"channel": None}})
    office.confirm(office.ask(EMPLOYEE, BOOK))
    office.slack.break_down(LIST)
    office.actions.set_members(DESK, [APPROVER, COLLEAGUE])
    office.advance(seconds=3)
    assert members(office) == {APPROVER}
    office.advance(seconds=10)
    office.approve(COLLEAGUE, office.cards(COLLEAGUE)[0])
    assert states(office) == ["SUCCEEDED"]
    with office.steward.read() as tx:
        assert tx.session.exec(select(AuditEntry.detail).filter_by(action="members_changed")).all()[1:] == [
            {"groups": ["facilities"], "added": [], "removed": [SECOND_APPROVER]},
            {"groups": ["facilities"], "added": [COLLEAGUE], "removed": []},
        ]


def test_an_event_that_comes_again_or_late_undoes_no_later_one(office, desk):
    office.open()
    office.actions.set_members(DESK, [SECOND_APPROVER])
    office.actions.set_members(DESK, [SECOND_APPROVER, APPROVER])
    office.advance(seconds=3)
    send_again(office, 0)
    assert members(office) == {APPROVER, SECOND_APPROVER}
    office.actions.set_members(DESK, [SECOND_APPROVER])
    desk.members = [SECOND_APPROVER, APPROVER]  # the list lags
    send_again(office, 1)
    office.advance(seconds=3)
    assert members(office) == {SECOND_APPROVER}
    office.advance(minutes=1)  # by now it is no lag, but an event that was lost
    assert members(office) == {APPROVER, SECOND_APPROVER}


@pytest.mark.parametrize("since", ["a restart", "a few seconds"])
def test_a_removal_with_no_event_counts_at_the_next_click(office, desk, since):
    card = request(office)
    desk.members = [SECOND_APPROVER]
    if since == "a restart":
        office.restart()
    else:
        office.clock.now += timedelta(seconds=3)
    assert is_refused(office, APPROVER, card)


@pytest.mark.parametrize("since", ["a restart", "two minutes"])
def test_a_list_that_slack_does_not_confirm_decides_nothing_and_other_members_still_do(office, desk, since):
    office.open(groups={"facilities": {"members": [COLLEAGUE]}})
    card = request(office)
    office.slack.break_down(LIST, times=99)
    office.restart() if since == "a restart" else office.advance(minutes=2)
    assert is_refused(office, APPROVER, card, "Please try again")
    assert is_refused(office, LEAD, card)
    office.approve(COLLEAGUE, card)
    assert states(office) == ["SUCCEEDED"]


def test_a_group_that_was_never_listed_is_not_empty_and_the_admins_are_told_once(office, desk):
    office.slack.refuse(LIST, "missing_scope", times=99)
    card = request(office)
    assert all(is_refused(office, user, card, "Please try again") for user in (APPROVER, LEAD, ADMIN))
    office.advance(minutes=3, every=timedelta(seconds=30))
    [told] = office.posts(ADMIN)
    assert f"{DESK} (missing_scope)" in told.words
    office.slack.recover()
    office.advance(seconds=10)
    office.approve(APPROVER, card)
    assert states(office) == ["SUCCEEDED"]


def test_a_group_that_was_never_listed_and_has_no_channel_still_escalates(office, desk):
    office.slack.refuse(LIST, "missing_scope", times=99)
    office.open(groups={"facilities": {"channel": None}}).confirm(office.ask(EMPLOYEE, BOOK))
    office.advance(hours=4, every=timedelta(hours=1))
    office.approve(LEAD, office.cards(LEAD)[0])
    assert states(office) == ["SUCCEEDED"]


def test_silence_carries_nothing_out_while_the_approvers_cannot_object(office, desk):
    card = request(office.open(scenarios={"boardroom": {"on_timeout": "proceed"}}))
    office.slack.break_down(LIST, times=99)
    office.advance(minutes=5)
    assert "Please try again" in office.press(APPROVER, card, "decision.reject").words
    office.advance(hours=2)
    assert states(office) == ["AWAIT_APPROVAL"]
    office.slack.recover()
    office.advance(hours=6, every=timedelta(hours=1))
    assert states(office) == ["SUCCEEDED"]


def test_a_disabled_user_group_is_empty_and_its_backup_is_asked(office, desk):
    card = request(office)
    desk.disabled = True
    office.advance(seconds=30)
    assert office.cards(LEAD)
    assert is_refused(office, APPROVER, card)


def test_events_and_clicks_keep_to_twenty_calls_a_minute(office, desk):
    card = request(office)
    office.slack.calls.clear()
    for second in range(30):
        office.actions.set_members(DESK, [APPROVER, SECOND_APPROVER][: 1 + second % 2])
        office.actions.press(COLLEAGUE, card, "decision.approve")
        office.advance(seconds=1)
    assert len(office.slack.called(LIST)) == 10


def test_who_may_ask_follows_the_group_and_a_skill_sees_member_ids(office, desk):
    facilities = {"members": ["Chen@Example.com", "nobody@example.com", LEAD]}
    office.open(groups={"facilities": facilities}, scenarios={"booking": {"requesters": "facilities"}})
    assert "may not ask" in office.say(EMPLOYEE, "book Fuji tomorrow 2-3pm").words
    card = office.ask(APPROVER, "book Fuji tomorrow 2-3pm")
    with office.steward.read() as tx:
        context = stewards_context(tx)
        assert context.config.group("facilities").members == (LEAD, COLLEAGUE, APPROVER, SECOND_APPROVER)
        assert context.config.people_in(("facilities", ADMIN)) == {LEAD, COLLEAGUE, APPROVER, SECOND_APPROVER, ADMIN}
        assert context.rules("booking").may_ask(COLLEAGUE)
    office.actions.set_members(DESK, [])
    office.confirm(card)
    assert states(office) == ["DENIED"]


@pytest.mark.parametrize("slack", ["answers", "fails"])
def test_what_a_saved_config_names_is_asked_for_and_an_address_is_followed(office, slack):
    office.workspace.add(UserGroup(DESK, [APPROVER, SECOND_APPROVER]))
    if slack == "fails":
        office.slack.break_down(LIST)
        office.slack.break_down("users.lookupByEmail")
    office.reload(groups={"facilities": {"members": ["chen@example.com"], "usergroup": DESK}})
    if slack == "fails":
        assert members(office) == set()
        office.advance(seconds=10)
    assert members(office) == {COLLEAGUE, APPROVER, SECOND_APPROVER}
    office.workspace.person(COLLEAGUE).email, office.workspace.person(LEAD).email = "", "chen@example.com"
    office.advance(minutes=10)
    assert members(office) == {LEAD, APPROVER, SECOND_APPROVER}


@pytest.mark.parametrize(
    ("group", "cause"),
    [
        ({"usergroup": None}, "give it `members`, a `usergroup` or both"),
        ({"usergroup": "@desk"}, "not its handle"),
        ({"members": ["@chen"]}, "or an e-mail address"),
    ],
)
def test_a_group_that_names_nobody_is_refused(office, desk, group, cause):
    with pytest.raises(SetupError, match=cause):
        office.open(groups={"facilities": group})


def test_a_profile_names_no_manager_unless_the_office_chooses_that(office):
    office.workspace.person(EMPLOYEE).manager = COLLEAGUE
    ask(open_route(office, [MANAGER], manager=None))
    assert office.cards(ADMIN)
    assert office.slack.called("users.profile.get") == []


def test_the_profiles_manager_is_followed_and_the_import_wins(office):
    office.workspace.person(EMPLOYEE).manager = COLLEAGUE
    ask(open_route(office.configure(manager_field="manager"), [MANAGER], manager=None))
    card = only_card(office, COLLEAGUE)
    office.workspace.person(EMPLOYEE).manager = LEAD
    office.slack.break_down("users.profile.get")
    office.advance(minutes=20)
    only_card(office, COLLEAGUE)
    office.advance(minutes=20)
    assert is_refused(office, COLLEAGUE, card)
    [second] = office.cards(LEAD)
    set_manager(office, APPROVER)
    assert is_refused(office, LEAD, second)
    office.approve(APPROVER, office.cards(APPROVER)[0])
    assert states(office) == ["SUCCEEDED"]
