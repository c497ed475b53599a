"""A shop at Shopify: its orders, their refunds, and its customers' store credit."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal

from bot.sdk import Failure, Listing, Money, Problem, Refusal, UnknownOutcome, t
from bot.skills.refunds.orders import Order, Payment
from bot.skills.refunds.providers.base import MOST_FOUND, Provider
from bot.skills.refunds.providers.shopify import queries
from bot.skills.refunds.providers.shopify.client import AdminApi, Json, NotSent, Reply, SetupFault, messages, refused
from bot.skills.refunds.providers.shopify.objects import as_order, as_payment, is_manual
from bot.skills.refunds.settings import OrderSystemSettings

ORDER_ID = r"(?:gid://shopify/Order/|(?=[0-9]{10}))(?P<number>[0-9]{1,18})"  # a short number alone is a name
STILL_RUNNING = r"(?i)idempoten|in progress|being processed"  # the user errors of a refund have no code
MOST_CANDIDATES = 5  # for one name; each adds to the cost of the search
REFUND_SCOPES = ("write_orders", "read_customers")
CREDIT_SCOPES = ("read_store_credit_accounts", "write_store_credit_account_transactions")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Found:
    order: Order
    record: Json  # as Shopify gave it


class Shopify(Provider):
    """An order's `id` is its name, such as #1001. Only where two orders share a name is it Shopify's own number."""

    may_fail_for = timedelta(days=30)  # a bank can send a refund back

    def __init__(self, settings: OrderSystemSettings, secret: str) -> None:
        super().__init__(settings, secret)
        self._api = AdminApi(settings, secret)
        self._affixes = ("#", "")  # around the number in an order's name; every search brings the shop's own

    def order(self, order_id: str) -> Order | None:
        found = self._find(order_id.strip())
        return found.order if found else None

    def orders_of(self, email: str) -> list[Order]:
        reply = self._search("email", [email], MOST_FOUND, newest_first=True)
        if "email" in reply.withheld:
            raise Refusal(t("Shopify does not show Steward customers' addresses. Please give me the order's number."))
        hits = [one for one in reply.data["orders"]["nodes"] if one["email"]]
        return [_found(one, reply).order for one in hits if one["email"].casefold() == email.casefold()]

    def refund(self, order_id: str, amount: Money, key: str, reason: str) -> Payment:
        found = self._approved(order_id, amount)
        # Shopify forgets a key after a day, so the key is also kept in the refund's note.
        if earlier := _refund_under(key, found.record):
            return as_payment(earlier)
        refund = {
            "orderId": found.record["id"],
            "currency": amount.currency,
            "note": f"{key}: {reason}",
            "notify": False,
            "transactions": self._transactions(found.record["id"], amount),
        }
        result = self._api.run(queries.CREATE_REFUND, input=refund, key=key).data["refundCreate"]
        if made := result["refund"] or _refund_under(key, self._record(found.record["id"])):
            return as_payment(made)
        if not result["userErrors"] or re.search(STILL_RUNNING, messages(result["userErrors"])):
            raise UnknownOutcome(t("Shopify may still be working on this refund."))
        raise refused(result["userErrors"])

    def refund_now(self, order_id: str, refund_id: str) -> Payment:
        if refund := self._api.run(queries.REFUND, id=refund_id).data["refund"]:
            return as_payment(refund)
        raise UnknownOutcome(t("Shopify no longer shows Steward this refund. Its order may be over 60 days old."))

    def credit(self, order_id: str, amount: Money, key: str, reason: str) -> Payment:
        with _failing_on(Exception):
            found = self._approved(order_id, amount)
        if found.order.no_credit:
            raise Failure(found.order.no_credit)
        given = {"amount": f"{amount.amount:f}", "currencyCode": amount.currency}
        credit_id = self._change_balance(queries.CREATE_CREDIT, customer=found.record["customer"]["id"], amount=given)
        return Payment(credit_id, amount.amount)

    def revoke_credit(self, order_id: str, credit_id: str, key: str) -> None:
        with _failing_on(Exception):
            credit = self._api.run(queries.CREDIT, id=credit_id).data["node"]
        if not credit:
            raise Failure(t("Shopify no longer has this credit."))
        if _was_taken_back(credit):
            return
        if Decimal(credit["remainingAmount"]["amount"]) < Decimal(credit["amount"]["amount"]):
            raise Failure(t("Some of this credit has been spent or taken back already."))
        self._change_balance(queries.CREATE_DEBIT, account=credit["account"]["id"], amount=credit["amount"])

    def check(self) -> Iterator[Problem]:
        try:
            yield from self._problems()
        except SetupFault as fault:
            yield fault.problem

    def _find(self, typed: str) -> Found | None:
        """Return the order that has this id or name. Shopify's search is loose, so its hits are only candidates."""
        as_id = re.fullmatch(ORDER_ID, typed)
        if as_id and (record := self._record(f"gid://shopify/Order/{as_id['number']}")):
            return _found(record, self._search("name", [record["name"]]))
        if not typed.removeprefix("#").strip():
            return None

        asked = self._spellings(typed)
        reply = self._search("name", asked)
        if (spellings := self._spellings(typed)) != asked:  # the search has brought the shop's own prefix
            reply = self._search("name", spellings)
        hits, folded = reply.data["orders"]["nodes"], {name.casefold() for name in spellings}
        named = [one for one in hits if one["name"] == typed] or [
            one for one in hits if one["name"].casefold() in folded
        ]
        if len(named) > 1:
            ids = Listing([one["legacyResourceId"] for one in named])
            raise Refusal(
                t("Several orders are named {name}. Please give me the id of one: {ids}.", name=typed, ids=ids)
            )
        return _found(named[0], reply) if named else None

    def _spellings(self, typed: str) -> list[str]:
        """Return the names that may be meant. People add or leave out the #, and leave out the shop's prefix."""
        (prefix, suffix), bare = self._affixes, typed.removeprefix("#")
        return sorted({bare, f"#{bare}", prefix + bare, bare + suffix, prefix + bare + suffix})

    def _search(
        self, field: str, values: list[str], most: int = MOST_CANDIDATES, *, newest_first: bool = False
    ) -> Reply:
        """Oldest first, #1001 comes before the many longer numbers that hold its digits."""
        query = " OR ".join(f"{field}:{_quoted(value)}" for value in values)
        reply = self._api.run(queries.SEARCH, query=query, first=most, newestFirst=newest_first)
        self._affixes = (reply.data["shop"]["orderNumberFormatPrefix"], reply.data["shop"]["orderNumberFormatSuffix"])
        return reply

    def _record(self, global_id: str) -> Json | None:
        record: Json | None = self._api.run(queries.ORDER, id=global_id).data["order"]
        return record

    def _approved(self, order_id: str, amount: Money) -> Found:
        """Return the very order that was approved. Were it gone, another spelling must not stand in for it."""
        found = self._find(order_id)
        if not found or order_id not in (found.record["name"], found.record["legacyResourceId"]):
            raise Failure(t("Shopify no longer shows Steward order {order}.", order=order_id))
        if amount.currency != found.order.currency:
            raise Failure(t("Order {order} was paid in {currency}.", order=order_id, currency=found.order.currency))
        return found

    def _transactions(self, global_id: str, amount: Money) -> list[Json]:
        """Spread the amount over the order's payments, filling each in the order that Shopify suggests."""
        suggestion = self._api.run(queries.SUGGESTED_REFUND, id=global_id).data["order"]["suggestedRefund"]
        transactions, rest = [], amount.amount
        for one in suggestion["suggestedTransactions"][: queries.MOST_PAYMENTS] if suggestion else ():
            payment, most = one["parentTransaction"], one["maximumRefundableSet"] or one["amountSet"]
            share = min(rest, Decimal(most["presentmentMoney"]["amount"]))
            if share > 0 and payment and not is_manual(payment):
                source = {"orderId": global_id, "parentId": payment["id"], "gateway": payment["gateway"]}
                transactions.append(source | {"kind": "REFUND", "amount": f"{share:f}"})
                rest -= share
        if rest:
            most = Money(amount.amount - rest, amount.currency)
            raise Failure(t("Shopify offers to send back only {amount} of this order.", amount=most))
        return transactions

    def _change_balance(self, mutation: str, **variables: object) -> str:
        """Send a credit or a debit, neither of which has a key, and return its id."""
        with _failing_on(NotSent):
            [result] = self._api.run(mutation, **variables).data.values()
        if result["userErrors"]:
            raise refused(result["userErrors"])
        return str(result["storeCreditAccountTransaction"]["id"])

    def _problems(self) -> Iterator[Problem]:
        installation = self._api.run(queries.INSTALLATION).data
        granted = {scope["handle"] for scope in installation["currentAppInstallation"]["accessScopes"]}
        granted |= {scope.replace("write_", "read_") for scope in granted}
        shop, key = installation["shop"], ("refunds", "token_env")
        grant = "release a version of the app with that, and approve it in the shop"
        if for_refunds := ", ".join(scope for scope in REFUND_SCOPES if scope not in granted):
            yield Problem(key, f"the app lacks {for_refunds}; {grant}")
        if for_credits := ", ".join(scope for scope in CREDIT_SCOPES if scope not in granted):
            yield Problem(key, f"for store credit and its Undo, the app lacks {for_credits}; {grant}")
        if "read_all_orders" not in granted:
            yield Problem(key, "without read_all_orders, no order over 60 days old is found", warning=True)
        if shop["plan"]["partnerDevelopment"]:
            yield Problem(("refunds", "shop"), "this is a development store, so no real money moves", warning=True)
        if shop["customerAccountsV2"]["customerAccountsVersion"] == "CLASSIC":
            mend = "this shop has legacy customer accounts, with which nobody can spend a store credit online"
            yield Problem(("refunds", "shop"), mend, warning=True)
        if not for_refunds and (withheld := self._api.run(queries.CUSTOMER_DATA).withheld):
            lost = "no notice is sent, and no order is found by address" if "email" in withheld else "cards name nobody"
            yield Problem(key, f"{lost}, until the app may read the protected fields name and email", warning=True)


