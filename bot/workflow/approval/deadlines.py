"""Deadlines: what happens to a waiting run when nobody answers."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial

from sqlmodel import col, select

from bot.config.terms import OnTimeout
from bot.contract.actors import STEWARD
from bot.locale import t
from bot.messaging import inbox, outbox
from bot.messaging.reminders import ROUNDS_BEFORE_ADMINS, remind
from bot.policy.permission import PolicyDecision
from bot.runtime import audit, leases
from bot.runtime.steward import Lease, Steward, Transaction
from bot.workflow import outcomes, runs
from bot.workflow.approval import approvers, silence, votes, working_time
from bot.workflow.approval.approvers import EscalationLevel
from bot.workflow.approval.flow import advance, policy_for
from models.db.database import DatabaseDown
from models.runs import Run, State

BATCH = 25  # runs to a transaction: few enough that a click never waits long for its turn
REMIND_AFTER = 0.75  # the share of the wait after which a requester gets their one reminder
RETRY_AFTER = timedelta(minutes=5)

log = logging.getLogger(__name__)


def start(tx: Transaction, run: Run, shown_at: datetime) -> None:
    """Start the run's deadline. That is done when its card is delivered, so that no unseen card times out."""
    run.said_to_go_ahead = _timeout_action(tx, run, policy_for(tx, run)) is OnTimeout.PROCEED
    if run.deadline is None:
        run.deadline = _deadline_from(tx, run, shown_at)
        _schedule(tx, run)


def loosened(tx: Transaction) -> list[str]:
    """Return the runs that would now go ahead at their deadline, although their cards have not said so."""
    timed = select(Run).where(col(Run.state).in_(runs.WAITING), col(Run.deadline).is_not(None))
    untold = (run for run in tx.session.exec(timed).all() if not run.said_to_go_ahead)
    return [run.id for run in untold if _timeout_action(tx, run, policy_for(tx, run)) is OnTimeout.PROCEED]


def pause(tx: Transaction, run: Run, until: datetime) -> None:
    """Hold the run's deadline until then at the latest, unless it is held already."""
    if run.paused_until is None and until > tx.now:
        run.paused_until = until
        _shift(tx, run, tx.now, until)


def resume(tx: Transaction, run: Run) -> None:
    """Let the deadline run again, with the time that it had left."""
    if run.paused_until and run.paused_until > tx.now:
        _shift(tx, run, run.paused_until, tx.now)
    run.paused_until = None


def _shift(tx: Transaction, run: Run, old_start: datetime, new_start: datetime) -> None:
    """Count the working time that the deadline has left from another moment."""
    if run.deadline:
        calendar = working_time.of_run(tx, run)
        run.deadline = calendar.after(new_start, calendar.time_between(old_start, run.deadline))
        _schedule(tx, run)


def outlook(tx: Transaction, run: Run, policy: PolicyDecision) -> tuple[OnTimeout, datetime]:
    """Return what will happen to a waiting run if nobody answers, and when."""
    deadline = run.deadline or _deadline_from(tx, run, tx.now)
    if run.stale_at and run.stale_at <= deadline:
        return OnTimeout.EXPIRE, run.stale_at
    return _timeout_action(tx, run, policy), deadline


def handle_overdue(steward: Steward) -> None:
    """Remind, escalate, expire or go ahead with every waiting run that is due."""
    leases.process_under_lease(
        steward, "deadlines", _overdue, lambda _, lease, __: partial(_handle_batch, steward, lease)
    )


def _overdue(tx: Transaction, most: int = 1) -> Sequence[str]:
    """Return the runs that are due. None is while a request from Slack lies unread, since it may be the answer."""
    overdue = select(Run.id).where(col(Run.due_at) <= tx.now, col(Run.state).not_in(runs.UNDER_WAY))
    return [] if inbox.has_deferred(tx) else tx.session.exec(overdue.order_by(col(Run.due_at)).limit(most)).all()


