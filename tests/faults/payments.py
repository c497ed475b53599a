"""Stripe in a fault run, where some refunds wait and then fail, and what it has paid."""

import random
from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal

from bot.runtime.steward import real_time
from tests.skills.refunds.stripe.stand_in import ENTRY, StripeStandIn

ENDINGS = {None: 80, "succeeded": 12, "failed": 8}  # of refunds, with their weights; all but the first are pending
PENDING_FOR = timedelta(seconds=3)
UNCLEAR_ANSWERS = {None: 94, "server_errors": 3, "conflicts": 3}  # to writes that are carried out


@dataclass(frozen=True)
class Payment:
    kind: str  # refund or credit
    order_id: str
    amount: Decimal
    tag: str
    address: str
    has_moved: bool


class UnsteadyStripe(StripeStandIn):
    def __init__(self, seed):
        self.counts = Counter()
        self._rng = random.Random(f"{seed} payments")
        self._pending = {}  # by refund: when it ends, and how
        super().__init__(real_time)

    def add_orders(self, count):
        """Add that many orders, two for each customer, and return their ids."""
        customers = [self.add_customer(f"buyer{number}@example.org") for number in range(count // 2 + 1)]
        return [self.sell(100_000, customer=customers[number // 2]) for number in range(count)]

    def payments(self):
        """Return every refund and credit, oldest first."""
        return [self._payment(one) for one in list(self.objects.values()) if one["object"] in ("refund", ENTRY)]

    def _payment(self, made):
        is_refund, notes = made["object"] == "refund", made["metadata"]
        order = self.objects[made["payment_intent"] if is_refund else notes["steward_order"]]
        return Payment(
            kind="refund" if is_refund else "credit",
            order_id=order["id"],
            amount=Decimal(abs(made["amount"])) / 100,
            tag=notes["steward_reason"],
            address=self.objects[order["customer"]]["email"],
            has_moved=not is_refund or made["status"] == "succeeded",
        )

    def _act(self, request):
        for refund, (at, ending) in list(self._pending.items()):
            if at <= self.clock():
                self.settle(refund, ending, "declined")
                del self._pending[refund]
        return super()._act(request)

    def _once(self, key, asked, action):
        if switch := self._choose(UNCLEAR_ANSWERS):
            setattr(self, switch, 1)
            self.counts["Stripe: writes done, and answered with a 409 or a 500"] += 1
        return super()._once(key, asked, action)

    def _refund(self, *arguments):
        refund = super()._refund(*arguments)
        if ending := self._choose(ENDINGS):
            self.settle(refund["id"], "pending", "processing")
            self._pending[refund["id"]] = self.clock() + PENDING_FOR, ending
            self.counts[f"Stripe: refunds that were pending, and {ending}"] += 1
        return refund

    def _choose(self, weighted):
        return self._rng.choices(list(weighted), weighted.values())[0]
