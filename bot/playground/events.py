"""Sends Steward events, interactions and commands, signed as Slack signs them."""

import hashlib
import hmac
import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlencode

from bot.playground.slack import Slack
from bot.playground.surfaces import APP_ID, BOT_USER, TEAM_ID, Json

Send = Callable[[str, dict[str, str]], tuple[int, str]]
"""Takes a request's body and headers to the app, and returns the status and the body of its ack."""

_JSON = "application/json"
_FORM = "application/x-www-form-urlencoded"


class NotAcknowledged(Exception):
    """The app did not answer 200. Slack would show the person a warning, or send the event again."""


@dataclass(frozen=True)
class Payload:
    body: str
    content_type: str


class EventSender:
    def __init__(self, slack: Slack, send: Send) -> None:
        self._slack = slack
        self._send = send
        self.sent: list[Payload] = []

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
        self._record_and_deliver(Payload(json.dumps(envelope), _JSON))

    def interaction(self, user: str, payload: Json) -> Json:
        person = self._slack.workspace.person(user)
        envelope = {
            "api_app_id": APP_ID,
            "team": {"id": TEAM_ID, "domain": "sample-office"},
            "user": {"id": user, "username": person.name, "name": person.name, "team_id": person.team},
            "is_enterprise_install": False,
        }
        return self._record_and_deliver(Payload(urlencode({"payload": json.dumps(envelope | payload)}), _FORM))

    def command(self, fields: dict[str, str]) -> Json:
        return self._record_and_deliver(Payload(urlencode({"api_app_id": APP_ID, "team_id": TEAM_ID} | fields), _FORM))

    def retry(self, payload: Payload | None = None) -> Json:
        """Send a request again, by default the last, as Slack does when an ack is late."""
        retried = {"x-slack-retry-num": "1", "x-slack-retry-reason": "http_timeout"}
        return self._deliver(payload or self.sent[-1], retried)

    def _record_and_deliver(self, payload: Payload) -> Json:
        self.sent.append(payload)
        return self._deliver(payload, {})

    def _deliver(self, payload: Payload, headers: dict[str, str]) -> Json:
        # Bolt compares this with the machine's clock, not with the office's.
        timestamp = str(int(time.time()))
        digest = hmac.new(
            self._slack.signing_secret.encode(), f"v0:{timestamp}:{payload.body}".encode(), hashlib.sha256
        )
        signed = {"x-slack-request-timestamp": timestamp, "x-slack-signature": f"v0={digest.hexdigest()}"}
        status, ack = self._send(payload.body, {"content-type": payload.content_type} | signed | headers)
        if status != 200:
            raise NotAcknowledged(f"Steward answered {status}: {ack}")
        if ack.startswith("{"):
            return dict(json.loads(ack))
        return {"text": ack} if ack else {}
