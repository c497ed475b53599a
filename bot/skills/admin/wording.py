"""The wording that several of the admins' messages share."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal

from bot.contract.actors import STEWARD
from bot.handoff.opening import is_private
from bot.locale import Text
from bot.policy.permission import Hold
from bot.policy.signals import SignalKind
from bot.runtime.steward import Transaction
from bot.sdk import Level, Listing, Money, Part, State, mention, t
from bot.workflow import runs
from models.runs import Run

COMMAND_LINE = "command-line"  # the actor id of whoever runs `steward` in a shell

LEVEL_MEANINGS: dict[Level, Part] = {
    Level.L0: t("a person does it"),
    Level.L1: t("Steward drafts, and a person acts"),
    Level.L2: t("Steward proposes, and a person decides"),
    Level.L3: t("Steward acts, and lists it for review"),
    Level.L4: t("Steward acts"),
    Level.L5: t("Steward acts, whatever the signals"),
}
SIGNALS: dict[str, Part] = {
    SignalKind.TOOL_FAILED: t("a failed tool"),
    SignalKind.STEPS: t("many steps"),
    SignalKind.RETRIEVAL: t("a poor handbook match"),
    SignalKind.WORDS: t("a sensitive word"),
    SignalKind.AMOUNT: t("a large amount"),
    SignalKind.UNTRUSTED: t("someone else's text"),
}
HELD_BY: dict[str, Part] = {
    **SIGNALS,
    Hold.STOPPED: t("the stop switch"),
    Hold.BREAKER: t("the breaker"),
    Hold.LOSS_CAP: t("the loss cap"),
    Hold.DAILY_CAP: t("the daily cap"),
    Hold.CURRENCY: t("a foreign currency"),
}


def describe_level(level: Level) -> Part:
    return t("{level} ({meaning})", level=level.name, meaning=LEVEL_MEANINGS[level])


def who(actor_id: str) -> Part:
    if actor_id == COMMAND_LINE:
        return t("Someone at the command line")
    return t("Steward") if actor_id == STEWARD else mention(actor_id)


def bullets(items: Iterable[Part]) -> Part:
    values = {str(position): item for position, item in enumerate(items)}
    return Text("\n".join(f"• {{{name}}}" for name in values), values)


def with_bullets(text: Part, items: Sequence[Part]) -> Part:
    return Text("{text}\n{items}", {"text": text, "items": bullets(items)}) if items else text


def percent(share: float) -> str:
    return f"{round(share * 100, 2):g}%"


def dollars(microdollars: int) -> Money:
    return Money(Decimal(microdollars).scaleb(-6).quantize(Decimal("0.0001")).normalize(), "USD")


def summary(tx: Transaction, run: Run) -> Part:
    """Return what the run does in one line, or a placeholder if the run is private."""
    return t("A private request") if is_private(tx, run) else runs.proposal_of(run).recommendation


def remark(tx: Transaction, run: Run) -> Part | None:
    """Return why the run ended as it did, unless it is private or the reason is a rejecter's own words."""
    return None if is_private(tx, run) or run.state is State.REJECTED else runs.remark_of(run)


def total(counted: Iterable[Run]) -> Part | None:
    """Return the sum of the runs' amounts in each currency, or None if none has an amount."""
    return sum_of(runs.proposal_of(run).amount for run in counted)


def sum_of(amounts: Iterable[Money | None]) -> Part | None:
    sums = defaultdict[str, Decimal](Decimal)
    for money in filter(None, amounts):
        sums[money.currency] += money.amount
    return Listing([Money(amount, currency) for currency, amount in sorted(sums.items())]) if sums else None
