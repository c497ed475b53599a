"""The refunds skill's part of `steward.yml`."""

import re
from collections.abc import Iterator
from email.utils import getaddresses
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from bot.sdk import Context, Effect, Problem, Scenario, Settings
from bot.sdk.settings import ADMINS, ConfigPath, HttpAddress, Language, Word, is_encrypted_or_local

SKILL = "refunds"
REFUND = Scenario("refund", Effect.IRREVERSIBLE, moves_money=True)
CREDIT = Scenario("credit", Effect.REVOCABLE, moves_money=True)
USUAL_PORTS = {"starttls": 587, "tls": 465, "none": 25}
PLAIN_ADDRESS = r'[^\s@<>()\[\],;:"\\]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}'
SHOP = r"(?:https://)?(?P<name>[a-z0-9][a-z0-9-]{0,60})(?:\.myshopify\.com/?)?"


def is_address(text: str) -> bool:
    """Return whether this is one plain mail address, which no header or SMTP command can read as anything more."""
    return bool(re.fullmatch(PLAIN_ADDRESS, text)) and text.isprintable() and "=?" not in text


def _sender(written: str) -> str:
    senders = getaddresses([written])
    if not (len(senders) == 1 and is_address(senders[0][1]) and written.isprintable()):
        raise ValueError("write one address, such as support@example.com or Acme Support <support@example.com>")
    return written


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


class MailSettings(Settings):
    """The SMTP server through which customers are told."""

    host: Word
    security: Literal["starttls", "tls", "none"] = "starttls"
    port: int | None = Field(None, ge=1, le=65535)
    user: Word | None = None
    password_env: Word | None = None
    sender: Annotated[str, AfterValidator(_sender)] = Field(alias="from")
    ca_file: ConfigPath | None = None  # in place of the system's certificate authorities
    language: Language | None = None  # of Steward's own sentences in a notice

    @model_validator(mode="after")
    def _can_sign_in(self) -> Self:
        if bool(self.user) != bool(self.password_env):
            raise ValueError("write both `user` and `password_env`, or neither")
        host = f"[{self.host}]" if ":" in self.host else self.host
        if self.user and self.security == "none" and not is_encrypted_or_local(f"http://{host}"):
            raise ValueError("its password would be sent unencrypted; write `security: starttls` or `tls`")
        return self

    @property
    def port_in_use(self) -> int:
        return self.port or USUAL_PORTS[self.security]


class RefundsSettings(Settings):
    refunds: OrderSystemSettings
    mail: MailSettings | None = None


def check(context: Context) -> Iterator[Problem]:
    """Yield problems with the secrets and the approvers, and a warning if anyone at all may ask."""
    variable = context.settings(RefundsSettings).refunds.token_env
    if not (token := context.secret(variable)):
        yield Problem(("refunds", "token_env"), f"{variable} is not set; put the order system's token in .env")
    elif not re.fullmatch(r"[!-~]+", token):
        yield Problem(("refunds", "token_env"), f"{variable} holds a space, a curly quote or the like; paste it again")

    if (mail := context.settings(RefundsSettings).mail) and mail.password_env:
        if not (password := context.secret(mail.password_env)):
            yield Problem(("mail", "password_env"), f"{mail.password_env} is not set; put the password in .env")
        elif not f"{mail.user}{password}".isascii():
            yield Problem(("mail", "password_env"), "Steward signs in only with a user and a password in ASCII")
    if mail and mail.ca_file and not mail.ca_file.is_file():
        yield Problem(("mail", "ca_file"), f"there is no file {mail.ca_file}")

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
