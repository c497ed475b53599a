"""The order system's HTTP client. A clear refusal raises `Failure`; any other error leaves the outcome unknown."""

from __future__ import annotations

from decimal import Decimal
from functools import cache
from http import HTTPStatus
from typing import TYPE_CHECKING, Literal
from urllib.parse import quote

from bot.sdk import Context, Failure, Refusal, t
from bot.skills.refunds.orders import Order, Record
from bot.skills.refunds.settings import RefundsSettings

if TYPE_CHECKING:
    import httpx2

Ledger = Literal["refunds", "credits"]

# These are short, so that a third try still starts within 30 s after two that hang.
CONNECT_SECONDS, ANSWER_SECONDS = 2, 6
RETRYABLE = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
NOT_FOUND = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


def get_order(context: Context, order_id: str) -> Order:
    response = _send(context, "GET", f"orders/{_path_segment(order_id)}")
    if response.status_code in NOT_FOUND:
        raise Refusal(t("There is no order {order}.", order=order_id), field="order_id")
    return Order.model_validate_json(_check_status(response).content)


def pay(context: Context, ledger: Ledger, order_id: str, amount: Decimal, reason: str) -> str:
    """Create a refund or a credit under the run's idempotency key, and return its id."""
    body = {"order_id": order_id, "amount": f"{amount:f}", "reason": reason}
    response = _send(context, "POST", ledger, context.idempotency_key, body)
    return Record.model_validate_json(_check_status(response).content).id


def revoke_credit(context: Context, order_id: str, credit_id: str) -> None:
    response = _send(context, "DELETE", f"credits/{_path_segment(credit_id)}", f"{context.idempotency_key}-undo")
    # An earlier try may have revoked it. A system without this route also answers 404, so check the order.
    if response.status_code in NOT_FOUND and all(one.id != credit_id for one in get_order(context, order_id).credits):
        return
    _check_status(response)


def _send(
    context: Context, method: str, path: str, key: str | None = None, body: dict[str, str] | None = None
) -> httpx2.Response:
    settings = context.settings(RefundsSettings).refunds
    headers = {"Authorization": f"Bearer {context.secret(settings.token_env)}"}
    if key:
        headers["Idempotency-Key"] = key
    url = f"{settings.url.rstrip('/')}/{path}"
    timeout = (CONNECT_SECONDS, ANSWER_SECONDS, ANSWER_SECONDS, CONNECT_SECONDS)  # connect, read, write, pool
    return _client().request(method, url, headers=headers, json=body, timeout=timeout)


def _check_status(response: httpx2.Response) -> httpx2.Response:
    if response.is_client_error and response.status_code not in RETRYABLE:
        raise Failure(t("The order system refused, with HTTP status {status}.", status=response.status_code))
    return response.raise_for_status()


def _path_segment(name: str) -> str:
    """Return the name quoted as one segment of a URL path. Refuse dots alone, which would leave the route."""
    if not name.strip("."):
        raise Refusal(t("The order system cannot be asked about {name}.", name=name))
    return quote(name, safe="")


@cache
def _client() -> httpx2.Client:
    import httpx2  # slow to import, and most commands never reach the order system

    return httpx2.Client(follow_redirects=False, mounts={"all://127.0.0.1": None})  # no proxy can reach loopback
