"""The client for Slack's Web API, and the kinds of its failures."""

import copy
import logging
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from http.client import HTTPException
from typing import Any, Self

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError, SlackClientError
from slack_sdk.web import SlackResponse

from bot.runtime.steward import Clock, real_time

Json = dict[str, Any]

TIMEOUT_SECONDS = 8
HURRIED_SECONDS = 2
CALL_FAILED = (SlackClientError, OSError, HTTPException)

BAD_TOKEN = {"invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive"}
BAD_INSTALLATION = BAD_TOKEN | {"not_allowed_token_type", "missing_scope", "accesslimited", "org_login_required"}
RATE_LIMITED = {"ratelimited", "rate_limited", "message_limit_exceeded"}
SERVER_ERRORS = {"internal_error", "fatal_error", "service_unavailable", "request_timeout", "team_added_to_org"}


log = logging.getLogger(__name__)


class StillRateLimited(SlackClientError):
    """A call was not made, since Slack has asked for a pause in its method."""

    def __init__(self, retry_after: timedelta) -> None:
        self.retry_after = retry_after


class Client(WebClient):
    """The SDK's client, which logs why a call failed, and makes none while Slack's Retry-After for its method runs."""

    def __init__(self, token: str | None, base_url: str, clock: Clock) -> None:
        # The SDK's own retries are off, since they can post a message twice.
        super().__init__(token, base_url, TIMEOUT_SECONDS, retry_handlers=[])
        self._clock = clock
        self._paused_until: dict[str, datetime] = {}

    def pause_of(self, method: str) -> timedelta:
        """Return how much longer Slack wants no call of the method."""
        now = self._clock()
        return max(self._paused_until.get(method, now), now) - now

    def api_call(self, api_method: str, **options: Any) -> SlackResponse:
        if pause := self.pause_of(api_method):
            raise StillRateLimited(pause)
        try:
            return super().api_call(api_method, **options)
        except CALL_FAILED as error:
            failure = SlackFailure.of(error)
            log.warning("Slack's %s failed: %s", api_method, failure.code)
            if failure.retry_after:
                self._paused_until[api_method] = self._clock() + failure.retry_after
            raise


def connect(env: Mapping[str, str], clock: Clock = real_time) -> Client:
    return Client(env.get("SLACK_BOT_TOKEN"), (env.get("SLACK_API_URL") or Client.BASE_URL).rstrip("/") + "/", clock)


def hurried(client: Client) -> Client:
    """Return a copy of the client with a short timeout, for a call that an ack or a person waits on."""
    clone = copy.copy(client)
    clone.timeout = HURRIED_SECONDS
    return clone


@dataclass(frozen=True)
class SlackFailure:
    """Why a call to Slack failed, and whether it may have taken effect."""

    code: str
    unclear: bool = False  # it may have taken effect all the same
    retry_after: timedelta | None = None

    @classmethod
    def of(cls, error: Exception) -> Self:
        if isinstance(error, StillRateLimited):
            return cls("ratelimited", retry_after=error.retry_after)
        if not isinstance(error, SlackApiError):
            return cls(type(error).__name__, unclear=True)
        response = error.response
        code = str(response.get("error"))
        if response.status_code == 429 or code in RATE_LIMITED:
            seconds = {name.lower(): str(value) for name, value in response.headers.items()}.get("retry-after", "")
            return cls("ratelimited", retry_after=timedelta(seconds=max(int(seconds), 1) if seconds.isdigit() else 30))
        # If the answer is an HTML page, the SDK puts its text in `error`.
        if response.status_code != 200 or not code.isidentifier():
            return cls(f"http_{response.status_code}", unclear=True)
        return cls(code, unclear=code in SERVER_ERRORS)

    @property
    def is_temporary(self) -> bool:
        """Whether Slack gave no answer or a rate limit, so that the same call may work later."""
        return bool(self.unclear or self.retry_after)

    @property
    def is_final(self) -> bool:
        """Whether Slack refused the call itself, so that neither waiting nor a new token would help."""
        return not (self.is_temporary or self.code in BAD_INSTALLATION)
