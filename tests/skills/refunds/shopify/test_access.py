"""Signing in, throttling, and what `steward doctor` is told."""

from datetime import timedelta

import pytest

from bot.playground.loopback import Response
from bot.sdk import Failure, Throttled
from tests.skills.refunds.shopify.steps import refund, said

pytestmark = pytest.mark.slow


def test_a_token_is_kept_until_it_is_refused_or_about_to_expire(shop, shopify):
    shopify.order("1")
    shopify.order("1")
    assert shop.operations == ["SignIn", "Search", "Search"]
    shop.operations.clear()
    shop.tokens.clear()
    shop.token_lasts = 60
    shopify.order("1")
    shopify.order("1")
    assert shop.operations == ["Search", "SignIn", "Search", "SignIn", "Search"]


def test_a_fixed_token_needs_no_sign_in(shop, connect):
    shop.sell()
    shop.tokens["shpat_fixed"] = shop.scopes
    assert connect("shpat_fixed", client_id=None).order("1001").id == "#1001"
    with pytest.raises(Failure) as failure:
        connect("shpat_revoked", client_id=None).order("1001")
    assert "does not let Steward sign in" in said(failure)
    assert shop.operations == ["Search", "Search"]


def test_throttling_waits_for_as_long_as_shopify_says(shop, shopify):
    shop.sell()
    waits = []
    for points in (0, 300):
        shop.points = points
        with pytest.raises(Throttled) as throttled:
            refund(shopify)
        waits.append(throttled.value.retry_after)
    assert waits[0] - waits[1] == timedelta(seconds=3)  # at 100 points a second

    shop.points = 2000
    shop.faults["CreateRefund"] = Response(status=429, headers={"Retry-After": "7.0"})
    with pytest.raises(Throttled) as throttled:
        refund(shopify)
    assert (throttled.value.retry_after, shop.refunds) == (timedelta(seconds=7), [])


def test_a_missing_scope_is_a_failure_until_it_is_granted(shop, shopify):
    shop.sell()
    shop.scopes = {"read_orders", "read_customers"}
    with pytest.raises(Failure) as failure:
        refund(shopify)
    assert "lacks a permission" in said(failure)
    shop.scopes.add("write_orders")
    assert refund(shopify).amount == 40


def test_the_check_finds_nothing_wrong_with_the_documented_scopes(shop, shopify):
    shop.sell()
    assert list(shopify.check()) == []


def test_the_check_names_the_setting_that_keeps_steward_out(shop, connect):
    def problem(*secret, **changes):
        [found] = connect(*secret, **changes).check()
        assert not found.warning
        return f"{found.key[1]}: {found.mend}"

    assert problem("wrong").startswith("token_env: Shopify refuses SHOPIFY_SECRET as the secret")
    assert problem(client_id="wrong").startswith("client_id: Shopify knows no app")
    assert problem(client_id=None).endswith("also write its `client_id`")
    assert problem(url=f"{shop.server.url}/admin").startswith("url: there is no shop")
    shop.faults["SignIn"] = Response.json({"error": "shop_not_permitted"}, 400)
    assert "different organisations" in problem()
    shop.faults["Installation"] = Response(status=402)
    assert "frozen" in problem()
    shop.scopes -= {"read_customers", "write_orders"}
    assert "lacks write_orders, read_customers;" in problem()
    shop.scopes = shop.scopes - {"read_store_credit_accounts"} | {"write_customers", "write_orders"}
    assert "for store credit and its Undo, the app lacks read_store_credit_accounts;" in problem()


def test_the_check_warns_of_what_will_only_partly_work(shop, shopify):
    shop.sell()
    shop.scopes.remove("read_all_orders")
    shop.is_development, shop.shows_customers, shop.accounts_version = True, False, "CLASSIC"
    expected = ["read_all_orders", "development store", "legacy customer accounts", "no notice is sent"]
    for problem, words in zip(shopify.check(), expected, strict=True):
        assert problem.warning
        assert words in problem.mend
