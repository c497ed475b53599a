"""The order system's records, and its HTTP client.

A clear refusal raises `Failure`; any other error leaves the outcome unknown.
"""

from __future__ import annotations

from decimal import Decimal
from functools import cache
from http import HTTPStatus
from typing import TYPE_CHECKING, Annotated, Literal
from urllib.parse import quote

from pydantic import ConfigDict, Field, StringConstraints

from bot.sdk import Arguments, Context, Fact, Failure, Money, Part, Refusal, t
from bot.sdk.settings import Amount, Word
from bot.skills.refunds.settings import RefundsSettings

if TYPE_CHECKING:
    import httpx2

OrderId = Annotated[str, Field(min_length=1, max_length=100, description="The order's number, such as SO-1042.")]
CurrencyCode = Annotated[str, StringConstraints(pattern=r"^[A-Za-z]{3}$", to_upper=True)]
Ledger = Literal["refunds", "credits"]

# These are short, so that a third try still starts within 30 s after two that hang.
CONNECT_SECONDS, ANSWER_SECONDS = 2, 6
RETRYABLE = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
NOT_FOUND = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


class Record(Arguments):
    """An object in the order system. Fields that Steward does not know are ignored."""

    model_config = ConfigDict(extra="ignore")

    id: Word


class Payment(Record):
    amount: Amount


class Order(Record):
    paid: Amount
    currency: CurrencyCode
    refunds: list[Payment]
    credits: list[Payment]
    customer: str | None = None
    item: str | None = None
    quantity: int | None = None
    status: str | None = None

    @property
    def refunded(self) -> Decimal:
        return sum((refund.amount for refund in self.refunds), Decimal(0))

    @property
    def credited(self) -> Decimal:
        return sum((credit.amount for credit in self.credits), Decimal(0))

    @property
    def given(self) -> Decimal:
        return self.refunded + self.credited

    @property
    def left(self) -> Decimal:
        """The most that may still be given back. Refunds and credits count together against what was paid."""
        return max(self.paid - self.given, Decimal(0))

    def money(self, amount: Decimal) -> Money:
        return Money(amount, self.currency)

    def facts(self) -> list[Fact]:
        """Return the fields that every card about this order shows."""
        item: Part = self.item or "–"
        if self.item and self.quantity:
            item = t("{item} × {quantity}", item=self.item, quantity=self.quantity)
        return [Fact(t("Item"), item), Fact(t("Paid"), self.money(self.paid))]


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
