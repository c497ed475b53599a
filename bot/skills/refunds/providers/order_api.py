"""A shop's own order system, which answers the few routes that Steward defines."""

from __future__ import annotations

from collections.abc import Iterator
from http import HTTPStatus
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BeforeValidator, ConfigDict

from bot.sdk import Arguments, Failure, Money, Problem, Refusal, t
from bot.sdk.settings import Amount, Word
from bot.skills.refunds.orders import CurrencyCode, Order, Payment
from bot.skills.refunds.providers.base import MOST_FOUND, Provider, path_segment, send

if TYPE_CHECKING:
    import httpx2

RETRYABLE = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
NOT_FOUND = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
NO_SUCH_ROUTE = (*NOT_FOUND, HTTPStatus.BAD_REQUEST, HTTPStatus.METHOD_NOT_ALLOWED, HTTPStatus.NOT_IMPLEMENTED)
NOT_LET_IN = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)


class Record(Arguments):
    """An object in the order system. Fields that Steward does not know are ignored."""

    model_config = ConfigDict(extra="ignore")

    id: Word


class PaymentRecord(Record):
    amount: Amount


class OrderRecord(Record):
    paid: Amount
    currency: CurrencyCode
    refunds: list[PaymentRecord]
    credits: list[PaymentRecord]
    customer: str | None = None
    # A system may have used this name for something else before Steward read it.
    email: Annotated[str | None, BeforeValidator(lambda value: value if isinstance(value, str) else None)] = None
    item: str | None = None
    quantity: int | None = None
    status: str | None = None

    def as_order(self) -> Order:
        refunds, credits = ([Payment(one.id, one.amount) for one in listed] for listed in (self.refunds, self.credits))
        return Order(**self.model_dump(exclude={"refunds", "credits"}), refunds=refunds, credits=credits)


class OrderList(Arguments):
    model_config = ConfigDict(extra="ignore")

    orders: list[OrderRecord]


class OrderApi(Provider):
    """The order system must give a repeated key its first answer, for ever. What it accepts is paid."""

    def order(self, order_id: str) -> Order | None:
        response = self._send("GET", f"orders/{path_segment(order_id)}")
        if response.status_code in NOT_FOUND:
            return None
        return OrderRecord.model_validate_json(_checked(response).content).as_order()

    def orders_of(self, email: str) -> list[Order]:
        response = self._send("GET", "orders", params={"email": email})
        if response.status_code in NO_SUCH_ROUTE:
            raise Refusal(t("The order system cannot search by address. Please give me the order's number."))
        listed = OrderList.model_validate_json(_checked(response).content).orders
        # A system that ignores the query would list other customers' orders.
        return [one.as_order() for one in listed if (one.email or "").casefold() == email.casefold()][:MOST_FOUND]

    def refund(self, order_id: str, amount: Money, key: str, reason: str) -> Payment:
        return self._pay("refunds", order_id, amount, key, reason)

    def refund_now(self, order_id: str, refund_id: str) -> Payment:
        raise LookupError("this refund was made by another provider, since the order system's are never followed")

    def credit(self, order_id: str, amount: Money, key: str, reason: str) -> Payment:
        return self._pay("credits", order_id, amount, key, reason)

    def revoke_credit(self, order_id: str, credit_id: str, key: str) -> None:
        response = self._send("DELETE", f"credits/{path_segment(credit_id)}", key)
        # An earlier try may have revoked it. A system without this route also answers 404, so check the order.
        order = self.order(order_id) if response.status_code in NOT_FOUND else None
        if order is None or any(one.id == credit_id for one in order.credits):
            _checked(response)

    def check(self) -> Iterator[Problem]:
        if self._send("GET", "orders/steward-doctor").status_code in NOT_LET_IN:
            yield Problem(("refunds", "token_env"), f"the order system refuses {self.settings.token_env}; correct it")

    def _pay(self, ledger: str, order_id: str, amount: Money, key: str, reason: str) -> Payment:
        body = {"order_id": order_id, "amount": f"{amount.amount:f}", "reason": reason}
        response = self._send("POST", ledger, key, json=body)
        return Payment(Record.model_validate_json(_checked(response).content).id, amount.amount)

    def _send(self, method: str, path: str, key: str | None = None, **request: Any) -> httpx2.Response:
        headers = {"Authorization": f"Bearer {self.secret}"} | ({"Idempotency-Key": key} if key else {})
        return send(method, f"{self.settings.address}/{path}", headers=headers, **request)


def _checked(response: httpx2.Response) -> httpx2.Response:
    if response.is_client_error and response.status_code not in RETRYABLE:
        raise Failure(t("The order system refused, with HTTP status {status}.", status=response.status_code))
    return response.raise_for_status()
