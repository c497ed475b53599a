"""Sends Steward events, interactions and commands, signed as Slack signs them."""

import json
import time
from collections.abc import Callable
from urllib.parse import urlencode

from slack_sdk.signature import SignatureVerifier

from bot.playground.slack import Slack
from bot.playground.surfaces import APP_ID, BOT_USER, TEAM_ID, Json

Send = Callable[[str, dict[str, str]], tuple[int, str]]
"""Takes a request's body and headers to the app, and returns the status and the body of its ack."""

_JSON = "application/json"
_FORM = "application/x-www-form-urlencoded"


class NotAcknowledged(Exception):
    """The app did not answer 200. Slack would show the person a warning, or send the event again."""


class EventSender:
    def __init__(self, slack: Slack, send: Send) -> None:
        self._slack = slack
        self._send = send
        self.sent: list[tuple[str, str]] = []  # each body, with its content type

    def event(self, event: Json) -> None:
        workspace = self._slack.workspace
        envelope = {
            "type": "event_callback",
            "team_id": TEAM_ID,
            "api_app_id": APP_ID,
            "event_id": workspace.new_id("Ev"),
            "event_time": int(workspace.clock().timestamp()),
            "authorizations": [{"team_id": TEAM_ID, "user_id": BOT_USER, "is_bot": True}],
            "event": event,
        }
        self._deliver(json.dumps(envelope), _JSON)

    def interaction(self, user: str, payload: Json) -> Json:
        person = self._slack.workspace.person(user)
        envelope = {
            "api_app_id": APP_ID,
            "team": {"id": TEAM_ID, "domain": "sample-office"},
            "user": {"id": user, "username": person.name, "name": person.name, "team_id": person.team},
            "is_enterprise_install": False,
        }
        return self._deliver(urlencode({"payload": json.dumps(envelope | payload)}), _FORM)

    def command(self, fields: dict[str, str]) -> Json:
        return self._deliver(urlencode({"api_app_id": APP_ID, "team_id": TEAM_ID} | fields), _FORM)

    def retry(self) -> Json:
        """Send the last request again, as Slack does when an ack is late."""
        return self._deliver(*self.sent[-1], is_retry=True)

    def _deliver(self, body: str, content_type: str, *, is_retry: bool = False) -> Json:
        timestamp = str(int(time.time()))  # Bolt compares this with the machine's clock, not with the office's
        signature = SignatureVerifier(self._slack.signing_secret).generate_signature(timestamp=timestamp, body=body)
        headers = {"content-type": content_type, "x-slack-request-timestamp": timestamp}
        if is_retry:
            headers |= {"x-slack-retry-num": "1", "x-slack-retry-reason": "http_timeout"}
        else:
            self.sent.append((body, content_type))
        status, ack = self._send(body, headers | {"x-slack-signature": str(signature)})
        if status != 200:
            raise NotAcknowledged(f"Steward answered {status}: {ack}")
        if ack.startswith("{"):
            return dict(json.loads(ack))
        return {"text": ack} if ack else {}
