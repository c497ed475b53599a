"""The systems that hold orders. A process keeps one provider for the account, with its token."""

from functools import lru_cache
from pkgutil import resolve_name

from bot.sdk import Context
from bot.skills.refunds.providers.base import Provider
from bot.skills.refunds.settings import OrderSystemSettings, RefundsSettings

# By name, so that an office imports only the one that it uses.
CLASSES = {"api": "order_api:OrderApi", "stripe": "stripe.provider:Stripe", "shopify": "shopify.provider:Shopify"}


def connect(context: Context) -> Provider:
    """Return the office's provider. Nothing is sent until it is used."""
    settings = context.settings(RefundsSettings).refunds
    return _provider(settings, context.secret(settings.token_env))


@lru_cache(maxsize=1)
def _provider(settings: OrderSystemSettings, secret: str) -> Provider:
    kind: type[Provider] = resolve_name(f"{__name__}.{CLASSES[settings.kind]}")
    return kind(settings, secret)
