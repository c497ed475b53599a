import json

import pytest
from slack_bolt import BoltRequest

from bot.config.problems import SetupError
from bot.playground.sample import EMPLOYEE
from bot.playground.surfaces import TEAM_ID
from bot.slack.app import build_bolt_app
from bot.slack.client import connect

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
