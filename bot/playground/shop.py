"""A sample order system on loopback, for the demo and the tests. It honours idempotency keys, and fails on demand."""

import json
import threading
from dataclasses import dataclass
from decimal import Decimal
from urllib.parse import parse_qs, unquote

from bot.playground.loopback import HangUp, Loopback, Request, Response

TOKEN_ENV = "SHOP_TOKEN"
LEDGERS = ("refunds", "credits")


@dataclass(frozen=True)
class Order:
    id: str
    item: str
    paid: str
    currency: str = "USD"
    quantity: int = 1
    customer: str = "Sam Sample"
    status: str = "delivered"
    email: str | None = None


@dataclass
class Payment:
    id: str
    ledger: str
    order_id: str
    amount: str
    reason: str
    key: str | None  # none where it was made in the shop itself
    revoked: bool = False


ORDERS = (
    Order("SO-1042", "Blue flask", "129.00", email="sam.sample@example.org"),
    Order("SO-1043", "Desk lamp", "90.00", quantity=2, customer="Sasha Sample", email="sasha.sample@example.org"),
    Order("SO-1044", "Tea set", "64.00", "EUR", customer="Sofia Sample", email="sofia.sample@example.org"),
    Order(
        "SO-1045", "Standing desk", "500.00", customer="Sven Sample", status="shipped", email="sven.sample@example.org"
    ),
    Order("SO-1046", "Milk jug", "18.00", "EUR", customer="Sofia Sample", email="sofia.sample@example.org"),
)


class Shop:
    """An order system that pays whatever it is told to, so that a test sees only Steward's own limits."""

    def __init__(self, token: str = "sample-shop-token") -> None:
        self.token = token
        self.orders = {order.id: order for order in ORDERS}
        self.payments: list[Payment] = []
        self.requests: list[Request] = []
        self.lose_replies = 0  # this many writes are carried out, and never answered
        self.failures: dict[str, int | Response] = {}  # by HTTP method: what it answers instead of acting
        self.hangs: set[str] = set()  # HTTP methods that are carried out, and then kept waiting until `close`
        self._lock, self._closing = threading.Lock(), threading.Event()
        self.record("refunds", "SO-1043", "15.00")
        self._server = Loopback(self._answer)
        self.url = self._server.url

    def add(self, order: Order) -> None:
        self.orders[order.id.upper()] = order

    def record(self, ledger: str, order_id: str, amount: str, reason: str = "", key: str | None = None) -> Payment:
        payment = Payment(f"{ledger[0].upper()}-{len(self.payments) + 1}", ledger, order_id, amount, reason, key)
        self.payments.append(payment)
        return payment

    @property
    def refunds(self) -> list[Decimal]:
        """What Steward has refunded, oldest first."""
        return [Decimal(payment.amount) for payment in self._unrevoked("refunds") if payment.key]

    @property
    def credits(self) -> list[Decimal]:
        """What Steward has granted and not taken back, oldest first."""
        return [Decimal(payment.amount) for payment in self._unrevoked("credits") if payment.key]

    def close(self) -> None:
        self._closing.set()
        self._server.close()

    def _answer(self, request: Request) -> Response:
        with self._lock:
            self.requests.append(request)
            if request.headers.get("authorization") != f"Bearer {self.token}":
                return _error(401)
            if failure := self.failures.get(request.method):
                return failure if isinstance(failure, Response) else _error(failure)
            response = self._act(request)
            if request.method != "GET" and self.lose_replies:
                self.lose_replies -= 1
                raise HangUp
        if request.method in self.hangs:
            self._closing.wait()
        return response

    def _act(self, request: Request) -> Response:
        key = request.headers.get("idempotency-key")
        match request.method, [unquote(step) for step in request.path.split("/")[1:]]:
            case "GET", ["orders", order_id]:
                return self._show(order_id)
            case "GET", ["orders"]:
                return self._search(parse_qs(request.query).get("email", [""])[0])
            case "POST", [ledger] if ledger in LEDGERS:
                return self._pay(ledger, key, json.loads(request.body)) if key else _error(400)
            case "DELETE", ["credits", credit_id]:
                return self._revoke(credit_id) if key else _error(400)
        return _error(404)

    def _show(self, order_id: str) -> Response:
        if (order := self.orders.get(order_id.upper())) is None:
            return _error(404)
        return Response.json(self._with_history(order))

    def _search(self, email: str) -> Response:
        if not email:
            return _error(400)
        found = [order for order in self.orders.values() if (order.email or "").casefold() == email.casefold()]
        return Response.json({"orders": [self._with_history(order) for order in reversed(found)]})

    def _with_history(self, order: Order) -> dict[str, object]:
        history = {
            ledger: [
                {"id": one.id, "amount": one.amount} for one in self._unrevoked(ledger) if one.order_id == order.id
            ]
            for ledger in LEDGERS
        }
        return vars(order) | history

    def _pay(self, ledger: str, key: str, body: dict[str, str]) -> Response:
        if (order := self.orders.get(body["order_id"].upper())) is None:
            return _error(404)
        earlier = next((payment for payment in self.payments if payment.key == key), None)
        payment = earlier or self.record(ledger, order.id, body["amount"], body["reason"], key)
        return Response.json({"id": payment.id}, 201)

    def _revoke(self, credit_id: str) -> Response:
        if (credit := next((one for one in self._unrevoked("credits") if one.id == credit_id), None)) is None:
            return _error(404)
        credit.revoked = True
        return Response(status=204)

    def _unrevoked(self, ledger: str) -> list[Payment]:
        return [payment for payment in self.payments if payment.ledger == ledger and not payment.revoked]


def _error(status: int) -> Response:
    return Response.json({"error": status}, status)
