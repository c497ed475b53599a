"""Sends requests to Stripe, and sorts its errors into refusals, pauses and unknown outcomes."""

import re
from collections.abc import Iterator, Mapping
from datetime import timedelta
from http import HTTPStatus
from typing import Any

from bot.sdk import Failure, Part, Throttled, t
from bot.skills.refunds.providers.base import send

API_VERSION = "2026-12-16.endive"
PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 2, 300
# A 409 may mean that an earlier try is still running, and a 424 that a bank did not answer.
UNCLEAR = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.CONFLICT, HTTPStatus.FAILED_DEPENDENCY)
# Stripe's own messages for these quote part of the key.
NOT_LET_IN: Mapping[int, Part] = {
    HTTPStatus.UNAUTHORIZED: t("Stripe does not accept Steward's key. Please tell an admin."),
    HTTPStatus.FORBIDDEN: t("Steward's key lacks a permission at Stripe. Please tell an admin."),
}
REFUSALS = {
    "charge_already_refunded": t("Stripe has already refunded this payment in full."),
    "charge_disputed": t("The customer has disputed this payment with their bank."),
    "refund_disputed_payment": t("The customer has disputed this payment with their bank."),
    "balance_insufficient": t("The account's balance at Stripe is too low."),
}
API_KEY = r"\b[prs]k_\S*"

Json = dict[str, Any]


class Refused(Failure):
    """Stripe turned a request down, and did nothing."""

    def __init__(self, status: int, error: Json) -> None:
        super().__init__(_in_plain_words(status, error))
        self.status = status
        self.is_missing = error.get("code") == "resource_missing"


class Client:
    def __init__(self, address: str, secret: str) -> None:
        self._address = address
        self._headers = {"Authorization": f"Bearer {secret}", "Stripe-Version": API_VERSION}

    def get(self, path: str, query: Json | None = None) -> Json:
        return self._send("GET", path, params=query, headers=self._headers)

    def each(self, path: str, query: Json) -> Iterator[Json]:
        """Yield the objects of a list, newest first. A page is fetched only when it is reached."""
        query = {"limit": 100} | query
        while True:
            page = self.get(path, query)
            yield from page["data"]
            if not page["has_more"]:
                return
            query["starting_after"] = page["data"][-1]["id"]

    def post(self, path: str, form: Json, key: str | None = None) -> Json:
        return self._send("POST", path, data=form, headers=self._headers | ({"Idempotency-Key": key} if key else {}))

    def _send(self, method: str, path: str, **request: Any) -> Json:
        response = send(method, f"{self._address}/v1/{path}", **request)
        if response.is_success:
            return dict(response.json())
        try:
            error = dict(response.json()["error"])
        except (ValueError, LookupError, TypeError):  # a proxy answered
            error = {}
        status = response.status_code
        if status == HTTPStatus.TOO_MANY_REQUESTS:
            raise Throttled(t("Stripe is getting too many requests."), _pause(response.headers.get("Retry-After", "")))
        # An idempotency error shows that an earlier try arrived, and not what came of it.
        if response.is_client_error and status not in UNCLEAR and error.get("type") != "idempotency_error":
            raise Refused(status, error)
        import httpx2  # slow to import

        # The message of `raise_for_status` would put a customer's address, from the query, into the log.
        raise httpx2.HTTPStatusError(f"Stripe answered {status}", request=response.request, response=response)


def _pause(retry_after: str) -> timedelta:
    seconds = int(retry_after) if retry_after.isdecimal() else PAUSE_SECONDS
    return timedelta(seconds=min(max(seconds, 1), LONGEST_PAUSE_SECONDS))


def _in_plain_words(status: int, error: Json) -> Part:
    if known := NOT_LET_IN.get(status) or REFUSALS.get(error.get("code", "")):
        return known
    if message := error.get("message"):
        return t("Stripe refused: {message}", message=re.sub(API_KEY, "…", message))
    return t("Stripe refused, with HTTP status {status}.", status=status)
