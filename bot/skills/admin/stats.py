"""How each scenario has done: `/steward stats` for a recent span, and its whole track record for a promotion."""

from collections import Counter, defaultdict
from datetime import datetime, timedelta
from statistics import median

from sqlalchemy import ColumnElement
from sqlmodel import and_, col, func, select

from bot.policy.signals import SignalKind
from bot.runtime.steward import Transaction
from bot.sdk import Context, Duration, Fact, Listing, Notice, Part, State, t
from bot.skills.admin.commands import governed_scenarios, read_duration
from bot.skills.admin.wording import SIGNALS, dollars, percent
from bot.workflow.context import transaction_of
from models.audit import AuditEntry
from models.conversations import ModelCall
from models.runs import Run
from models.tickets import Cause, Ticket

ERRORS = (State.FAILED, State.REJECTED, State.UNDONE)
# A request that was withdrawn, expired or denied says nothing of Steward's judgement, so it is not counted.
FINISHED = (State.SUCCEEDED, State.UNDOING, *ERRORS)
DEFAULT_SPAN = timedelta(days=30)
CAUSES: dict[str, Part] = {
    **SIGNALS,
    Cause.ASKED: t("asked for a person"),
    Cause.LEVEL: t("level L0"),
    Cause.DRAFT: t("level L1"),
    Cause.UNKNOWN_OUTCOME: t("an unknown outcome"),
    Cause.PROBLEM: t("a problem afterwards"),
}


class TrackRecord:
    """A scenario's finished cases and its errors, over all time."""

    def __init__(self, tx: Transaction, scenario: str) -> None:
        counts = select(Run.state, func.count()).where(Run.scenario == scenario).group_by(Run.state)
        self._runs = Counter({State(state): count for state, count in tx.session.exec(counts)})
        self.cases = sum(self._runs[state] for state in FINISHED)
        self.errors = sum(self._runs[state] for state in ERRORS)

    @property
    def error_rate(self) -> float:
        return self.errors / max(self.cases, 1)

    def facts(self) -> list[Fact]:
        errors = t(
            "{count} ({share}): {failed} failed, {rejected} rejected, {undone} undone",
            count=self.errors,
            share=percent(self.error_rate),
            failed=self._runs[State.FAILED],
            rejected=self._runs[State.REJECTED],
            undone=self._runs[State.UNDONE],
        )
        return [Fact(t("Finished cases"), self.cases), Fact(t("Errors"), errors)]


def stats_command(context: Context, words: list[str]) -> Notice:
    span = read_duration("".join(words)) if words else DEFAULT_SPAN
    tx, since = transaction_of(context), context.now - span
    handoffs, costs = _handoffs(tx, since), _costs(tx, since)
    facts, idle = [], list[Part]()
    for name in (rules.name for rules in governed_scenarios(tx)):
        recent = and_(Run.scenario == name, Run.created_at >= since)
        if name in handoffs or tx.session.exec(select(Run.id).where(recent).limit(1)).first():
            facts.append(Fact(name, _figures(tx, recent, handoffs[name], costs.get(name, 0)), wide=True))
        else:
            idle.append(name)
    facts.append(Fact(t("Model cost of requests that made no run"), dollars(costs.get(None, 0))))
    facts.append(Fact(t("Hand-offs outside any scenario"), _describe_handoffs(handoffs[None])))
    small_print: list[Part] = [
        t("A case was carried out, failed or was rejected. An error failed, or was rejected or undone.")
    ]
    if idle:
        small_print.append(t("No runs in {scenarios}.", scenarios=Listing(idle)))
    return Notice(t("*The last {span}*", span=Duration(span)), facts=facts, small_print=small_print)


