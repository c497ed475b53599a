import pytest

from bot.contract.refusals import DirectoryDown
from bot.playground.sample import EMPLOYEE
from bot.playground.surfaces import BOT_USER
from bot.runtime.directory import Membership, Profile
from bot.slack.client import connect
from bot.slack.directory import SlackDirectory


def test_the_directory_describes_people_and_finds_them_by_email(office):
    directory = SlackDirectory(connect(office.env))
    assert office.slack.calls == []
    assert directory.profile(EMPLOYEE) == Profile("Emma Sample", Membership.MEMBER, "Europe/Berlin", "en-US")
    assert directory.profile(BOT_USER).membership is Membership.OUTSIDER
    assert directory.profile("U0NOBODY").membership is Membership.GONE
    assert directory.id_by_email("emma@example.com") == EMPLOYEE
    assert directory.id_by_email("no@example.com") is None


@pytest.mark.parametrize("fault", ["rate_limit", "break_down", "lose_reply"])
def test_trouble_at_slack_is_not_taken_for_a_person_who_has_gone(office, fault):
    getattr(office.slack, fault)("users.info")
    with pytest.raises(DirectoryDown):
        SlackDirectory(connect(office.env)).profile(EMPLOYEE)
