"""A client of the decisions API. It retries through restarts of Steward and lost replies."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

import httpx2

WAIT_SECONDS = 30
RETRY_SECONDS = 2
CONNECT_SECONDS = 10  # how long a POST is retried; not for ever, since the address may be wrong

Decision = dict[str, Any]


class NoAnswer(Exception):
    """Steward refused the request, or could not be reached in time."""


@dataclass(frozen=True)
class ApiClient:
    http: httpx2.Client  # with Steward's address and the token
    now: Callable[[], float] = time.monotonic
    sleep: Callable[[float], None] = time.sleep

    def ask(self, key: str, question: Mapping[str, Any]) -> Decision:
        return self._send("POST", "", self.now() + CONNECT_SECONDS, json=question, headers={"Idempotency-Key": key})

    def wait_for(self, decision: Decision, seconds: float = float("inf")) -> Decision:
        """Return the decision once it is made, or still pending when the time runs out."""
        until = self.now() + seconds
        while decision["state"] == "pending" and (left := until - self.now()) > 0:
            decision = self._send("GET", f"/{decision['id']}", until, params={"wait": min(left, WAIT_SECONDS)})
        return decision

    def report(self, decision: Decision, outcome: str, note: str) -> Decision:
        body = {"outcome": outcome, "note": note}
        return self._send("POST", f"/{decision['id']}/report", self.now() + CONNECT_SECONDS, json=body)

    def _send(self, method: str, path: str, until: float, **request: Any) -> Decision:
        while True:
            try:
                response = self.http.request(method, f"/api/decisions{path}", timeout=WAIT_SECONDS + 10, **request)
            except httpx2.TransportError as error:
                problem = f"Steward did not answer at {self.http.base_url} ({type(error).__name__})"
            else:
                body = response.json() if response.headers.get("content-type") == "application/json" else {}
                if response.is_success and "state" in body:
                    return dict(body)
                problem = f"Steward answered {response.status_code}: {body.get('detail', response.reason_phrase)}"
                if not (response.is_server_error or response.status_code == HTTPStatus.TOO_MANY_REQUESTS):
                    raise NoAnswer(problem)
            if self.now() + RETRY_SECONDS > until:
                raise NoAnswer(problem)
            self.sleep(RETRY_SECONDS)
