"""The requirements for raising a scenario's level, and the tool through which a second admin reviews that."""

from collections.abc import Iterator

from bot.config.terms import Amounts
from bot.messaging import outbox
from bot.policy.permission import Step
from bot.policy.scenarios import HIGHEST_LEVEL, ScenarioRules
from bot.runtime.steward import Transaction
from bot.sdk import (
    Arguments,
    Context,
    Effect,
    Fact,
    Level,
    Listing,
    Money,
    Notice,
    OnTimeout,
    Part,
    Proposal,
    Receipt,
    Refusal,
    Scenario,
    WriteTool,
    t,
)
from bot.sdk.settings import ADMINS
from bot.skills.admin import whatif
from bot.skills.admin.commands import read_level, read_scenario, require_admin
from bot.skills.admin.replay import replay
from bot.skills.admin.stats import TrackRecord
from bot.skills.admin.wording import describe_level, percent, who, with_bullets
from bot.workflow import controls, runs
from bot.workflow.approval import votes
from bot.workflow.context import transaction_of
from models.runs import Run

PROMOTION = Scenario(
    "admin-promotion", Effect.IRREVERSIBLE, on_timeout=OnTimeout.ESCALATE, approvers=ADMINS, governed=False
)


def check_hard_limits(rules: ScenarioRules, level: Level) -> None:
    """Raise `Refusal`, with the reason, if the scenario may never work at this level."""
    if level <= rules.highest:
        return
    name, highest = rules.name, rules.highest.name
    if rules.effect is Effect.IRREVERSIBLE:
        raise Refusal(t("{scenario} is irreversible, so it never passes {level}.", scenario=name, level=highest))
    if rules.moves_money and rules.loss_cap is None:
        raise Refusal(
            t("{scenario} moves money, so it needs a loss cap to pass L2. Set `loss_cap` in config.", scenario=name)
        )
    if rules.highest is HIGHEST_LEVEL[Effect.REVOCABLE] and rules.effect is Effect.REVOCABLE:
        raise Refusal(t("{scenario} reaches outside, so it never passes {level}.", scenario=name, level=highest))
    raise Refusal(t("{scenario} never passes {level}.", scenario=name, level=highest))


def needs_review(tx: Transaction, rules: ScenarioRules, level: Level) -> bool:
    """Return whether a second admin must approve this level.

    It compares the scenario's own level and not its effective one, so that an unreviewed level cannot be set under a
    low ceiling or a stop and take effect later.
    """
    cleared = max(Level.L2, controls.cleared_level(tx, rules.name), controls.state_of(tx, rules.name).level)
    return rules.effect in tx.config.autonomy.promotion.effects and level > cleared


class Promote(Arguments):
    scenario: str
    level: str
    # The record that the card shows, which `propose` fills in. Only a new error brings it up to date, or else each
    # finished case would make the reviewer start again.
    cases: int | None = None
    errors: int | None = None


class PromoteScenario(WriteTool[Promote]):
    """Raise a scenario's level, once a second admin has reviewed its record."""

    name = "promote_scenario"
    arguments = Promote
    scenario = PROMOTION.name
    effect = Effect.IRREVERSIBLE
    editable = False
    hidden = True
    approve_label = t("Approve promotion")

    def propose(self, context: Context, arguments: Promote) -> Proposal[Promote]:
        tx = transaction_of(context)
        rules, level = _check_promotion(context, arguments)
        current = controls.state_of(tx, rules.name).level
        record, described = TrackRecord(tx, rules.name), describe_level(level)
        if context.run_id and arguments.cases is not None and arguments.errors == record.errors:
            record.cases, shown = arguments.cases, runs.proposal_of(runs.get(tx, context.run_id))
            evidence = [fact for fact in shown.facts if fact.label in whatif.LABELS]
        else:
            evidence = whatif.evidence(tx, replay(tx, rules.name, level))
        return Proposal(
            arguments=Promote(scenario=rules.name, level=level.name, cases=record.cases, errors=record.errors),
            question=t("Raise {scenario} to {level}?", scenario=rules.name, level=described),
            recommendation=t("Raise {scenario} to {level}", scenario=rules.name, level=described),
            impact=t("Until then, it stays at {level}. Any admin can lower it again at once.", level=current.name),
            facts=[*record.facts(), *evidence, *_review_questions(context, rules, level)],
            reason=t("Its record meets the bar for a promotion. The four questions are for you to judge."),
            subject=subject_of(rules.name),
        )

    def commit(self, context: Context, proposal: Proposal[Promote]) -> Receipt:
        tx = transaction_of(context)
        rules, level = _check_promotion(context, proposal.arguments)
        cast = votes.on(tx, tx.session.get_one(Run, context.run_id))
        reviewers = [vote.user_id for vote in cast if vote.step == Step.APPROVE and vote.user_id in tx.config.admins]
        if not reviewers:
            raise Refusal(t("Only a second admin can approve a promotion."))
        controls.set_level(tx, rules.name, level, context.actor.id, reviewed_by=reviewers[0])
        text = t(
            "{who} raised {scenario} to {level}, and {reviewer} reviewed that.",
            who=who(context.actor.id),
            scenario=rules.name,
            level=describe_level(level),
            reviewer=who(reviewers[0]),
        )
        for admin in set(tx.config.admins) - {context.actor.id}:  # the requester gets the receipt instead
            outbox.send(tx, outbox.Address(admin), Notice(text))
        return Receipt(text=text)


