"""The refunds skill's part of `steward.yml`."""

import re
from collections.abc import Iterator

from bot.sdk import Context, Effect, Problem, Scenario, Settings
from bot.sdk.settings import ADMINS, HttpAddress, Word

REFUND = Scenario("refund", Effect.IRREVERSIBLE, moves_money=True)
CREDIT = Scenario("credit", Effect.REVOCABLE, moves_money=True)


class OrderSystemSettings(Settings):
    url: HttpAddress
    token_env: Word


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
