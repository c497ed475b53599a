"""Puts a scenario's ended runs through today's policy at another level, and changes nothing."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from decimal import Decimal
from enum import StrEnum
from itertools import zip_longest

from sqlmodel import col, select

from bot.contract.actors import STEWARD
from bot.policy.levels import ControlState
from bot.policy.permission import PolicyDecision, Step, Verdict, decide
from bot.runtime import people
from bot.runtime.steward import Transaction
from bot.sdk import Level, Money, State
from bot.workflow import runs
from bot.workflow.approval import flow, revisions
from models.runs import Run

MOST_RUNS = 2000  # the newest, since a command has three seconds
# One that was denied could not have been done at any level.
ENDED = tuple(set(State) - {*runs.NOT_BEGUN, State.EXECUTING, State.DENIED})


class Objection(StrEnum):
    """What people did about a request that was not right as it first stood."""

    REJECTED = "rejected"
    EDITED = "edited"
    WITHDRAWN = "withdrawn"
    UNDONE = "undone"


@dataclass(frozen=True)
class Case:
    """A run that would have gone ahead with nobody asked."""

    run: Run
    amount: Money | None  # as first asked for
    objection: Objection | None

    @property
    def is_unjudged(self) -> bool:
        """Whether nobody ever said if it was right."""
        return self.objection is None and self.run.state in (State.EXPIRED, State.HANDED_OFF)

    @property
    def needless_wait(self) -> timedelta | None:
        """How long it waited for a yes, if it was then carried out as it stood."""
        run = self.run
        was_right = run.state is State.SUCCEEDED and self.objection is None
        return run.decided_at - run.created_at if was_right and run.decision and run.decided_at else None


@dataclass
class Replay:
    runs: list[Run]  # oldest first
    alone: list[Case] = field(default_factory=list)
    held_by: Counter[str] = field(default_factory=Counter)  # the others, by the first signal, hold or step of each

    @property
    def wrong(self) -> list[Case]:
        """The cases that people objected to, the largest amounts first and then the newest. Currencies take turns."""
        objected = [case for case in reversed(self.alone) if case.objection]
        by_currency = defaultdict[str | None, list[Case]](list)
        for case in sorted(objected, key=lambda case: -case.amount.amount if case.amount else 0):
            by_currency[case.amount.currency if case.amount else None].append(case)
        return [case for turn in zip_longest(*by_currency.values()) for case in turn if case]


def replay(tx: Transaction, scenario: str, level: Level) -> Replay:
    """Judge each run as it was first asked for, in order, so that what would have gone ahead counts toward the caps."""
    ended = select(Run).where(Run.scenario == scenario, col(Run.state).in_(ENDED))
    newest = tx.session.exec(ended.order_by(col(Run.created_at).desc()).limit(MOST_RUNS)).all()
    result = Replay([run for run in reversed(newest) if not runs.is_erased(run)])
    people.read_together(tx, {run.requester for run in result.runs})
    by_day, by_subject = defaultdict[tuple[date, str], Decimal](Decimal), defaultdict[str, Decimal](Decimal)
    for run in result.runs:
        proposal, amount = runs.proposal_of(run), _first_amount(run)
        day = (run.created_at.astimezone(tx.config.zone).date(), amount.currency if amount else "")
        subject, recorded = run.subject or run.id, proposal.already_given.amount if proposal.already_given else 0
        facts = replace(
            flow.policy_input(tx, run),
            controls=ControlState(level, ceiling=level),
            may_ask=True,
            amount=amount,
            given_today=by_day[day],
            given_to_subject=max(by_subject[subject], Decimal(recorded)),
            needs_confirmation=proposal.unasked or run.guessed,
            by_staff=False,
        )
        policy = decide(facts, tx.config)
        if goes_alone := policy.verdict is Verdict.ALLOW and not policy.steps:
            result.alone.append(Case(run, amount, _objection(run)))
        else:
            result.held_by[_first_reason(policy)] += 1
        if paid := amount if goes_alone else proposal.amount if run.reserved_at else None:
            by_day[day] += paid.amount
            by_subject[subject] += paid.amount
    return result


def _first_amount(run: Run) -> Money | None:
    before_edits = (change.old for revision in revisions.of(run) for change in revision.changes)
    return next((old for old in before_edits if isinstance(old, Money)), runs.proposal_of(run).amount)


def _objection(run: Run) -> Objection | None:
    # Under 0.1.0 only an edit made a new version, and no revision was kept.
    was_edited = any(one.by != STEWARD for one in revisions.of(run)) if run.revisions else run.version > 1
    by_state = {
        State.REJECTED: Objection.REJECTED,
        State.WITHDRAWN: Objection.WITHDRAWN,
        State.UNDONE: Objection.UNDONE,
    }
    return by_state.get(run.state) or (Objection.EDITED if was_edited else None)


def _first_reason(policy: PolicyDecision) -> str:
    if policy.level <= Level.L2:
        return "level"
    step = Step.APPROVE if Step.APPROVE in policy.steps else Step.CONFIRM
    return next(iter([*(signal.kind for signal in policy.signals), *policy.holds]), step)
