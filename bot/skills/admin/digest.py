"""The daily digest, which lists for review what Steward did alone at level L3."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, time, timedelta

from sqlmodel import col, func, select

from bot.contract.notices import CardAction, Press
from bot.handoff.opening import is_private
from bot.messaging import outbox
from bot.runtime.steward import Transaction
from bot.sdk import Button, Context, Fact, Level, Line, Listing, Moment, Notice, Part, State, plural, t
from bot.sdk.settings import ADMINS
from bot.skills.admin import wording
from bot.workflow import outcomes, runs, undo
from bot.workflow.context import transaction_of
from models.admin import Digest
from models.runs import Run, Transition

LINES_PER_MESSAGE = 23  # a line and its button may take two of a message's 50 blocks


def send_if_due(context: Context) -> None:
    """Send each scenario's approvers its runs since the last digest, if the digest's hour has passed."""
    until = _last_digest_hour(context)
    if _listed_until(context) >= until:
        return
    with context.write() as context:
        tx = transaction_of(context)
        if (since := _listed_until(context)) >= until:  # another sweep has just sent it
            return
        tx.session.add(Digest(until=until))
        for scenario, done in _runs_between(tx, since, until).items():
            group = context.config.group(context.rules(scenario).approvers or ADMINS)
            for notice in _digest_messages(tx, scenario, done, until):
                for channel in [group.channel] if group.channel else group.members:
                    outbox.send(tx, outbox.Address(channel), notice, background=True)


def _last_digest_hour(context: Context) -> datetime:
    """Return the most recent moment at which the office's clock showed the digest's hour."""
    zone = context.config.zone
    today = datetime.combine(context.now.astimezone(zone), time(context.config.autonomy.digest_hour), zone)
    return (today if today.astimezone(UTC) <= context.now else today - timedelta(days=1)).astimezone(UTC)


def _listed_until(context: Context) -> datetime:
    return context.session.exec(select(func.max(Digest.until))).one() or datetime.fromtimestamp(0, UTC)


def _runs_between(tx: Transaction, since: datetime, until: datetime) -> dict[str, list[Run]]:
    began = select(Run).join(Transition).where(Transition.state == State.EXECUTING, Run.level == Level.L3.value)
    by_scenario = defaultdict(list)
    for run in tx.session.exec(began.where(Transition.at >= since, Transition.at < until).order_by(col(Transition.id))):
        if run.state is not State.DENIED:
            by_scenario[run.scenario].append(run)
    return by_scenario


def _digest_messages(tx: Transaction, scenario: str, done: Sequence[Run], until: datetime) -> Iterator[Notice]:
    """Yield the messages of one scenario's digest, with the runs that have an anomaly first."""
    reviewed = sorted(((run, _anomalies(tx, run)) for run in done), key=lambda one: not one[1])
    lines = [_line(tx, run, anomalies) for run, anomalies in reviewed]
    facts = [Fact(t("With an anomaly"), sum(bool(anomalies) for _, anomalies in reviewed))]
    if total := wording.total(run for run in done if run.state is State.SUCCEEDED):
        facts.append(Fact(t("Total"), total))
    text = plural(
        "{count} run at L3, up to {until}.", "{count} runs at L3, up to {until}.", len(done), until=Moment(until)
    )
    title = t("Daily review of {scenario}", scenario=scenario)
    yield Notice(text, title=title, facts=facts, lines=lines[:LINES_PER_MESSAGE])
    for start in range(LINES_PER_MESSAGE, len(lines), LINES_PER_MESSAGE):
        yield Notice(t("Continued."), title=title, lines=lines[start : start + LINES_PER_MESSAGE])


def _anomalies(tx: Transaction, run: Run) -> list[Part]:
    found = [] if is_private(tx, run) else list(runs.proposal_of(run).anomalies)
    if signals := [wording.SIGNALS.get(signal["kind"], signal["kind"]) for signal in run.signals]:
        found.append(t("Flagged for {signals}.", signals=Listing(signals)))
    if run.state is not State.SUCCEEDED:
        found.append(outcomes.status(run))
    return found


def _line(tx: Transaction, run: Run, anomalies: Sequence[Part]) -> Line:
    text: Part = t(
        "{what} (asked by {who}, {when}; {run})",
        what=wording.summary(tx, run),
        who=wording.who(run.requester),
        when=Moment(run.created_at),
        run=run.id,
    )
    for anomaly in anomalies:
        text = t("{line}\n⚠ {anomaly}", line=text, anomaly=anomaly)
    return Line(text, [Button(t("Undo"), Press(CardAction.UNDO, run.id))] if undo.can_be_undone(tx, run) else [])
