"""Whether a write may happen, whose yes it needs, and what silence means for it."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from bot.config.schema import Config
from bot.config.terms import Effect, Level, OnTimeout
from bot.locale import Money
from bot.policy.levels import ControlState, effective_level
from bot.policy.scenarios import HIGHEST_LEVEL, ScenarioRules, most_severe
from bot.policy.signals import Signal, SignalKind


class Step(StrEnum):
    CONFIRM = "confirm"
    APPROVE = "approve"


class Mode(StrEnum):
    STRICT = "strict"
    ASK = "ask"
    AUTO = "auto"


class Verdict(StrEnum):
    ALLOW = "allow"
    DENY = "deny"
    HAND_OFF = "hand_off"
    DRAFT = "draft"


class Hold(StrEnum):
    """What, besides a signal, keeps a run from going ahead alone."""

    STOPPED = "stopped"
    BREAKER = "breaker"
    LOSS_CAP = "loss_cap"
    DAILY_CAP = "daily_cap"
    CURRENCY = "currency"


@dataclass(frozen=True)
class PolicyInput:
    rules: ScenarioRules
    controls: ControlState
    effect: Effect  # the tool's
    may_ask: bool = True
    from_agent: bool = False
    mode: Mode = Mode.ASK
    signals: tuple[Signal, ...] = ()
    amount: Money | None = None
    given_to_subject: Decimal = Decimal(0)
    given_today: Decimal = Decimal(0)
    needs_approver: bool = False  # one of the skill's own rules says so
    needs_confirmation: bool = False  # the person did not ask for it, as with an offer


@dataclass(frozen=True)
class PolicyDecision:
    verdict: Verdict
    level: Level
    effect: Effect
    steps: tuple[Step, ...] = ()
    signals: tuple[Signal, ...] = ()
    holds: tuple[Hold, ...] = ()
    on_timeout: OnTimeout = OnTimeout.ESCALATE  # for the last step

    def timeout_action(self, step: Step) -> OnTimeout:
        """What happens when nobody answers that step."""
        if step is Step.APPROVE:
            return self.on_timeout
        proceeds = self.on_timeout is OnTimeout.PROCEED and Step.APPROVE not in self.steps
        return OnTimeout.PROCEED if proceeds else OnTimeout.EXPIRE


def decide(facts: PolicyInput, config: Config) -> PolicyDecision:
    rules = facts.rules
    effect = most_severe(facts.effect, rules.effect)
    level = min(effective_level(rules, facts.controls), HIGHEST_LEVEL[effect])
    if not facts.may_ask:
        return PolicyDecision(Verdict.DENY, level, effect)
    if level < Level.L2:
        return PolicyDecision(Verdict.DRAFT if level is Level.L1 else Verdict.HAND_OFF, level, effect)

    signals = _signals(facts, config) if level < Level.L5 else ()
    holds = _holds(facts, config)
    held = bool(signals or holds)
    asks = level is Level.L2 or held
    must_confirm = facts.mode is Mode.STRICT or facts.needs_confirmation
    waived = facts.mode is Mode.AUTO and config.autonomy.allow_auto_mode and effect is Effect.REVERSIBLE and not held
    over_amount = any(signal.kind is SignalKind.AMOUNT for signal in signals)

    steps: list[Step] = []
    if not facts.from_agent and (must_confirm or (asks and not waived)):
        steps.append(Step.CONFIRM)
    if facts.from_agent or facts.needs_approver or over_amount or (asks and rules.approvers):
        steps.append(Step.APPROVE)

    approvers_decide = Step.APPROVE in steps and not facts.from_agent
    on_timeout = rules.on_timeout or (OnTimeout.ESCALATE if approvers_decide else OnTimeout.PROCEED)
    needs_a_person = rules.quorum > 1 if Step.APPROVE in steps else must_confirm
    if on_timeout is OnTimeout.PROCEED and (held or needs_a_person or effect is not Effect.REVERSIBLE):
        on_timeout = OnTimeout.ESCALATE
    return PolicyDecision(Verdict.ALLOW, level, effect, tuple(steps), signals, holds, on_timeout)


def _signals(facts: PolicyInput, config: Config) -> tuple[Signal, ...]:
    if facts.amount and facts.amount.amount > config.signals.amount:
        return (*facts.signals, Signal(SignalKind.AMOUNT, str(config.signals.amount)))
    return facts.signals


def _holds(facts: PolicyInput, config: Config) -> tuple[Hold, ...]:
    rules, money = facts.rules, facts.amount

    def passes(cap: Decimal | None, given: Decimal) -> bool:
        return money is not None and cap is not None and given + money.amount > cap

    applies = {
        Hold.STOPPED: facts.controls.stopped and rules.governed,
        Hold.BREAKER: facts.controls.breaker_open and rules.governed,
        Hold.CURRENCY: money is not None and money.currency != config.currency,
        Hold.LOSS_CAP: passes(rules.loss_cap, facts.given_to_subject),
        Hold.DAILY_CAP: passes(rules.daily_cap, facts.given_today),
    }
    return tuple(hold for hold, true in applies.items() if true)
