"""Stripe's objects, as far as Steward reads them, and what they mean as orders and payments."""

from collections.abc import Sequence
from datetime import UTC, datetime
from decimal import Decimal

from pydantic import BaseModel, ConfigDict

from bot.sdk import Failure, Money, Part, t
from bot.skills.refunds.orders import CurrencyCode, Order, Payment, Status

# The names of the metadata that Steward writes.
KEY, REASON, ORDER, UNDOES = "steward_key", "steward_reason", "steward_order", "steward_undoes"

# Stripe counts every other currency in hundredths, even where Babel gives it no decimals, as with ISK and HUF.
IN_WHOLE_UNITS = {
    "BIF", "CLP", "DJF", "GNF", "JPY", "KMF", "KRW", "MGA", "PYG", "RWF", "VND", "VUV", "XAF", "XOF", "XPF",
}  # fmt: skip
IN_THOUSANDTHS = {"BHD", "JOD", "KWD", "OMR", "TND"}
UNCLEAR_CURRENCY = "UGX"  # Stripe's docs give it both in whole units and in hundredths

NO_CUSTOMER = t("This payment has no customer at Stripe, so there is no balance to hold a credit.")
WHY_PENDING = {
    "processing": t("Stripe is still processing it."),
    "insufficient_funds": t("The account's balance at Stripe is too low. It is paid once the balance covers it."),
    "charge_pending": t("The customer's own payment has not cleared yet."),
}
WHY_FAILED = {
    "lost_or_stolen_card": t("The card was reported lost or stolen."),
    "expired_or_canceled_card": t("The card has expired or was cancelled."),
    "charge_for_pending_refund_disputed": t("The customer has disputed this payment with their bank."),
    "insufficient_funds": t("The account's balance at Stripe stayed too low."),
    "declined": t("The customer's bank declined it."),
    "merchant_request": t("It was cancelled at Stripe."),
}


def from_minor_units(count: int, currency: str) -> Decimal:
    return Decimal(count).scaleb(-_decimals(currency))


def to_minor_units(money: Money) -> int:
    """Return the amount as Stripe counts it. It is never rounded."""
    if money.amount <= 0 or money.amount % _step(money.currency):
        raise Failure(t("Stripe cannot pay {amount}.", amount=money))
    return int(money.amount.scaleb(_decimals(money.currency)))


def _decimals(currency: str) -> int:
    if currency == UNCLEAR_CURRENCY:
        raise Failure(t("I cannot be sure of Stripe's amounts in {currency}. Please use Stripe.", currency=currency))
    return 0 if currency in IN_WHOLE_UNITS else 3 if currency in IN_THOUSANDTHS else 2


def _step(currency: str) -> Decimal:
    """Return the smallest amount that Stripe pays. It takes no thousandths, and no fraction of a króna."""
    return Decimal(1) if currency in IN_WHOLE_UNITS or currency == "ISK" else Decimal("0.01")


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, hide_input_in_errors=True)


class Customer(Record):
    id: str
    name: str | None = None
    email: str | None = None
    currency: str | None = None  # set by their first invoice or balance entry
    created: int = 0
    deleted: bool = False  # and then it has nothing but its id


class Movement(Record):
    id: str
    amount: int
    currency: CurrencyCode
    metadata: dict[str, str] | None = None

    def noted(self, name: str) -> str | None:
        return (self.metadata or {}).get(name)


class Refund(Movement):
    status: str | None
    pending_reason: str | None = None
    failure_reason: str | None = None

    def as_payment(self) -> Payment:
        return Payment(self.id, from_minor_units(self.amount, self.currency), *self._outcome())

    def _outcome(self) -> tuple[Status, Part | None]:
        match self.status:
            case "succeeded":
                return Status.PAID, None
            case "failed":
                return Status.FAILED, WHY_FAILED.get(self.failure_reason or "", t("Stripe gave no reason."))
            case "canceled":
                return Status.FAILED, WHY_FAILED.get(self.failure_reason or "", WHY_FAILED["merchant_request"])
            case "requires_action":
                return Status.PENDING, t("Stripe is waiting for the customer to say where the money should go.")
        return Status.PENDING, WHY_PENDING.get(self.pending_reason or "", WHY_PENDING["processing"])


class BalanceEntry(Movement):
    """A change to what a customer owes, so a credit is negative."""

    ending_balance: int

    def as_payment(self) -> Payment:
        return Payment(self.id, from_minor_units(-self.amount, self.currency))


class RefundPage(Record):
    data: list[Refund] = []
    has_more: bool = False


class BillingDetails(Record):
    name: str | None = None
    email: str | None = None


class Charge(Record):
    """A charge with its customer and refunds expanded. An intent that nobody has tried to pay reads as one too."""

    id: str
    currency: CurrencyCode
    created: int
    livemode: bool
    status: str
    payment_intent: str | None = None
    captured: bool = False
    amount_captured: int | None = None
    disputed: bool = False
    description: str | None = None
    receipt_email: str | None = None
    billing_details: BillingDetails | None = None
    customer: Customer | None = None
    refunds: RefundPage | None = None

    @property
    def order_id(self) -> str:
        return self.payment_intent or self.id

    @property
    def credit_holder(self) -> Customer | None:
        return self.customer if self.customer and not self.customer.deleted else None

    def as_order(self, refunds: Sequence[Refund], entries: Sequence[BalanceEntry]) -> Order:
        """Return the order, from all its refunds and its customer's balance entries, each newest first."""
        is_paid = self.status == "succeeded" and self.captured
        status, obstacle = self._standing()
        undone = {entry.noted(UNDOES) for entry in entries}
        credits = [one for one in entries if one.noted(ORDER) == self.order_id and one.amount < 0]
        payments = [refund.as_payment() for refund in reversed(refunds)]
        billing = self.billing_details or BillingDetails()
        customer = self.customer or billing
        return Order(
            id=self.order_id,
            paid=from_minor_units((self.amount_captured or 0) if is_paid else 0, self.currency),
            currency=self.currency,
            refunds=[one for one in payments if is_paid and one.status is not Status.FAILED],
            credits=[one.as_payment() for one in reversed(credits) if one.id not in undone],
            customer=customer.name or billing.name,
            email=self.receipt_email or customer.email or billing.email,
            item=self.description,
            status=status,
            placed_at=datetime.fromtimestamp(self.created, UTC),
            is_test=not self.livemode,
            step=_step(self.currency),
            no_refund=obstacle,
            no_credit=obstacle or (None if self.credit_holder else NO_CUSTOMER),
        )

    def _standing(self) -> tuple[str, Part | None]:
        """Return a word for the payment's state, and why nothing can be given back on it, if that is so."""
        if self.disputed:
            return "disputed", t("The customer has disputed this payment with their bank.")
        if self.status == "pending":
            return "pending", t("The customer's own payment has not cleared yet.")
        if self.status != "succeeded":
            return "unpaid", t("This payment did not go through, so no money was taken.")
        if not self.captured:
            return "uncaptured", t("This payment was authorised but not captured, so no money was taken.")
        return "paid", None