def subject_of(scenario: str) -> str:
    """Return the `subject` by which the runs that promote this scenario are found."""
    return f"level:{scenario}"


def _check_promotion(context: Context, arguments: Promote) -> tuple[ScenarioRules, Level]:
    """Return the scenario and the level asked for. Raise `Refusal` if the promotion is not allowed."""
    tx = transaction_of(context)
    require_admin(context)
    rules, level = read_scenario(tx, arguments.scenario), read_level(arguments.level)
    check_hard_limits(rules, level)
    if (current := controls.state_of(tx, rules.name).level) >= level:
        raise Refusal(t("{scenario} is at {level} already.", scenario=rules.name, level=current.name))
    if missing := list(_unmet_requirements(context, rules)):
        reason = t("{scenario} cannot go to {level} yet.", scenario=rules.name, level=level.name)
        raise Refusal(with_bullets(reason, missing))
    return rules, level


def _unmet_requirements(context: Context, rules: ScenarioRules) -> Iterator[Part]:
    record, required = TrackRecord(transaction_of(context), rules.name), context.config.autonomy.promotion
    if record.cases < required.min_cases:
        yield t(
            "Finished cases: it needs {needed} and has {cases}, which is {missing} short.",
            needed=required.min_cases,
            cases=record.cases,
            missing=required.min_cases - record.cases,
        )
    if record.errors and record.error_rate >= required.max_error_rate:
        yield t(
            "Errors: it needs under {limit} and has {rate} ({errors} of {cases}).",
            limit=percent(required.max_error_rate),
            rate=percent(record.error_rate),
            errors=record.errors,
            cases=record.cases,
        )
    if not set(context.config.admins) - {context.actor.id}:
        yield t("A second admin must review it, and there is none. Add one to `admins` in config.")


def _review_questions(context: Context, rules: ScenarioRules, level: Level) -> list[Fact]:
    """Return the four questions that the reviewer must judge, each with what Steward knows of the answer."""
    cost = t("No cap limits it.")
    if rules.loss_cap is not None and rules.daily_cap is not None:
        each, daily = _in_each_currency(context, rules.loss_cap), _in_each_currency(context, rules.daily_cap)
        cost = t("At most {each} on one order, and {daily} in a day.", each=each, daily=daily)
    if level is Level.L3:
        noticed = t("Whoever asked gets a receipt, and {group} get a digest.", group=rules.approvers or ADMINS)
        soon = t("The receipt comes at once, and the digest within a day.")
    else:
        noticed = t("Only whoever asked gets a receipt. There is no digest at this level.")
        soon = t("The receipt comes at once. Anyone else would have to look.")
    undone = t("Yes, from its receipt or in a batch, unless it has been changed or used since.")
    return [
        Fact(t("What does an error cost?"), cost, wide=True),
        Fact(t("Who would notice?"), noticed, wide=True),
        Fact(t("How soon?"), soon, wide=True),
        Fact(t("Can it be undone?"), undone, wide=True),
    ]


def _in_each_currency(context: Context, caps: Amounts) -> Listing:
    return Listing([Money(cap, currency) for currency, cap in context.config.by_currency(caps).items()])