def _quoted(text: str) -> str:
    """Return the text as one phrase of Shopify's search syntax, in which no word is an operator."""
    return '"' + re.sub(r'[\\"():*]', r"\\\g<0>", text) + '"'


def _found(record: Json, search: Reply) -> Found:
    hits, shop = search.data["orders"]["nodes"], search.data["shop"]
    shares_name = any(one["name"] == record["name"] and one["id"] != record["id"] for one in hits)
    order_id = record["legacyResourceId"] if shares_name else record["name"]
    return Found(as_order(record, order_id, in_development_store=shop["plan"]["partnerDevelopment"]), record)


def _refund_under(key: str, order: Json | None) -> Json | None:
    """Only the start of a note is Steward's own. The reason after it may be anyone's words."""
    return next((one for one in order["refunds"] if (one["note"] or "").startswith(f"{key}:")), None) if order else None


def _was_taken_back(credit: Json) -> bool:
    """Whether an earlier Undo debited the account. Raise `Failure` if its history leaves that open.

    A debit names no credit, and may be drawn from another, so what remains of this credit does not tell.
    """
    history, amount = credit["account"]["transactions"], Decimal(credit["amount"]["amount"])
    alike = [one for one in history["nodes"] if one["event"] == "ADJUSTMENT"]
    alike = [one for one in alike if abs(Decimal(one["amount"]["amount"])) == amount]
    credits = [one for one in alike if one["__typename"] == "StoreCreditAccountCreditTransaction"]
    debits = [one for one in alike if one["__typename"] == "StoreCreditAccountDebitTransaction"]
    given_at = datetime.fromisoformat(credit["createdAt"])
    if not history["pageInfo"]["hasNextPage"]:
        if all(datetime.fromisoformat(debit["createdAt"]) < given_at for debit in debits):
            return False
        if len(debits) >= len(credits):
            return True
    raise Failure(t("I cannot tell whether this credit was taken back already. Please check the customer in Shopify."))


@contextmanager
def _failing_on(kind: type[Exception]) -> Iterator[None]:
    """Turn an error that surely changed nothing into a `Failure`, so that nobody is sent to look for the money."""
    try:
        yield
    except (Failure, Refusal):
        raise
    except kind as error:
        log.warning("nothing was sent to Shopify", exc_info=True)
        raise Failure(t("Shopify could not be reached, and nothing has changed there.")) from error