def _handle_batch(steward: Steward, lease: Lease) -> None:
    with steward.write(lease) as tx:
        for run_id in _overdue(tx, BATCH):
            try:
                with tx.savepoint() as inner:
                    _handle(inner, inner.session.get_one(Run, run_id))
            except DatabaseDown:
                raise
            except Exception:
                log.exception("the deadline of %s could not be met", run_id)
                tx.session.get_one(Run, run_id).due_at = tx.now + RETRY_AFTER  # so that it holds up no other
        leases.release(tx, lease)


def _handle(tx: Transaction, run: Run) -> None:
    if runs.is_stale(tx, run):
        why = runs.remark_of(run) or t("Nobody answered before its moment passed.")
        outcomes.end(tx, run, State.EXPIRED, remark=why)
    elif (opening := working_time.of_run(tx, run).after(tx.now)) > tx.now:  # after downtime, or new hours
        run.deadline = max(run.deadline or opening, opening)
        run.due_at = min(opening, run.stale_at or opening)
        outbox.redraw(tx, run.id, background=True)
    elif run.deadline and run.deadline > tx.now:
        run.reminders += 1
        remind(tx, run.requester)
        _schedule(tx, run)
    else:
        _time_out(tx, run)


def _time_out(tx: Transaction, run: Run) -> None:
    step = runs.STEP_OF[run.state]
    match _timeout_action(tx, run, policy_for(tx, run)):
        case OnTimeout.PROCEED if not run.said_to_go_ahead:  # the rules have loosened, so people are told first
            runs.clear_deadline(run)
            outbox.redraw(tx, run.id, background=True)
        case OnTimeout.PROCEED:
            votes.cast(tx, run, step, votes.TIMEOUT, votes.TIMEOUT)
            audit.record(tx, STEWARD, "timed_out", run, step=step, version=run.version)
            advance(tx, run)
        case OnTimeout.EXPIRE:
            outcomes.end(tx, run, State.EXPIRED, remark=t("Nobody answered in time."))
        case OnTimeout.ESCALATE:
            run.reminders += 1
            run.reach = max(
                run.reach, EscalationLevel.ADMINS if run.reminders >= ROUNDS_BEFORE_ADMINS else EscalationLevel.BACKUP
            )
            run.deadline = _deadline_from(tx, run, tx.now)  # from now, so that downtime costs one reminder
            _schedule(tx, run)
            audit.record(tx, STEWARD, "escalated", run, round=run.reminders)
            outbox.redraw(tx, run.id, background=True)
            for channel in working_time.at_work(tx, run, approvers.call_approvers(tx, run, background=True)):
                remind(tx, channel)


def _timeout_action(tx: Transaction, run: Run, policy: PolicyDecision) -> OnTimeout:
    return silence.timeout_action(tx, run, policy, runs.STEP_OF[run.state])


def _deadline_from(tx: Transaction, run: Run, moment: datetime) -> datetime:
    if run.stale_at and run.state is State.AWAIT_CONFIRMATION and runs.proposal_of(run).open_until_stale:
        return run.stale_at
    rules = tx.registry.rules(run.scenario)
    in_stage = [stage.timeout for stage in rules.stages if stage.key == run.stage and run.state is State.AWAIT_APPROVAL]
    timeout = next(iter(in_stage), rules.timeout)
    return working_time.of_run(tx, run).after(max(moment, run.paused_until or moment), timeout)


def _schedule(tx: Transaction, run: Run) -> None:
    assert run.deadline
    run.due_at = min(run.deadline, run.stale_at or run.deadline)
    if run.state is State.AWAIT_CONFIRMATION and not run.reminders:
        wait = min(tx.registry.rules(run.scenario).timeout, run.due_at - tx.now)
        run.due_at = min(run.due_at, working_time.of_run(tx, run).after(tx.now, wait * REMIND_AFTER))
