"""The refunds skill's part of `steward.yml`."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, model_validator

from bot.sdk import Context, Effect, Problem, Scenario, Settings
from bot.sdk.settings import ADMINS, HttpAddress, Word, is_encrypted_or_local

REFUND = Scenario("refund", Effect.IRREVERSIBLE, moves_money=True)
CREDIT = Scenario("credit", Effect.REVOCABLE, moves_money=True)
SHOP = r"(?:https://)?(?P<name>[a-z0-9][a-z0-9-]{0,60})(?:\.myshopify\.com/?)?"


def _shops_domain(written: str) -> str:
    if not (match := re.fullmatch(SHOP, written.lower())):
        raise ValueError("write the shop's own address at Shopify, such as acme.myshopify.com")
    return f"{match['name']}.myshopify.com"


class OrderSystemSettings(Settings):
    kind: Literal["api", "stripe", "shopify"] = "api"
    url: HttpAddress | None = None
    token_env: Word
    shop: Annotated[str, AfterValidator(_shops_domain)] | None = None
    client_id: Word | None = None  # of a Shopify app; `token_env` then holds its secret

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if self.kind == "api" and not self.url:
            raise ValueError("write `url` for your own order system, or else `kind: stripe` or `kind: shopify`")
        if self.kind == "shopify" and not self.shop:
            raise ValueError("Shopify needs `shop`, such as acme.myshopify.com")
        if self.kind != "shopify" and (self.shop or self.client_id):
            raise ValueError("`shop` and `client_id` are for `kind: shopify`; write that, or take them out")
        if self.kind != "api" and not is_encrypted_or_local(self.address):
            raise ValueError("its secret would be sent unencrypted; write a `url` that starts with https://")
        return self

    @property
    def address(self) -> str:
        """Where the provider's routes begin, with no slash at the end."""
        return (self.url or (f"https://{self.shop}" if self.shop else "https://api.stripe.com")).rstrip("/")

    @property
    def tracks_credits(self) -> bool:
        """Whether the provider keeps a credit's key and its order. Shopify keeps neither."""
        return self.kind != "shopify"


class RefundsSettings(Settings):
    refunds: OrderSystemSettings


def check(context: Context) -> Iterator[Problem]:
    """Yield problems with the token and the approvers, and a warning if anyone at all may ask."""
    variable = context.settings(RefundsSettings).refunds.token_env
    if not (token := context.secret(variable)):
        yield Problem(("refunds", "token_env"), f"{variable} is not set; put the order system's token in .env")
    elif not re.fullmatch(r"[!-~]+", token):
        yield Problem(("refunds", "token_env"), f"{variable} holds a space, a curly quote or the like; paste it again")

    for name in (REFUND.name, CREDIT.name):
        if context.rules(name).approvers in (None, ADMINS) and not context.config.admins:
            mend = "this moves money, and nobody can approve it; name a group here, or add `admins`"
            yield Problem(("scenarios", name, "approvers"), mend)

    if context.rules(REFUND.name).requesters is None:
        mend = "anyone may read orders and ask for refunds; name the groups or people who may"
        yield Problem(("scenarios", REFUND.name, "requesters"), mend, warning=True)
        if context.rules(CREDIT.name).requesters is None:
            mend = "anyone may ask for credits; name the groups or people who may"
            yield Problem(("scenarios", CREDIT.name, "requesters"), mend, warning=True)
