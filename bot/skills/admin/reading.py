"""Reads the words of an admin's command, in any letter case."""

import re
from datetime import timedelta

from bot.config.terms import parse_level
from bot.policy.scenarios import ScenarioRules
from bot.runtime.steward import Transaction
from bot.sdk import Context, Level, Listing, Refusal, t
from bot.sdk.settings import parse_duration

SPELLED_UNIT = re.compile(r"(sec(ond)?|min(ute)?|hour|hr|day)s?$", re.IGNORECASE)


def require_admin(context: Context) -> None:
    """For tools, which a button can reach without any command."""
    if not context.actor.is_admin:
        raise Refusal(t("Only Steward's admins can do that."))


def governed(tx: Transaction) -> list[ScenarioRules]:
    return [rules for _, rules in sorted(tx.registry.scenarios.items()) if rules.governed]


def scenario_named(tx: Transaction, name: str) -> ScenarioRules:
    known = governed(tx)
    if alike := [rules for rules in known if rules.name.casefold() == name.casefold()]:
        return next((rules for rules in alike if rules.name == name), alike[0])
    names = Listing([rules.name for rules in known])
    raise Refusal(t("There is no scenario “{name}”. The scenarios are {names}.", name=name, names=names))


def level_named(word: str) -> Level:
    try:
        return parse_level(word)
    except ValueError:
        raise Refusal(t("“{word}” is not a level. Write one from L0 to L5.", word=word)) from None


def duration_named(word: str) -> timedelta:
    try:
        return parse_duration(SPELLED_UNIT.sub(lambda unit: unit[0][0], word))
    except ValueError:
        raise Refusal(t("“{word}” is not a length of time. Write one like 30m, 1h or 7d.", word=word)) from None
