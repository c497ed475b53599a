import pytest

from bot.contract.refusals import DirectoryDown
from bot.playground.sample import EMPLOYEE, HELP, LEAD
from bot.playground.surfaces import BOT_USER
from bot.runtime.directory import Membership, Profile
from bot.slack.client import connect
from bot.slack.directory import SlackDirectory


def test_the_directory_describes_people_and_finds_them_by_email(office):
    directory = SlackDirectory(connect(office.env))
    assert office.slack.calls == []
    assert directory.profile(EMPLOYEE) == Profile("Emma Sample", Membership.MEMBER, "Europe/Berlin", "en-US")
    assert directory.profile(BOT_USER).membership is Membership.BOT
    assert directory.profile("U0NOBODY").membership is Membership.GONE
    assert directory.id_by_email("emma@example.com") == EMPLOYEE
    assert directory.id_by_email("no@example.com") is None


@pytest.mark.parametrize("fault", ["rate_limit", "break_down", "lose_reply"])
def test_trouble_at_slack_is_not_taken_for_a_person_who_has_gone(office, fault):
    getattr(office.slack, fault)("users.info")
    with pytest.raises(DirectoryDown):
        SlackDirectory(connect(office.env)).profile(EMPLOYEE)


@pytest.fixture
def move(office, monkeypatch):
    """Put the workspace on Enterprise Grid, and give a function that moves a person to another workspace."""
    api, moved = office.slack.api, {}
    call = api.call

    def on_grid(method, given):
        answer = call(method, given)
        if method == "users.info":
            answer["user"] |= moved.get(given["user"], {})
        return answer | {"enterprise_id": "E0OURS"} if method == "auth.test" else answer

    def move(person, enterprise="E0OURS", **more):
        in_grid = {"enterprise_user": {"enterprise_id": enterprise, "teams": ["T0SISTER"]}} if enterprise else {}
        moved[person] = {"team_id": "T0SISTER", **in_grid, **more}

    monkeypatch.setattr(api, "call", on_grid)
    return move


@pytest.mark.parametrize(
    ("who", "config", "is_served"),
    [
        ({}, {"allow_enterprise": True}, True),
        ({}, {"allow_guests": True}, False),
        ({"enterprise": "E0THEIRS"}, {"allow_enterprise": True}, False),
        ({"enterprise": None}, {"allow_enterprise": True}, False),
        ({"is_bot": True}, {"allow_enterprise": True}, False),
        ({"is_restricted": True}, {"allow_enterprise": True}, False),
        ({"is_restricted": True}, {"allow_guests": True}, False),
        ({"is_ultra_restricted": True}, {"allow_enterprise": True, "allow_guests": True}, True),
    ],
)
def test_who_is_served_from_another_workspace(office, move, who, config, is_served):
    move(EMPLOYEE, **who)
    assert ("42" in office.open(**config).say(EMPLOYEE, "what is 6 * 7?").words) is is_served


def test_a_change_to_allow_enterprise_counts_at_once(office, move):
    move(EMPLOYEE)
    answers = [office.open(allow_enterprise=on).say(EMPLOYEE, "what is 6 * 7?").words for on in (False, True, False)]
    assert ["42" in answer for answer in answers] == [False, True, False]


@pytest.mark.parametrize("is_guest", [False, True])
def test_only_a_full_member_of_another_workspace_may_claim_a_ticket(office, move, is_guest):
    move(LEAD, is_restricted=is_guest)
    office.open(allow_enterprise=True, allow_guests=True).say(EMPLOYEE, "I want to talk to a person")
    office.press(LEAD, office.posts(HELP)[0], "Claim")
    assert ("Claimed by" in office.posts(HELP)[0].words) is not is_guest
