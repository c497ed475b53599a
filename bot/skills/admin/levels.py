"""`/steward level` and `/steward ceiling`, and the admins' part of App Home."""

from collections.abc import Iterator
from dataclasses import replace

from sqlmodel import col, select

from bot.messaging import outbox
from bot.policy.levels import effective_level
from bot.policy.scenarios import ScenarioRules
from bot.runtime.steward import Transaction
from bot.sdk import Call, Context, Level, Line, Listing, Notice, Part, Refusal, t
from bot.skills.admin import promotion, switch
from bot.skills.admin.reading import governed, level_named, scenario_named
from bot.skills.admin.record import record_of
from bot.skills.admin.wording import explained, who
from bot.workflow import controls, requests, runs
from bot.workflow.context import transaction_of
from models.controls import WHOLE_OFFICE
from models.db.table import new_trace_id
from models.runs import Run


def level_command(context: Context, words: list[str]) -> Notice:
    if not words:
        return overview(transaction_of(context))
    if len(words) == 1:
        rules = scenario_named(transaction_of(context), words[0])
        return Notice(
            _described(transaction_of(context), rules), facts=record_of(transaction_of(context), rules.name).facts()
        )
    rules, level = scenario_named(transaction_of(context), " ".join(words[:-1])), level_named(words[-1])
    promotion.check_hard_limits(rules, level)
    with context.write() as writing:
        if not promotion.needs_review(transaction_of(writing), rules, level):
            return _set_level(transaction_of(writing), rules, level, context.actor.id)
    return _ask_for_review(context, rules, level)


def ceiling_command(context: Context, words: list[str]) -> Notice:
    if not words:
        return overview(transaction_of(context))
    level = level_named(" ".join(words))
    with context.write() as writing:
        tx = transaction_of(writing)
        if (before := _ceiling(tx)) is level:
            return Notice(t("The ceiling is at {level} already.", level=level.name))
        controls.set_level(tx, WHOLE_OFFICE, level, context.actor.id)
        text = t(
            "{who} changed the ceiling from {before} to {after}.",
            who=who(context.actor.id),
            before=before.name,
            after=level.name,
        )
        notice = Notice(text, lines=[Line(_described(tx, rules)) for rules in governed(tx)])
        outbox.tell_admins(tx, notice)
        return notice


def overview(tx: Transaction) -> Notice:
    stopped = controls.state_of(tx, WHOLE_OFFICE).stopped
    tripped = switch.open_breakers(tx)
    lines = [
        Line(_described(tx, rules), [switch.resume_button(rules.name)] if rules.name in tripped else [])
        for rules in governed(tx)
    ]
    if stopped:
        text = t("The ceiling is {ceiling}. The stop switch is *on*.", ceiling=_ceiling(tx).name)
    else:
        text = t("The ceiling is {ceiling}. The stop switch is off.", ceiling=_ceiling(tx).name)
    return Notice(
        text,
        title=t("Levels"),
        lines=lines,
        small_print=[t("Change one with `/steward level SCENARIO L3`.")],
        buttons=[switch.LIFT if stopped else switch.STOP],
    )


def home(context: Context) -> Iterator[Notice]:
    if context.actor.is_admin:
        yield overview(transaction_of(context))


def _set_level(tx: Transaction, rules: ScenarioRules, level: Level, by: str) -> Notice:
    if (before := controls.state_of(tx, rules.name).level) is level:
        return Notice(t("Nothing has changed."), lines=[Line(_described(tx, rules))])
    controls.set_level(tx, rules.name, level, by)
    text = t(
        "{who} changed {scenario} from {before} to {after}.",
        who=who(by),
        scenario=rules.name,
        before=before.name,
        after=level.name,
    )
    notice = Notice(text, lines=[Line(_described(tx, rules))])
    outbox.tell_admins(tx, notice)
    return replace(notice, facts=record_of(tx, rules.name).facts()) if level > before else notice


def _ask_for_review(context: Context, rules: ScenarioRules, level: Level) -> Notice:
    waiting = select(Run.id).where(Run.subject == promotion.subject_of(rules.name), col(Run.state).in_(runs.WAITING))
    if context.session.exec(waiting).first():
        raise Refusal(t("A promotion of {scenario} is waiting already. See `/steward pending`.", scenario=rules.name))
    call = Call(promotion.PromoteScenario.name, {"scenario": rules.name, "level": level.name})
    origin = requests.Origin(f"command:{new_trace_id()}", answer_to=outbox.Address(context.actor.id), confirmed=True)
    run = requests.request(transaction_of(context).steward, context.actor, call, origin)
    if remark := runs.remark_of(run):
        raise Refusal(remark)
    text = t(
        "The other admins have been asked to review raising {scenario} to {level}. Nothing has changed yet.",
        scenario=rules.name,
        level=level.name,
    )
    return Notice(text, facts=record_of(transaction_of(context), rules.name).facts())


def _ceiling(tx: Transaction) -> Level:
    return controls.state_of(tx, WHOLE_OFFICE).ceiling


def _described(tx: Transaction, rules: ScenarioRules) -> Part:
    standing = controls.state_of(tx, rules.name)
    effective = effective_level(rules, standing)
    if effective is standing.level:
        return t("• *{scenario}*: {level}", scenario=rules.name, level=explained(effective))
    limits: list[tuple[bool, Level, Part]] = [
        (standing.stopped, Level.L2, t("the stop switch is on")),
        (standing.breaker_open, Level.L2, t("its breaker is open")),
        (True, standing.ceiling, t("the ceiling is {level}", level=standing.ceiling.name)),
        (True, rules.highest, t("its hard limit is {level}", level=rules.highest.name)),
    ]
    return t(
        "• *{scenario}*: set to {level}, but works at {effective}, because {why}",
        scenario=rules.name,
        level=standing.level.name,
        effective=explained(effective),
        why=Listing([why for applies, limit, why in limits if applies and limit < standing.level]),
    )
