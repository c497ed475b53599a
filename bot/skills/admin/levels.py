"""`/steward level`, `whatif` and `ceiling`, and the admins' section of App Home."""

from collections.abc import Iterator
from dataclasses import replace

from bot.policy.levels import effective_level
from bot.policy.scenarios import ScenarioRules
from bot.runtime.steward import Transaction
from bot.sdk import Button, Call, Context, Level, Line, Listing, Notice, Part, Refusal, RunCommand, t
from bot.skills.admin import promotion, switch, whatif
from bot.skills.admin.commands import announce, governed_scenarios, read_level, read_scenario, start_run
from bot.skills.admin.replay import replay
from bot.skills.admin.stats import TrackRecord
from bot.skills.admin.wording import describe_level, who
from bot.workflow import controls, runs
from bot.workflow.context import transaction_of
from models.controls import WHOLE_OFFICE


def level_command(context: Context, words: list[str]) -> Notice:
    """Show all levels, show one scenario's, or set it. A promotion that needs a review starts a run instead."""
    tx = transaction_of(context)
    if not words:
        return _overview(tx)
    if len(words) == 1:
        rules = read_scenario(tx, words[0])
        return Notice(_describe_scenario(tx, rules), facts=TrackRecord(tx, rules.name).facts())
    rules, level = read_scenario(tx, " ".join(words[:-1])), read_level(words[-1])
    promotion.check_hard_limits(rules, level)
    with tx.steward.write() as writing:
        if not promotion.needs_review(writing, rules, level):
            return _set_level(writing, rules, level, context.actor.id)
    return _ask_for_review(context, rules, level)


def whatif_command(context: Context, words: list[str]) -> Notice:
    tx = transaction_of(context)
    if len(words) < 2:
        raise Refusal(t("Name a scenario and a level, as in `/steward whatif booking L3`."))
    rules, level = read_scenario(tx, " ".join(words[:-1])), read_level(words[-1])
    promotion.check_hard_limits(rules, level)
    change = Button(t("Set it to {level}", level=level.name), RunCommand(f"level {rules.name} {level.name}"))
    buttons = [] if controls.state_of(tx, rules.name).level is level else [change]
    return whatif.report(tx, rules.name, level, replay(tx, rules.name, level), buttons)


def ceiling_command(context: Context, words: list[str]) -> Notice:
    if not words:
        return _overview(transaction_of(context))
    level = read_level(" ".join(words))
    with context.write() as context:
        tx = transaction_of(context)
        if (before := _ceiling(tx)) is level:
            return Notice(t("The ceiling is at {level} already.", level=level.name))
        controls.set_level(tx, WHOLE_OFFICE, level, context.actor.id)
        text = t(
            "{who} changed the ceiling from {before} to {after}.",
            who=who(context.actor.id),
            before=before.name,
            after=level.name,
        )
        lines = [Line(_describe_scenario(tx, rules)) for rules in governed_scenarios(tx)]
        return announce(tx, Notice(text, lines=lines))


def _overview(tx: Transaction) -> Notice:
    stopped = controls.state_of(tx, WHOLE_OFFICE).stopped
    open_breakers = switch.open_breakers(tx)
    lines = [
        Line(_describe_scenario(tx, rules), [switch.resume_button(rules.name)] if rules.name in open_breakers else [])
        for rules in governed_scenarios(tx)
    ]
    if stopped:
        text = t("The ceiling is {ceiling}. The stop switch is *on*.", ceiling=_ceiling(tx).name)
    else:
        text = t("The ceiling is {ceiling}. The stop switch is off.", ceiling=_ceiling(tx).name)
    return Notice(
        text,
        title=t("Levels"),
        lines=lines,
        small_print=[
            t("Change one with `/steward level SCENARIO L3`."),
            t("`/steward whatif SCENARIO L3` shows what that would have done."),
        ],
        buttons=[switch.RESUME if stopped else switch.STOP],
    )


def home(context: Context) -> Iterator[Notice]:
    if context.actor.is_admin:
        yield _overview(transaction_of(context))


def _set_level(tx: Transaction, rules: ScenarioRules, level: Level, by: str) -> Notice:
    if (before := controls.state_of(tx, rules.name).level) is level:
        return Notice(t("Nothing has changed."), lines=[Line(_describe_scenario(tx, rules))])
    controls.set_level(tx, rules.name, level, by)
    text = t(
        "{who} changed {scenario} from {before} to {after}.",
        who=who(by),
        scenario=rules.name,
        before=before.name,
        after=level.name,
    )
    notice = announce(tx, Notice(text, lines=[Line(_describe_scenario(tx, rules))]))
    return replace(notice, facts=TrackRecord(tx, rules.name).facts()) if level > before else notice


def _ask_for_review(context: Context, rules: ScenarioRules, level: Level) -> Notice:
    if any(run.state in runs.WAITING for run in context.runs_about(promotion.subject_of(rules.name))):
        raise Refusal(t("A promotion of {scenario} is waiting already. See `/steward pending`.", scenario=rules.name))
    call = Call(promotion.PromoteScenario.name, {"scenario": rules.name, "level": level.name})
    start_run(context, call, confirmed=True)
    text = t(
        "The other admins have been asked to review raising {scenario} to {level}. Nothing has changed yet.",
        scenario=rules.name,
        level=level.name,
    )
    return Notice(text, facts=TrackRecord(transaction_of(context), rules.name).facts())


def _ceiling(tx: Transaction) -> Level:
    return controls.state_of(tx, WHOLE_OFFICE).ceiling


def _describe_scenario(tx: Transaction, rules: ScenarioRules) -> Part:
    """Return a line with the scenario's level, and the reasons if it works at a lower one."""
    state = controls.state_of(tx, rules.name)
    effective = effective_level(rules, state)
    if effective is state.level:
        return t("• *{scenario}*: {level}", scenario=rules.name, level=describe_level(effective))
    limits: list[tuple[bool, Level, Part]] = [
        (state.stopped, Level.L2, t("the stop switch is on")),
        (state.breaker_open, Level.L2, t("its breaker is open")),
        (True, state.ceiling, t("the ceiling is {level}", level=state.ceiling.name)),
        (True, rules.highest, t("its hard limit is {level}", level=rules.highest.name)),
    ]
    return t(
        "• *{scenario}*: set to {level}, but works at {effective}, because {why}",
        scenario=rules.name,
        level=state.level.name,
        effective=describe_level(effective),
        why=Listing([why for applies, limit, why in limits if applies and limit < state.level]),
    )
