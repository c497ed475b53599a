"""Builds the client for Slack's Web API, and classifies its failures."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from http.client import HTTPException
from typing import Any, Self

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError, SlackClientError

Json = dict[str, Any]

TIMEOUT_SECONDS = 8
HURRIED_SECONDS = 2
CALL_FAILED = (SlackClientError, OSError, HTTPException)

BAD_TOKEN = {"invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive"}
BAD_INSTALLATION = BAD_TOKEN | {"not_allowed_token_type", "missing_scope", "accesslimited", "org_login_required"}
RATE_LIMITED = {"ratelimited", "rate_limited", "message_limit_exceeded"}
SERVER_ERRORS = {"internal_error", "fatal_error", "service_unavailable", "request_timeout", "team_added_to_org"}


def connect(env: Mapping[str, str]) -> WebClient:
    """Return a client with the SDK's own retries off, since they can post a message twice."""
    return WebClient(
        token=env.get("SLACK_BOT_TOKEN"),
        base_url=(env.get("SLACK_API_URL") or WebClient.BASE_URL).rstrip("/") + "/",
        timeout=TIMEOUT_SECONDS,
        retry_handlers=[],
    )


def hurried(client: WebClient) -> WebClient:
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
