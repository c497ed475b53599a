"""The stand-in's orders and store credit, as the dicts that graphql-core resolves fields from."""

import itertools
import re
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from graphql import GraphQLError

BUYER = "mia@example.org"
CARD = "shopify_payments"
TERM = re.compile(r'(name|email):"((?:[^"\\]|\\.)*)"(?: OR |$)')


def money(amount, currency):
    return {"amount": str(amount), "currencyCode": currency}


def money_bag(amount, currency):
    """The shop keeps its books in a currency that no customer pays in, so reading the wrong one shows."""
    return {"presentmentMoney": money(amount, currency), "shopMoney": money(Decimal(amount) * 7, "DKK")}


def connection(items):
    def page(info, first, reverse=False, **_):
        return {"nodes": (items[::-1] if reverse else items)[:first], "pageInfo": {"hasNextPage": len(items) > first}}

    return page


def user_error(message):
    return {"userErrors": [{"message": message}]}


class Store:
    def __init__(self):
        self.prefix, self.suffix, self.is_development = "#", "", False
        self.accounts_version = "NEW_CUSTOMER_ACCOUNTS"
        self.orders, self.refunds, self.accounts = [], [], {}
        self.searches = []  # each as its terms: (field, text)
        self.keys = {}  # the input and the result of each refund, by its idempotency key
        self.statuses = {}  # what a refund's transaction comes to at each gateway, if not SUCCESS
        self.refund_error = None
        self._numbers = itertools.count(5_000_000_000_001)
        self._times = (datetime(2026, 10, 1, tzinfo=UTC) + timedelta(minutes=n) for n in itertools.count())

    def sell(self, name="#1001", currency="USD", *, paid=None, items=(("Flask", 2),), **fields):
        """Add an order. `paid` has the amount that each gateway took."""
        number, paid = next(self._numbers), paid or {CARD: "129.0"}
        order = {
            "id": f"gid://shopify/Order/{number}",
            "legacyResourceId": str(number),
            "name": name,
            "email": BUYER,
            "test": False,
            "refundable": True,
            "processedAt": self._now(),
            "displayFinancialStatus": "PAID",
            "displayFulfillmentStatus": "FULFILLED",
            "customer": {"id": "gid://shopify/Customer/7", "firstName": "Mia", "lastName": "Berg"},
            "currency": currency,
            "totalReceivedSet": money_bag(sum(map(Decimal, paid.values())), currency),
            "lineItems": connection([{"name": item, "quantity": quantity} for item, quantity in items]),
            "disputes": [],
            "transactions": [self._transaction("SALE", gateway, amount, currency) for gateway, amount in paid.items()],
            "refunds": [],
            "suggestedRefund": lambda info, suggestFullRefund, **_: self._suggestion(order, suggestFullRefund),  # noqa: N803
        }
        order.update(fields)
        self.orders.append(order)
        return order

    def refunded(self):
        """Return the gateway and the amount of each transaction of each refund."""
        return [[(one["gateway"], one["value"]) for one in refund["sent"]] for refund in self.refunds]

    def balance(self):
        return sum(one["value"] for account in self.accounts.values() for one in account["history"])

    def spend(self, amount):
        [account] = self.accounts.values()
        self._take(account, Decimal(amount), "ORDER_PAYMENT")

    def root(self):
        entries = [one for account in self.accounts.values() for one in account["history"]]
        return {
            "shop": {
                "orderNumberFormatPrefix": self.prefix,
                "orderNumberFormatSuffix": self.suffix,
                "plan": {"partnerDevelopment": self.is_development},
                "customerAccountsV2": {"customerAccountsVersion": self.accounts_version},
            },
            "order": lambda info, id: _with_id(self.orders, id),
            "orders": self._search,
            "refund": lambda info, id: _with_id([one for order in self.orders for one in order["refunds"]], id),
            "node": lambda info, id: _with_id(entries, id),
            "refundCreate": self._refund_once,
            "storeCreditAccountCredit": lambda info, id, **given: self._credit(id, **given["creditInput"]),
            "storeCreditAccountDebit": lambda info, id, **given: self._debit(id, given["debitInput"]["debitAmount"]),
        }

    def _search(self, info, query="", **page):
        """Like Shopify's, this search is loose: it also finds what only starts with the text."""
        assert not TERM.sub("", query), f"{query} holds more than quoted terms"
        terms = [(field, re.sub(r"\\(.)", r"\1", text)) for field, text in TERM.findall(query)]
        self.searches.append(terms)

        def is_hit(order):
            return not terms or any((order[field] or "").lower().startswith(text.lower()) for field, text in terms)

        return connection(list(filter(is_hit, self.orders)))(info, **page)

    def _suggestion(self, order, in_full):
        suggested = [
            {"parentTransaction": payment, "amountSet": left, "maximumRefundableSet": left}
            for payment in order["transactions"]
            if in_full and payment["kind"] == "SALE" and _refundable(order, payment)
            for left in [money_bag(_refundable(order, payment), order["currency"])]
        ]
        return {"suggestedTransactions": suggested}

    def _refund_once(self, info, input):
        if not (key := info.context["idempotency_key"]):
            raise GraphQLError("The @idempotent directive is required for this mutation but was not provided.")
        if key not in self.keys:
            self.keys[key] = (input, self._refund(input))
        first_input, result = self.keys[key]
        return result if input == first_input else user_error("This idempotency key was used with other parameters.")

    def _refund(self, asked):
        order = _with_id(self.orders, asked["orderId"])
        if self.refund_error:
            return user_error(self.refund_error)
        if asked.get("currency") != order["currency"]:
            return user_error("Currency must match the order's presentment currency")
        sent = []
        for one in asked["transactions"]:
            payment = _with_id(order["transactions"], one["parentId"])
            assert (one["kind"], one["gateway"], one["orderId"]) == ("REFUND", payment["gateway"], order["id"])
            if Decimal(one["amount"]) > _refundable(order, payment):
                return user_error("Refund amount is greater than net payment received")
            made = self._transaction("REFUND", one["gateway"], one["amount"], order["currency"])
            sent.append(made | {"parent": payment["id"], "status": self.statuses.get(one["gateway"], "SUCCESS")})
        refund = {"id": self._id("Refund"), "note": asked.get("note"), "transactions": connection(sent)}
        refund |= {"sent": sent, "asked": asked}
        order["transactions"] += sent
        order["refunds"].append(refund)
        self.refunds.append(refund)
        return {"refund": refund, "userErrors": []}

    def _credit(self, customer, **asked):
        amount, currency = Decimal(asked["creditAmount"]["amount"]), asked["creditAmount"]["currencyCode"]
        assert not asked["notify"]
        if amount > 10_000:
            return user_error("The operation would cause the account's credit limit to be exceeded")
        history = []
        new = {"id": self._id("StoreCreditAccount"), "history": history, "transactions": connection(history)}
        account = self.accounts.setdefault((customer, currency), new | {"currency": currency})
        credit = self._entry(account, "Credit", amount, "ADJUSTMENT")
        credit |= {"left": amount, "remainingAmount": lambda info: money(credit["left"], currency)}
        return {"storeCreditAccountTransaction": credit, "userErrors": []}

    def _debit(self, account_id, asked):
        account, amount = _with_id(self.accounts.values(), account_id), Decimal(asked["amount"])
        assert asked["currencyCode"] == account["currency"]
        if amount > sum(one["value"] for one in account["history"]):
            return user_error("The store credit account does not have sufficient funds to satisfy the request")
        return {"storeCreditAccountTransaction": self._take(account, amount, "ADJUSTMENT"), "userErrors": []}

    def _take(self, account, amount, event):
        """A debit names no credit. It uses up the oldest first."""
        rest = amount
        for credit in (one for one in account["history"] if "left" in one):
            taken = min(rest, credit["left"])
            credit["left"], rest = credit["left"] - taken, rest - taken
        return self._entry(account, "Debit", -amount, event)

    def _entry(self, account, kind, amount, event):
        name = f"StoreCreditAccount{kind}Transaction"
        entry = {"__typename": name, "id": self._id(name), "account": account, "event": event, "createdAt": self._now()}
        entry |= {"value": amount, "amount": money(amount, account["currency"])}
        account["history"].append(entry)
        return entry

    def _transaction(self, kind, gateway, amount, currency):
        return {
            "id": self._id("OrderTransaction"),
            "kind": kind,
            "status": "SUCCESS",
            "gateway": gateway,
            "manualPaymentGateway": gateway == "Bank Deposit",
            "value": Decimal(amount),
            "amountSet": money_bag(amount, currency),
        }

    def _id(self, kind):
        return f"gid://shopify/{kind}/{next(self._numbers)}"

    def _now(self):
        return f"{next(self._times):%Y-%m-%dT%H:%M:%SZ}"


def _with_id(records, wanted):
    return next((one for one in records if one["id"] == wanted), None)


def _refundable(order, payment):
    refunds = [one for one in order["transactions"] if one.get("parent") == payment["id"]]
    return payment["value"] - sum(one["value"] for one in refunds if one["status"] not in ("FAILURE", "ERROR"))
