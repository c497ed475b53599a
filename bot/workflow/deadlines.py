"""What happens when nobody answers."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import bindparam
from sqlalchemy.exc import OperationalError
from sqlmodel import col, select

from bot.config.terms import OnTimeout
from bot.locale import t
from bot.policy.permission import PolicyDecision
from bot.workflow import approvers, audit, leases, outbox, outcomes, runs, votes
from bot.workflow.approvers import Reach
from bot.workflow.authority import policy_for
from bot.workflow.outbox import Address, Kind
from bot.workflow.people import STEWARD
from bot.workflow.routing import route
from bot.workflow.steward import Lease, Steward, Transaction
from models.outbox import Post
from models.prepared import Prepared
from models.runs import Run, State

BATCH = 25  # runs to a transaction: few enough that a click never waits long for its turn
ROUNDS_BEFORE_ADMINS = 3
REMIND_AFTER = 0.75  # the share of the wait after which a requester gets their one reminder
NEWEST_DUE = Prepared(select(Post.due_at).filter_by(about=bindparam("about")).order_by(col(Post.id).desc()).limit(1))

log = logging.getLogger(__name__)


def deadline_after(tx: Transaction, moment: datetime, timeout: timedelta) -> datetime:
    """Where the office has working hours, time stands still outside them."""
    hours = tx.config.decisions.working_hours
    return hours.after(moment, timeout, tx.config.zone) if hours else moment + timeout


def start(tx: Transaction, run: Run, shown_at: datetime) -> None:
    """A deadline starts when its card is delivered, so no run decides itself on a card that nobody got."""
    run.said_to_go_ahead = policy_for(tx, run).silence_at(runs.STEP_OF[run.state]) is OnTimeout.PROCEED
    if run.deadline is None:
        run.deadline = _deadline_from(tx, run, shown_at)
        _schedule(tx, run)


def outlook(tx: Transaction, run: Run, policy: PolicyDecision) -> tuple[OnTimeout, datetime]:
    """What comes next for a waiting run if nobody answers, and when."""
    deadline = run.deadline or _deadline_from(tx, run, tx.now)
    if run.stale_at and run.stale_at <= deadline:
        return OnTimeout.EXPIRE, run.stale_at
    return policy.silence_at(runs.STEP_OF[run.state]), deadline


def meet_deadlines(steward: Steward) -> None:
    leases.work_through(steward, "deadlines", _overdue, lambda _, lease, __: partial(_meet_batch, steward, lease))


def remind(tx: Transaction, channel: str, kind: Kind = Kind.REMINDER) -> None:
    """One message for each reader: it is drawn at delivery, and lists all that is overdue then."""
    about = f"{kind}:{channel}"  # by which it is found without reading through the channel's other posts
    if tx.session.first(NEWEST_DUE, about=about) is None:
        outbox.enqueue(tx, Address(channel), kind, about, background=True)


def _overdue(tx: Transaction, most: int = 1) -> Sequence[Run]:
    overdue = select(Run).where(col(Run.due_at) <= tx.now, col(Run.state).not_in(runs.UNDER_WAY))
    return tx.session.exec(overdue.order_by(col(Run.due_at)).limit(most)).all()


def _meet_batch(steward: Steward, lease: Lease) -> None:
    with steward.write(lease) as tx:
        for run in _overdue(tx, BATCH):
            try:
                with tx.session.begin_nested():
                    _meet(tx, run)
            except OperationalError:
                raise
            except Exception:
                log.exception("the deadline of %s could not be met", run.id)
                run.due_at = tx.now + timedelta(minutes=5)  # so that it holds up no other
        leases.release(tx, lease)


def _meet(tx: Transaction, run: Run) -> None:
    if run.stale_at and run.stale_at <= tx.now:
        outcomes.end(tx, run, State.EXPIRED, remark=t("Nobody answered before its moment passed."))
    elif (opening := deadline_after(tx, tx.now, timedelta())) > tx.now:  # it fell due while Steward was down
        run.deadline = max(run.deadline or opening, opening)
        run.due_at = min(opening, run.stale_at or opening)
        outbox.redraw(tx, run.id, background=True)
    elif run.deadline and run.deadline > tx.now:
        run.reminders += 1
        remind(tx, run.requester)
        _schedule(tx, run)
    else:
        _answer_with_silence(tx, run)


def _answer_with_silence(tx: Transaction, run: Run) -> None:
    step = runs.STEP_OF[run.state]
    match policy_for(tx, run).silence_at(step):
        case OnTimeout.PROCEED if not run.said_to_go_ahead:  # the rules have loosened, so people are told first
            run.deadline, run.due_at, run.reminders = None, run.stale_at, 0
            outbox.redraw(tx, run.id, background=True)
        case OnTimeout.PROCEED:
            votes.cast(tx, run, step, votes.SILENCE, votes.SILENCE)
            audit.record(tx, STEWARD, "timed_out", run, step=step, version=run.version)
            route(tx, run)
        case OnTimeout.EXPIRE:
            outcomes.end(tx, run, State.EXPIRED, remark=t("Nobody answered in time."))
        case OnTimeout.ESCALATE:
            run.reminders += 1
            run.reach = max(run.reach, Reach.ADMINS if run.reminders >= ROUNDS_BEFORE_ADMINS else Reach.BACKUP)
            run.deadline = _deadline_from(tx, run, tx.now)  # from now, so that downtime costs one reminder
            _schedule(tx, run)
            audit.record(tx, STEWARD, "escalated", run, round=run.reminders)
            outbox.redraw(tx, run.id, background=True)
            for channel in approvers.call_approvers(tx, run, background=True):
                remind(tx, channel)


def _deadline_from(tx: Transaction, run: Run, moment: datetime) -> datetime:
    return deadline_after(tx, moment, tx.toolbox.rules(run.scenario).timeout)


def _schedule(tx: Transaction, run: Run) -> None:
    assert run.deadline
    run.due_at = min(run.deadline, run.stale_at or run.deadline)
    if run.state is State.AWAIT_CONFIRMATION and not run.reminders:
        wait = min(tx.toolbox.rules(run.scenario).timeout, run.due_at - tx.now)
        run.due_at = min(run.due_at, deadline_after(tx, tx.now, wait * REMIND_AFTER))
