"""Signs in to Shopify's GraphQL Admin API, sends a document, and sorts its errors by what may have happened."""

import math
import re
import threading
import time
from dataclasses import dataclass
from datetime import timedelta
from http import HTTPStatus
from typing import Any

import httpx2

from bot.sdk import Failure, Part, Problem, Throttled, t
from bot.skills.refunds.providers.base import send
from bot.skills.refunds.providers.shopify.queries import VERSION
from bot.skills.refunds.settings import OrderSystemSettings

Json = dict[str, Any]

SPARE_SECONDS = 300  # a token is renewed this long before it expires
SHORTEST_WAIT, LONGEST_WAIT = 1, 300  # in seconds, when throttled
NEVER_CONNECTED = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout, httpx2.ProxyError)
MAY_BE_RUNNING = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.CONFLICT)
SHOP_CLOSED = (HTTPStatus.PAYMENT_REQUIRED, HTTPStatus.LOCKED)
# Shopify gives these codes before it runs a field. After any other, a mutation may have been carried out.
NOT_RUN = {"ACCESS_DENIED", "SHOP_INACTIVE", "MAX_COST_EXCEEDED", "INVALID_VARIABLE", "undefinedField"}
PROTECTED_FIELDS = {"email", "firstName", "lastName"}  # an order is still of use without them
SIGN_IN_MENDS = {
    "app_not_installed": "the app with this `client_id` is not installed in the shop; install it",
    "shop_not_permitted": "the app and the shop are in different organisations; make the app in the shop's own",
    "application_cannot_be_found": "Shopify knows no app with this `client_id`; copy it again",
}


class NotSent(httpx2.TransportError):
    """The document never reached Shopify, so nothing has changed. A later try may get through."""


class SetupFault(Failure):
    """Shopify keeps Steward out until an admin mends something."""

    def __init__(self, reason: Part, setting: str, mend: str) -> None:
        super().__init__(reason)
        self.problem = Problem(("refunds", setting), mend)


@dataclass(frozen=True)
class Reply:
    data: Json
    withheld: frozenset[str]  # the protected fields that the app may not read, which are null in `data`


