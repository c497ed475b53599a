"""What the admin commands share: reading their arguments in any letter case, starting a run, and telling admins."""

import re
from datetime import timedelta

from bot.config.terms import parse_level
from bot.messaging.outbox import Address, tell_admins
from bot.policy.scenarios import ScenarioRules
from bot.runtime.steward import Transaction
from bot.sdk import Call, Context, Level, Listing, Notice, Refusal, t
from bot.sdk.settings import parse_duration
from bot.workflow import requests, runs
from bot.workflow.context import transaction_of
from models.db.table import new_trace_id

SPELLED_UNIT = re.compile(r"(sec(ond)?|min(ute)?|hour|hr|day)s?$", re.IGNORECASE)


def require_admin(context: Context) -> None:
    """Raise `Refusal` unless the actor is an admin. A tool needs this, as a button reaches it with no command."""
    if not context.actor.is_admin:
        raise Refusal(t("Only Steward's admins can do that."))


def start_run(context: Context, call: Call, *, confirmed: bool = False) -> None:
    """Start a run for the admin, answered by direct message. Raise `Refusal` if it ends at once with a remark."""
    origin = requests.Origin(f"command:{new_trace_id()}", answer_to=Address(context.actor.id), confirmed=confirmed)
    if remark := runs.remark_of(requests.request(transaction_of(context).steward, context.actor, call, origin)):
        raise Refusal(remark)


def announce(tx: Transaction, notice: Notice) -> Notice:
    """Send the notice to the admins, and return it as the command's answer too."""
    tell_admins(tx, notice)
    return notice


def governed_scenarios(tx: Transaction) -> list[ScenarioRules]:
    """Return the scenarios whose levels admins can see and set, in order of name."""
    return [rules for _, rules in sorted(tx.registry.scenarios.items()) if rules.governed]


def read_scenario(tx: Transaction, name: str) -> ScenarioRules:
    known = governed_scenarios(tx)
    if alike := [rules for rules in known if rules.name.casefold() == name.casefold()]:
        return next((rules for rules in alike if rules.name == name), alike[0])
    names = Listing([rules.name for rules in known])
    raise Refusal(t("There is no scenario “{name}”. The scenarios are {names}.", name=name, names=names))


def read_level(word: str) -> Level:
    try:
        return parse_level(word)
    except ValueError:
        raise Refusal(t("“{word}” is not a level. Write one from L0 to L5.", word=word)) from None


def read_duration(word: str) -> timedelta:
    try:
        return parse_duration(SPELLED_UNIT.sub(lambda unit: unit[0][0], word))
    except ValueError:
        raise Refusal(t("“{word}” is not a length of time. Write one like 30m, 1h or 7d.", word=word)) from None
