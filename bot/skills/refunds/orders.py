"""An order and its payments, as the order system returns them."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated

from pydantic import ConfigDict, Field, StringConstraints

from bot.sdk import Arguments, Fact, Money, Part, t
from bot.sdk.settings import Amount, Word

OrderId = Annotated[str, Field(min_length=1, max_length=100, description="The order's number, such as SO-1042.")]
CurrencyCode = Annotated[str, StringConstraints(pattern=r"^[A-Za-z]{3}$", to_upper=True)]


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
        return _total(self.refunds)

    @property
    def credited(self) -> Decimal:
        return _total(self.credits)

    @property
    def left_to_refund(self) -> Decimal:
        return max(self.paid - self.refunded, Decimal(0))

    @property
    def left_to_credit(self) -> Decimal:
        """The most that may still be credited. Credits use this up, but do not reduce what may be refunded."""
        return max(self.left_to_refund - self.credited, Decimal(0))

    def money(self, amount: Decimal) -> Money:
        return Money(amount, self.currency)

    def facts(self) -> list[Fact]:
        """Return the fields that every card about this order shows."""
        item: Part = self.item or "–"
        if self.item and self.quantity:
            item = t("{item} × {quantity}", item=self.item, quantity=self.quantity)
        return [Fact(t("Order"), self.id), Fact(t("Item"), item), Fact(t("Paid"), self.money(self.paid))]


def _total(payments: Iterable[Payment]) -> Decimal:
    return sum((payment.amount for payment in payments), Decimal(0))
