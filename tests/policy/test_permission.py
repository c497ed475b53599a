from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.config.schema import Config, Signals
from bot.config.terms import Effect, Level, OnTimeout
from bot.locale import Money
from bot.policy.levels import ControlState
from bot.policy.permission import Hold, Mode, PolicyInput, Step, Verdict, decide
from bot.policy.scenarios import Scenario, rules_for, violations
from bot.policy.signals import Signal, SignalKind

BOTH = (Step.CONFIRM, Step.APPROVE)
BOOKING = Scenario("work", Effect.REVERSIBLE)
CREDIT = Scenario("work", Effect.REVOCABLE, moves_money=True)
REFUND = Scenario("work", Effect.IRREVERSIBLE, moves_money=True)
A_SIGNAL = (Signal(SignalKind.WORDS, "lawsuit"),)


def config_with(configured):
    return Config(
        groups={"leads": {"members": ["U1", "U2"]}},
        autonomy={"ceiling": "L5", "allow_auto_mode": True},
        scenarios={"work": configured},
    )


def judge(scenario, configured=None, controls=None, **inputs):
    config = config_with(configured or {})
    rules = rules_for(scenario, config)
    controls = replace(ControlState(rules.level, config.autonomy.ceiling), **controls or {})
    return decide(PolicyInput(rules, controls, scenario.effect, **inputs), config)


def dollars(amount):
    return Money(Decimal(amount), "USD")


@pytest.mark.parametrize(
    ("level", "verdict", "steps"),
    [
        ("L0", Verdict.HAND_OFF, ()),
        ("L1", Verdict.DRAFT, ()),
        ("L2", Verdict.ALLOW, (Step.CONFIRM,)),
        ("L3", Verdict.ALLOW, ()),
        ("L5", Verdict.ALLOW, ()),
    ],
)
def test_the_level_says_who_is_asked(level, verdict, steps):
    policy = judge(BOOKING, {"level": level})
    assert policy.verdict == verdict
    assert policy.steps == steps


def test_a_signal_holds_a_write_below_l5_only():
    assert judge(BOOKING, {"level": "L4"}, signals=A_SIGNAL).timeout_action(Step.CONFIRM) is OnTimeout.EXPIRE
    assert judge(BOOKING, {"level": "L5"}, signals=A_SIGNAL).steps == ()


@pytest.mark.parametrize(
    ("amount", "currency", "holds"),
    [("50", "USD", ()), ("1500", "TWD", ()), ("1501", "TWD", (Hold.LOSS_CAP,)), ("1", "EUR", (Hold.CURRENCY,))],
)
def test_each_currency_has_its_own_caps_and_none_is_converted(amount, currency, holds):
    config = config_with({"level": "L3", "loss_cap": {"USD": 50, "TWD": 1500}})
    config = config.model_copy(update={"signals": Signals(amount={"USD": 200, "TWD": 6000, "EUR": 200})})
    rules = rules_for(CREDIT, config)
    facts = PolicyInput(
        rules, ControlState(rules.level, Level.L5), CREDIT.effect, amount=Money(Decimal(amount), currency)
    )
    assert (decide(facts, config).holds, decide(facts, config).steps) == (holds, BOTH if holds else ())
    assert rules.daily_cap == {"USD": 1000, "TWD": 30000}


@pytest.mark.parametrize(
    ("amount", "currency", "asks"), [("90", "EUR", False), ("91", "EUR", True), ("1", "JPY", True)]
)
def test_an_amount_in_a_currency_that_a_stage_does_not_name_is_over_it(amount, currency, asks):
    staged = {"stages": [{"approvers": "leads", "over": {"USD": 100, "EUR": 90}}]}
    assert (Step.APPROVE in judge(BOOKING, staged, amount=Money(Decimal(amount), currency)).steps) == asks


def test_money_always_has_approvers():
    assert judge(CREDIT, amount=dollars(1)).steps == BOTH