class AdminApi:
    """One app's access to one shop."""

    def __init__(self, settings: OrderSystemSettings, secret: str) -> None:
        self._settings, self._secret = settings, secret
        self._token, self._renew_at = "", 0.0
        self._signing_in = threading.Lock()

    def run(self, document: str, **variables: Any) -> Reply:
        """Run a query or a mutation. Shopify carries it out once at most."""
        body = {"query": document, "variables": variables}
        response = self._post(body, token := self._current_token())
        if response.status_code == HTTPStatus.UNAUTHORIZED and self._settings.client_id:
            self._forget(token)
            response = self._post(body, token := self._current_token())
        answer: Json = self._checked(response).json()

        errors: list[Json] = answer.get("errors") or []
        if any(_code(error) == "THROTTLED" for error in errors):
            raise _throttled(_seconds_to_restore(answer))
        if any(_code(error) == "ACCESS_DENIED" for error in errors):
            self._forget(token)  # a new one has whatever the app has been granted since
        withheld = [error for error in errors if answer.get("data") and _is_withheld(error)]
        if faults := [error for error in errors if error not in withheld]:
            raise self._error(faults, is_mutation=document.lstrip().startswith("mutation"))
        return Reply(answer["data"], frozenset(error["path"][-1] for error in withheld))

    def _post(self, body: Json, token: str) -> httpx2.Response:
        url = f"{self._settings.address}/admin/api/{VERSION}/graphql.json"
        try:
            return send("POST", url, json=body, headers={"X-Shopify-Access-Token": token})
        except NEVER_CONNECTED as error:
            raise NotSent(f"Shopify could not be reached: {error}") from error

    def _current_token(self) -> str:
        if not self._settings.client_id:
            return self._secret
        with self._signing_in:
            if self._renew_at <= time.monotonic():
                try:
                    granted = self._sign_in()
                    self._token, lasts = granted["access_token"], float(granted.get("expires_in", math.inf))
                except (httpx2.HTTPError, ValueError, LookupError) as error:
                    raise NotSent(f"the sign-in at Shopify did not go through: {error}") from error
                self._renew_at = time.monotonic() + lasts - SPARE_SECONDS
            return self._token

    def _forget(self, token: str) -> None:
        with self._signing_in:
            if self._token == token:  # or another thread has renewed it already
                self._renew_at = 0.0

    def _sign_in(self) -> Json:
        form = {
            "grant_type": "client_credentials",
            "client_id": self._settings.client_id,
            "client_secret": self._secret,
        }
        url = f"{self._settings.address}/admin/oauth/access_token"
        response = send("POST", url, data=form, headers={"Accept": "application/json"})
        if response.status_code == HTTPStatus.BAD_REQUEST:  # its body may be JSON or a web page
            mend = next((mend for code, mend in SIGN_IN_MENDS.items() if code in response.text), None)
            raise SetupFault(_not_let_in(), "client_id", mend) if mend else self._wrong_secret()
        granted: Json = self._checked(response).json()
        return granted

    def _checked(self, response: httpx2.Response) -> httpx2.Response:
        status = response.status_code
        if status == HTTPStatus.TOO_MANY_REQUESTS:
            asked = re.match(r"[0-9]{1,9}", response.headers.get("Retry-After", ""))
            raise _throttled(int(asked[0]) if asked else SHORTEST_WAIT)
        if status == HTTPStatus.UNAUTHORIZED:
            raise self._wrong_secret()
        if status in SHOP_CLOSED:
            reason = t("Shopify has frozen or locked the shop.")
            raise SetupFault(reason, "shop", "Shopify has frozen or locked this shop; sign in to its admin to see why")
        if status == HTTPStatus.NOT_FOUND:
            mend = f"there is no shop at {self._settings.address}; correct it"
            raise SetupFault(t("Shopify knows no shop at this address."), "url" if self._settings.url else "shop", mend)
        if response.is_client_error and status not in MAY_BE_RUNNING:
            reason = t("Shopify refused, with HTTP status {status}.", status=status)
            raise SetupFault(reason, "shop", f"Shopify refuses the app, with HTTP status {status}")
        return response.raise_for_status()

    def _wrong_secret(self) -> SetupFault:
        name = self._settings.token_env
        if self._settings.client_id:
            mend = f"Shopify refuses {name} as the secret of the app with this `client_id`; copy both again"
        else:
            mend = f"Shopify refuses {name} as an access token; if it is an app's secret, also write its `client_id`"
        return SetupFault(_not_let_in(), "token_env", mend)

    def _error(self, errors: list[Json], *, is_mutation: bool) -> Exception:
        said = messages(errors)
        # An error inside a mutation's result comes after the work was done.
        was_run = is_mutation and any(len(error.get("path") or ()) > 1 for error in errors)
        if was_run or any(_code(error) not in NOT_RUN for error in errors):
            return httpx2.HTTPError(f"Shopify answered with an error: {said}")
        if any(_code(error) == "ACCESS_DENIED" for error in errors):
            reason = t("Steward's app at Shopify lacks a permission for this. Shopify says: {words}", words=said)
            return SetupFault(reason, "token_env", f"the app lacks a permission. Shopify says: {said}")
        return SetupFault(refused(errors).reason, "shop", f"Shopify refuses the app: {said}")


def messages(errors: list[Json]) -> str:
    """Return Shopify's own words for its errors, each once."""
    return " ".join(dict.fromkeys(f"{error['message'].rstrip('.')}." for error in errors))


def refused(errors: list[Json]) -> Failure:
    return Failure(t("Shopify refused: {words}", words=messages(errors)))


def _not_let_in() -> Part:
    return t("Shopify does not let Steward sign in. An admin can see why with steward doctor.")


def _code(error: Json) -> str | None:
    code: str | None = (error.get("extensions") or {}).get("code")
    return code


def _is_withheld(error: Json) -> bool:
    return _code(error) in ("ACCESS_DENIED", None) and (error.get("path") or [""])[-1] in PROTECTED_FIELDS


def _seconds_to_restore(answer: Json) -> float:
    """Return how long the app's points take to cover the query that was throttled."""
    try:
        cost = answer["extensions"]["cost"]
        points = cost["throttleStatus"]
        return float((cost["requestedQueryCost"] - points["currentlyAvailable"]) / points["restoreRate"])
    except (LookupError, TypeError, ZeroDivisionError):
        return SHORTEST_WAIT


def _throttled(seconds: float) -> Throttled:
    wait = timedelta(seconds=min(max(math.ceil(seconds), SHORTEST_WAIT), LONGEST_WAIT))
    return Throttled(t("Shopify has had too many requests. Please try again in a moment."), wait)
