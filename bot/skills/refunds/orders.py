"""Orders and their payments, in the form that every provider gives them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from typing import Annotated

from babel.numbers import get_currency_precision
from pydantic import Field, StringConstraints

from bot.sdk import Fact, Money, Part, t

OrderId = Annotated[str, Field(min_length=1, max_length=100, description="The order's number, such as SO-1042.")]
CurrencyCode = Annotated[str, StringConstraints(pattern=r"^[A-Za-z]{3}$", to_upper=True)]
TEST_ACCOUNT = Fact(t("Test account"), t("No real money moves."))


class Status(StrEnum):
    """How far a refund or a credit has come."""

    PAID = "paid"
    PENDING = "pending"  # accepted, and the money has not moved yet
    FAILED = "failed"


@dataclass(frozen=True)
class Payment:
    """A refund or a store credit."""

    id: str
    amount: Decimal
    status: Status = Status.PAID
    why: Part | None = None  # it is pending or has failed, as a sentence in plain words


@dataclass(frozen=True)
class Order:
    """What a customer paid for, and what they have been given back. Amounts are in the currency that they paid in."""

    id: str  # as the provider spells it, and the same for every name that it has
    paid: Decimal
    currency: str
    refunds: Sequence[Payment] = ()  # pending ones too, but none that failed
    credits: Sequence[Payment] = ()  # none that was taken back
    customer: str | None = None
    email: str | None = None
    item: str | None = None
    quantity: int | None = None
    status: str | None = None
    placed_at: datetime | None = None
    is_test: bool = False  # no real money moves
    step: Decimal | None = None  # the smallest amount that the provider pays, where that is not the currency's own
    no_refund: Part | None = None  # why it cannot be refunded, such as a dispute
    no_credit: Part | None = None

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

    @property
    def unit(self) -> Decimal:
        """What every amount that is given back must be a multiple of."""
        return self.step or Decimal(1).scaleb(-get_currency_precision(self.currency))

    @property
    def goods(self) -> Part:
        if self.item and self.quantity:
            return t("{item} × {quantity}", item=self.item, quantity=self.quantity)
        return self.item or "–"

    def money(self, amount: Decimal) -> Money:
        return Money(amount, self.currency)

    def facts(self) -> list[Fact]:
        """Return the fields that every card about this order shows."""
        account = [TEST_ACCOUNT] if self.is_test else []
        return [Fact(t("Item"), self.goods), Fact(t("Paid"), self.money(self.paid)), *account]