def _figures(tx: Transaction, recent: ColumnElement[bool], handoffs: Counter[str], microdollars: int) -> Part:
    """Return one scenario's figures, for the runs that meet the condition `recent`."""
    state, asked = col(Run.state), col(Run.decision) > 0
    escalations = select(AuditEntry.id).where(AuditEntry.run_id == Run.id, AuditEntry.action == "escalated")
    kinds: dict[str, ColumnElement[bool]] = {
        "cases": state.in_(FINISHED),
        "errors": state.in_(ERRORS),
        "asked": asked,
        "changed": (col(Run.version) > 1) | (state == State.REJECTED),
        "proceeded": col(Run.decided_how) == "timeout",
        "expired": state == State.EXPIRED,
        "escalated": asked & escalations.exists(),
    }
    counting = select(Run).where(recent).with_only_columns(*(func.count().filter(one) for one in kinds.values()))
    count = dict(zip(kinds, tx.session.connection().execute(counting).one(), strict=True))
    return t(
        "Cases: {cases} · Errors: {errors} · Errors that a signal had flagged: {flagged}\n"
        "Edited or rejected: {changed} · Median time to decide: {median}\n"
        "Timeouts: {proceeded} went ahead, {expired} expired, {escalated} escalated\n"
        "Hand-offs: {handoffs} · Model cost: {cost}",
        cases=count["cases"],
        errors=_share(count["errors"], count["cases"]),
        flagged=_share(_flagged_errors(tx, recent), count["errors"]),
        changed=_share(count["changed"], count["asked"]),
        median=_median_wait(tx, recent),
        proceeded=count["proceeded"],
        expired=count["expired"],
        escalated=count["escalated"],
        handoffs=_describe_handoffs(handoffs),
        cost=dollars(microdollars),
    )


def _share(part: int, whole: int) -> Part:
    return t("{part} of {whole} ({share})", part=part, whole=whole, share=percent(part / whole)) if whole else 0


def _flagged_errors(tx: Transaction, recent: ColumnElement[bool]) -> int:
    """Count the errors that a signal had flagged. The amount signal is in the audit log only, not on the run."""
    asked = and_(AuditEntry.run_id == Run.id, AuditEntry.action == "asked")
    errors = select(Run.id, Run.signals, AuditEntry.detail).outerjoin(AuditEntry, asked)
    rows = tx.session.exec(errors.where(recent, col(Run.state).in_(ERRORS)))
    return len({run for run, signals, why in rows if signals or (why and SignalKind.AMOUNT in why["held_by"])})


def _median_wait(tx: Transaction, recent: ColumnElement[bool]) -> Part:
    decided = select(Run.created_at, Run.decided_at).where(recent, Run.decided_how == "person", Run.decision > 0)
    waits = [(answered - asked).total_seconds() for asked, answered in tx.session.exec(decided) if answered]
    return Duration(timedelta(seconds=median(waits))) if waits else "–"


def _handoffs(tx: Transaction, since: datetime) -> defaultdict[str | None, Counter[str]]:
    """Count the tickets by scenario, and then by cause or kind of signal."""
    counts = defaultdict[str | None, Counter[str]](Counter)
    tickets = select(Ticket.scenario, Ticket.cause, Ticket.signals).where(Ticket.created_at >= since)
    for scenario, cause, signals in tx.session.exec(tickets.where(Ticket.cause != Cause.FULFILMENT)):
        counts[scenario].update({signal["kind"] for signal in signals} if cause == Cause.SIGNAL else [cause])
    return counts


def _describe_handoffs(handoffs: Counter[str]) -> Part:
    each: list[Part] = [t("{count} ({why})", count=n, why=CAUSES.get(why, why)) for why, n in handoffs.most_common()]
    return Listing(each) if each else 0


def _costs(tx: Transaction, since: datetime) -> dict[str | None, int]:
    """Return the model's cost by scenario. A request with runs in several counts once, under the first by name."""
    scenario = select(func.min(Run.scenario)).where(Run.trace_id == ModelCall.trace_id).scalar_subquery()
    calls = select(scenario.label("scenario"), ModelCall.microdollars).where(ModelCall.at >= since).subquery()
    sums = select(calls.c.scenario, func.sum(calls.c.microdollars)).group_by(calls.c.scenario)
    return {name: int(cost) for name, cost in tx.session.exec(sums)}
