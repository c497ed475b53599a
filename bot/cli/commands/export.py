"""`steward export` prints stored data to standard output."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

import click
from sqlalchemy import tuple_
from sqlalchemy.orm import defer
from sqlmodel import col, select

from bot.cli.formats import WRITERS, utf8_output
from bot.cli.wiring import open_context
from bot.config.file import no_such
from bot.contract import actors
from bot.contract.context import Context
from bot.handoff.opening import is_private
from bot.locale import Money
from bot.runtime import people
from bot.workflow import runs
from bot.workflow.context import transaction_of
from bot.workflow.views.cards import reason_of
from models.audit import AuditEntry
from models.runs import Run, State, Transition

PAGE_SIZE = 1000
NOT_CARRIED_OUT = (State.REJECTED, State.WITHDRAWN, State.EXPIRED, State.HANDED_OFF, State.DENIED, State.UNDONE)


@click.command()
@click.argument("what")
@click.option("--format", "form", type=click.Choice(list(WRITERS)), default="json", show_default=True)
def export(what: str, form: str) -> None:
    """Print bookings, resources, usage, runs or audit.

    `runs --format md` is the table of decisions.
    """
    with open_context() as context:
        skills = context.tx.registry.skills.values()
        exports = {name: rows for skill in skills for name, rows in skill.exports.items()}
        exports |= {"runs": decision_rows if form == "md" else run_rows, "audit": audit_rows}
        if what not in exports:
            raise click.UsageError(no_such("export", what, exports))
        WRITERS[form](exports[what](context), utf8_output())


def run_rows(context: Context) -> Iterator[dict[str, Any]]:
    for page in _pages_of_runs(context, unread=("proposal", "receipt", "remark", "revisions", "signals")):
        states, ids = defaultdict(list), [run.id for run, _ in page]
        moves = select(Transition.run_id, Transition.state).where(col(Transition.run_id).in_(ids))
        for run_id, state in context.session.exec(moves.order_by(col(Transition.id))):
            states[run_id].append(state)
        for run, money in page:
            yield {
                **{name: getattr(run, name) for name in ("id", "scenario", "tool", "requester", "state")},
                "states": states[run.id],
                **{name: getattr(run, name) for name in ("decided_by", "decided_how", "trace_id")},
                "created_at": _local(context, run.created_at),
                "decided_at": _local(context, run.decided_at),
                **_subject_and_amount(context, run, money),
            }


def decision_rows(context: Context) -> Iterator[dict[str, Any]]:
    read = people.reader(transaction_of(context), context.actor).read
    for run, money in (row for page in _pages_of_runs(context) for row in page if row[0].proposal):
        proposal, remark = runs.proposal_of(run), runs.remark_of(run)
        outcome = run.state.lower().replace("_", " ").replace("await", "awaiting")
        who, when = _decided_by_and_at(run)
        row = {
            "Run": run.id,
            "Question": read(proposal.question),
            "Recommendation": read(proposal.recommendation),
            "Reason": read(reason_of(run, proposal)),
            "Impact": read(proposal.impact),
            "Outcome": f"{outcome}: {read(remark)}" if remark else outcome,
            "Who": who and read(actors.mention(who)),
            "When": _local(context, when),
            **{name.capitalize(): value for name, value in _subject_and_amount(context, run, money).items()},
        }
        if is_private(transaction_of(context), run):  # this table is meant to be shared
            row |= dict.fromkeys(("Question", "Recommendation", "Reason", "Impact"), "(private)") | {"Outcome": outcome}
        yield row


def audit_rows(context: Context) -> Iterator[dict[str, Any]]:
    query = first_page = select(AuditEntry).order_by(col(AuditEntry.id)).limit(PAGE_SIZE)
    while page := context.session.exec(query).all():
        for entry in page:
            row = {name: getattr(entry, name) for name in AuditEntry.model_fields}
            yield row | {"at": _local(context, entry.at)}
        query = first_page.where(col(AuditEntry.id) > page[-1].id)


def _pages_of_runs(context: Context, unread: Sequence[str] = ()) -> Iterator[list[tuple[Run, Money | None]]]:
    """Yield the runs with their amounts. Most of the time goes into decoding JSON, so columns can be left `unread`."""
    order, skipped = (col(Run.created_at), col(Run.id)), (defer(getattr(Run, name)) for name in unread)
    query = first_page = select(Run, col(Run.proposal)["amount"]).options(*skipped).order_by(*order).limit(PAGE_SIZE)
    while page := context.session.exec(query).all():
        yield [(run, runs.MONEY.validate_python(money)) for run, money in page]
        last, _ = page[-1]
        query = first_page.where(tuple_(*order) > (last.created_at, last.id))


def _subject_and_amount(context: Context, run: Run, money: Money | None) -> dict[str, str | None]:
    """Return what the run is about and how much money it names. A private run tells neither."""
    if is_private(transaction_of(context), run):
        return dict.fromkeys(("subject", "amount", "currency"))
    amount, currency = (f"{money.amount:f}", money.currency) if money else (None, None)
    return {"subject": run.subject, "amount": amount, "currency": currency}


def _decided_by_and_at(run: Run) -> tuple[str | None, datetime | None]:
    """Return who decided the run's outcome, which may be `timeout` or `level`, and when."""
    if run.state in NOT_CARRIED_OUT:
        return run.moved_by, run.moved_at
    return run.decided_by or run.decided_how, run.decided_at


def _local(context: Context, moment: datetime | None) -> datetime | None:
    return moment and moment.astimezone(context.config.zone).replace(microsecond=0)
