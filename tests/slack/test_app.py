import json

import pytest
from slack_bolt import BoltRequest

from bot.config.problems import SetupError
from bot.contract.refusals import DirectoryDown
from bot.playground.sample import EMPLOYEE
from bot.playground.surfaces import BOT_USER, TEAM_ID
from bot.runtime.directory import Membership, Profile
from bot.slack.app import build_bolt_app
from bot.slack.client import connect
from bot.slack.directory import SlackDirectory

HELP = {"command": "/steward", "text": "help", "user_id": EMPLOYEE, "team_id": TEAM_ID, "channel_id": "D0EMP1"}


def test_a_rejected_token_stops_the_start_by_name(office):
    with pytest.raises(SetupError, match=r"SLACK_BOT_TOKEN \(invalid_auth\)"):
        build_bolt_app(office.steward, connect(office.env | {"SLACK_BOT_TOKEN": "xoxb-wrong"}))


def test_a_slack_that_is_down_is_not_blamed_on_the_token(office):
    steward = office.steward
    office.slack.break_down("auth.test", 503)
    with pytest.raises(SetupError, match="Slack did not answer"):
        build_bolt_app(steward, connect(office.env))


def test_stray_oauth_settings_change_nothing(office, monkeypatch):
    monkeypatch.setenv("SLACK_CLIENT_ID", "1.2")
    monkeypatch.setenv("SLACK_CLIENT_SECRET", "stray")
    assert "What Steward can do" in office.command(EMPLOYEE, "help").words


def test_socket_mode_needs_no_signature_and_http_does(office):
    app = build_bolt_app(office.steward, connect(office.env))
    assert "What Steward can do" in app.dispatch(BoltRequest(body=HELP, mode="socket_mode")).body
    assert app.dispatch(BoltRequest(body=json.dumps(HELP))).status == 401


def test_the_directory_describes_people_and_finds_them_by_email(office):
    directory = SlackDirectory(connect(office.env))
    assert office.slack.calls == []
    assert directory.profile(EMPLOYEE) == Profile("Emma Sample", Membership.MEMBER, "Europe/Berlin", "en-US")
    assert directory.profile(BOT_USER).membership is Membership.OUTSIDER
    assert directory.profile("U0NOBODY").membership is Membership.GONE
    assert (directory.id_by_email("emma@example.com"), directory.id_by_email("no@example.com")) == (EMPLOYEE, None)


@pytest.mark.parametrize("fault", ["rate_limit", "break_down", "lose_reply"])
def test_trouble_at_slack_is_not_taken_for_a_person_who_has_gone(office, fault):
    getattr(office.slack, fault)("users.info")
    with pytest.raises(DirectoryDown):
        SlackDirectory(connect(office.env)).profile(EMPLOYEE)
