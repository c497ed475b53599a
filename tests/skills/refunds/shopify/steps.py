"""Steps that the tests of Shopify share."""

from datetime import UTC, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from bot.locale import Reader
from bot.playground.loopback import Response
from bot.sdk import Money

KEY = "steward-R7"


def refund(shopify, amount="40", currency="USD", key=KEY, reason="It leaks."):
    return shopify.refund("#1001", Money(Decimal(amount), currency), key, reason)


def errors(code, **more):
    return Response.json({"errors": [{"message": "No.", "extensions": {"code": code}, **more}]})


def words(part):
    return Reader("en", ZoneInfo("UTC"), datetime.now(UTC)).read(part)


def said(caught):
    return words(caught.value.reason)