def test_over_the_amount_the_requester_is_never_enough():
    assert judge(BOOKING, {"level": "L4"}, amount=dollars(200)).steps == ()
    assert judge(BOOKING, {"level": "L4"}, amount=dollars("200.01")).steps == BOTH


@pytest.mark.parametrize(
    ("inputs", "holds"),
    [
        ({"amount": dollars(50)}, ()),
        ({"amount": dollars(20), "given_to_subject": Decimal("30.01")}, (Hold.LOSS_CAP,)),
        ({"amount": dollars(20), "given_today": Decimal(981)}, (Hold.DAILY_CAP,)),
        ({"amount": Money(Decimal(1), "JPY")}, (Hold.CURRENCY,)),
    ],
)
def test_caps_count_what_was_given_before(inputs, holds):
    policy = judge(CREDIT, {"level": "L3", "loss_cap": 50}, **inputs)
    assert policy.holds == holds
    assert policy.steps == (BOTH if holds else ())


def test_approvers_make_escalation_the_default_but_not_for_another_agent():
    assert judge(BOOKING, {"approvers": "leads"}).timeout_action(Step.APPROVE) is OnTimeout.ESCALATE
    assert judge(BOOKING, {"approvers": "leads"}, from_agent=True).timeout_action(Step.APPROVE) is OnTimeout.PROCEED


def test_silence_answers_only_the_last_step():
    policy = judge(BOOKING, {"approvers": "leads", "on_timeout": "proceed"})
    assert [policy.timeout_action(step) for step in BOTH] == [OnTimeout.EXPIRE, OnTimeout.PROCEED]


def test_silence_stands_in_for_neither_a_quorum_nor_a_strict_person():
    quorum = judge(BOOKING, {"approvers": "leads", "on_timeout": "proceed", "quorum": 2})
    assert quorum.timeout_action(Step.APPROVE) is OnTimeout.ESCALATE
    assert judge(BOOKING, mode=Mode.STRICT).timeout_action(Step.CONFIRM) is OnTimeout.EXPIRE


def test_auto_mode_skips_only_ones_own_yes_to_unheld_reversible_work():
    assert judge(BOOKING, mode=Mode.AUTO).steps == ()
    assert judge(BOOKING, {"approvers": "leads"}, mode=Mode.AUTO).steps == (Step.APPROVE,)
    assert judge(BOOKING, mode=Mode.AUTO, signals=A_SIGNAL).steps == (Step.CONFIRM,)
    assert judge(REFUND, mode=Mode.AUTO, amount=dollars(1)).steps == BOTH


@pytest.mark.parametrize(
    ("scenario", "configured", "key"),
    [
        (REFUND, {"level": "L3", "loss_cap": 50}, "level"),
        (REFUND, {"effect": "reversible"}, "effect"),
        (CREDIT, {"level": "L3"}, "level"),
        (CREDIT, {"level": "L5", "loss_cap": 50}, "level"),
        (CREDIT, {"on_timeout": "proceed"}, "on_timeout"),
    ],
)
def test_config_cannot_loosen_a_hard_rule(scenario, configured, key):
    assert [problem.key for problem in violations(scenario, config_with(configured))] == [("scenarios", "work", key)]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    scenario=st.sampled_from([BOOKING, CREDIT, REFUND]),
    level=st.sampled_from(Level),
    stopped=st.booleans(),
    mode=st.sampled_from(Mode),
    on_timeout=st.sampled_from([None, *OnTimeout]),
    from_agent=st.booleans(),
)
def test_nothing_irreversible_or_stopped_happens_without_a_person(
    scenario, level, stopped, mode, on_timeout, from_agent
):
    configured = {"loss_cap": 50, "on_timeout": on_timeout}
    policy = judge(scenario, configured, {"level": level, "stopped": stopped}, mode=mode, from_agent=from_agent)
    if policy.verdict is Verdict.ALLOW and (stopped or scenario is REFUND):
        assert policy.steps
        assert OnTimeout.PROCEED not in map(policy.timeout_action, policy.steps)
