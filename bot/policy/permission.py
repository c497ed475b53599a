"""Decides whether a write is allowed, who must agree to it, and what happens if they do not answer."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from bot.config.schema import Config
from bot.config.terms import Amounts, Effect, Level, OnTimeout
from bot.locale import Money
from bot.policy import stages
from bot.policy.levels import ControlState, effective_level
from bot.policy.scenarios import HIGHEST_LEVEL, ScenarioRules, most_severe
from bot.policy.signals import Signal, SignalKind


class Step(StrEnum):
    """A yes that a run may need."""

    CONFIRM = "confirm"  # by the requester
    APPROVE = "approve"  # by the approvers


class Mode(StrEnum):
    """How often a person wants to confirm their own requests: always, as the level says, or less."""

    STRICT = "strict"
    ASK = "ask"
    AUTO = "auto"


class Verdict(StrEnum):
    ALLOW = "allow"  # once each of the decision's steps has its yes
    DENY = "deny"
    HAND_OFF = "hand_off"  # L0: a person gets the request
    DRAFT = "draft"  # L1: a person gets the proposal


class Hold(StrEnum):
    """A reason, other than a signal, why a run may not go ahead without a person."""

    STOPPED = "stopped"
    BREAKER = "breaker"
    LOSS_CAP = "loss_cap"
    DAILY_CAP = "daily_cap"
    CURRENCY = "currency"


@dataclass(frozen=True)
class PolicyInput:
    """Everything that `decide` needs to know about one proposed write."""

    rules: ScenarioRules
    controls: ControlState
    effect: Effect  # the tool's own; the scenario's may be more severe
    may_ask: bool = True
    from_agent: bool = False
    mode: Mode = Mode.ASK
    signals: tuple[Signal, ...] = ()
    amount: Money | None = None
    given_to_subject: Decimal = Decimal(0)  # counts toward the loss cap
    given_today: Decimal = Decimal(0)  # counts toward the daily cap
    needs_approver: bool = False  # the proposal names a group that must approve
    needs_confirmation: bool = False  # it is an offer, which the person did not ask for
    needs_answer: bool = False  # silence may not carry it out, as when the proposal is large
    by_staff: bool = False  # it was handed over, and staff have asked Steward to carry it out


@dataclass(frozen=True)
class PolicyDecision:
    """The verdict on a write, the steps that it needs in order, and the signals and holds behind them."""

    verdict: Verdict
    level: Level
    effect: Effect
    steps: tuple[Step, ...] = ()
    signals: tuple[Signal, ...] = ()
    holds: tuple[Hold, ...] = ()
    on_timeout: OnTimeout = OnTimeout.ESCALATE  # for the last step
    staff_may_confirm: bool = False  # in the requester's place

    def timeout_action(self, step: Step, *, is_silent: bool = True) -> OnTimeout:
        """Return what happens when nobody answers this step in time. Only true silence lets a run go ahead."""
        if step is Step.APPROVE:
            return OnTimeout.ESCALATE if self.on_timeout is OnTimeout.PROCEED and not is_silent else self.on_timeout
        proceeds = is_silent and self.on_timeout is OnTimeout.PROCEED and Step.APPROVE not in self.steps
        return OnTimeout.PROCEED if proceeds else OnTimeout.EXPIRE


def decide(request: PolicyInput, config: Config) -> PolicyDecision:
    """Return the policy's decision on a write. A timeout carries out only reversible work that nothing holds."""
    rules = request.rules
    effect = most_severe(request.effect, rules.effect)
    level = min(effective_level(rules, request.controls), HIGHEST_LEVEL[effect])
    if not request.may_ask:
        return PolicyDecision(Verdict.DENY, level, effect)
    if level < Level.L2 and not request.by_staff:
        return PolicyDecision(Verdict.DRAFT if level is Level.L1 else Verdict.HAND_OFF, level, effect)

    signals = _signals(request, config) if level < Level.L5 else ()
    holds = _holds(request, config)
    held = bool(signals or holds)
    asks_first = level <= Level.L2 or held
    must_confirm = request.mode is Mode.STRICT or request.needs_confirmation
    waived = request.mode is Mode.AUTO and config.autonomy.allow_auto_mode and effect is Effect.REVERSIBLE and not held
    over_amount = any(signal.kind is SignalKind.AMOUNT for signal in signals)
    applying = stages.applying(rules.stages, request.amount, config)
    over_threshold = any(stage.over is not None for stage in applying)  # which holds at every level
    needs_approver = request.from_agent or request.needs_approver or over_amount or over_threshold

    steps: list[Step] = []
    if not request.from_agent and (must_confirm or (asks_first and not waived) or request.by_staff):
        steps.append(Step.CONFIRM)
    if needs_approver or (asks_first and any(stage.approvers for stage in applying)):
        steps.append(Step.APPROVE)

    approvers_decide = Step.APPROVE in steps and not request.from_agent
    on_timeout = rules.on_timeout or (OnTimeout.ESCALATE if approvers_decide else OnTimeout.PROCEED)
    approvals = sum(stage.quorum for stage in stages.route(rules.stages, request.amount, config))
    needs_a_person = (
        request.needs_answer or over_threshold or (approvals > 1 if Step.APPROVE in steps else must_confirm)
    )
    if on_timeout is OnTimeout.PROCEED and (
        held or needs_a_person or level < Level.L2 or effect is not Effect.REVERSIBLE
    ):
        on_timeout = OnTimeout.ESCALATE
    # What cannot be undone needs the requester's own yes, or an approver's.
    staff_may_confirm = not must_confirm and (effect is not Effect.IRREVERSIBLE or Step.APPROVE in steps)
    return PolicyDecision(Verdict.ALLOW, level, effect, tuple(steps), signals, holds, on_timeout, staff_may_confirm)


def _signals(request: PolicyInput, config: Config) -> tuple[Signal, ...]:
    """Return the request's signals, plus the amount signal if its amount is over the configured one."""
    if (money := request.amount) is None:
        return request.signals
    limits = config.signals.amount
    limit = limits.get(money.currency, Decimal(0)) if isinstance(limits, dict) else limits
    if money.amount > limit:
        return (*request.signals, Signal(SignalKind.AMOUNT, str(limit)))
    return request.signals


def _holds(request: PolicyInput, config: Config) -> tuple[Hold, ...]:
    rules, money = request.rules, request.amount

    def exceeds(caps: Amounts | None, given: Decimal) -> bool:
        cap = config.limit_in(money.currency, caps) if money and caps is not None else None
        return money is not None and cap is not None and given + money.amount > cap

    applies = {
        Hold.STOPPED: request.controls.stopped and rules.governed,
        Hold.BREAKER: request.controls.breaker_open and rules.governed,
        Hold.CURRENCY: _lacks_limits(request, config),
        Hold.LOSS_CAP: exceeds(rules.loss_cap, request.given_to_subject),
        Hold.DAILY_CAP: exceeds(rules.daily_cap, request.given_today),
    }
    return tuple(hold for hold, is_active in applies.items() if is_active)


def _lacks_limits(request: PolicyInput, config: Config) -> bool:
    """Return whether a cap or the amount signal is not set in the amount's currency, and so cannot be applied."""
    if (money := request.amount) is None:
        return False
    in_force = (config.signals.amount, request.rules.loss_cap, request.rules.daily_cap)
    return any(limits is not None and config.limit_in(money.currency, limits) is None for limits in in_force)
