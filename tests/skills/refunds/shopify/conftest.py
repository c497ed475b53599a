import pytest

from bot.skills.refunds.providers.shopify.provider import Shopify
from bot.skills.refunds.settings import OrderSystemSettings


@pytest.fixture(scope="session")
def shopify_schema():
    from tests.skills.refunds.shopify import schema  # here, so that a run of the quick tests never loads graphql-core

    return schema.load()


@pytest.fixture
def shop(shopify_schema):
    from tests.skills.refunds.shopify.stand_in import ShopifyStandIn

    shop = ShopifyStandIn(shopify_schema)
    yield shop
    shop.server.close()
    assert shop.bugs == []


@pytest.fixture
def connect(shop):
    """Makes a provider for the stand-in, as a new process would."""

    def connect(secret=None, **changes):
        return Shopify(OrderSystemSettings(**shop.settings | changes), secret or shop.secret)

    return connect


@pytest.fixture
def shopify(connect):
    return connect()
