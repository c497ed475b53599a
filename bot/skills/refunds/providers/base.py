"""What Steward asks of a system that holds orders, and the HTTP client that all of them use."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from datetime import timedelta
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar
from urllib.parse import quote

from bot.sdk import Money, Problem, Refusal, t
from bot.skills.refunds.orders import Order, Payment
from bot.skills.refunds.settings import OrderSystemSettings

if TYPE_CHECKING:
    import httpx2

# These are short, so that a third try still starts within 30 s after two that hang.
CONNECT_SECONDS, ANSWER_SECONDS = 2, 6
MOST_FOUND = 10  # orders, in a search by address


class Provider(ABC):
    """One account at a payment service or an order system. Many threads may use it at once.

    A method raises `Failure` where it surely changed nothing, with the provider's reason in plain words, and
    `Throttled` where it changed nothing and should be called again. Any other error leaves the outcome unknown.
    """

    may_fail_for: ClassVar[timedelta | None] = None  # how long after it was paid a refund can still fail

    def __init__(self, settings: OrderSystemSettings, secret: str) -> None:
        self.settings, self.secret = settings, secret

    @abstractmethod
    def order(self, order_id: str) -> Order | None:
        """Return the order by any of its names, or None if there is none."""

    @abstractmethod
    def orders_of(self, email: str) -> list[Order]:
        """Return the newest orders of the customer with this address, newest first, and `MOST_FOUND` at most."""

    @abstractmethod
    def refund(self, order_id: str, amount: Money, key: str, reason: str) -> Payment:
        """Refund the amount, or return the refund that was made under this key, however long ago that was."""

    @abstractmethod
    def refund_now(self, order_id: str, refund_id: str) -> Payment:
        """Return a refund as it stands now."""

    @abstractmethod
    def credit(self, order_id: str, amount: Money, key: str, reason: str) -> Payment:
        """Grant a store credit, as `refund` does a refund. Where credits have no key, this is called only once."""

    @abstractmethod
    def revoke_credit(self, order_id: str, credit_id: str, key: str) -> None:
        """Take a credit back, or refuse if it has been spent. It is never taken twice."""

    @abstractmethod
    def check(self) -> Iterator[Problem]:
        """Yield what is wrong with the account's key and its permissions. This moves no money."""


def send(method: str, url: str, **request: Any) -> httpx2.Response:
    """Send one request, which is never repeated or redirected."""
    timeout = (CONNECT_SECONDS, ANSWER_SECONDS, ANSWER_SECONDS, CONNECT_SECONDS)  # connect, read, write, pool
    return _client().request(method, url, timeout=timeout, **request)


def path_segment(name: str) -> str:
    """Return the name quoted as one segment of a URL path. Refuse dots alone, which would leave the route."""
    if not name.strip("."):
        raise Refusal(t("The order system cannot be asked about {name}.", name=name))
    return quote(name, safe="")


@cache
def _client() -> httpx2.Client:
    import httpx2  # slow to import, and most commands never reach the order system

    return httpx2.Client(follow_redirects=False, mounts={"all://127.0.0.1": None})  # no proxy can reach loopback
