"""Carries out an approved run, or undoes one. No other code calls a tool's `commit` or `undo`."""

import json
import logging
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import bindparam
from sqlmodel import col, select

from bot.contract.actors import STEWARD
from bot.contract.context import Pending
from bot.contract.notices import Notice, restored, stored
from bot.contract.refusals import Failure, Refusal, Throttled, UnknownOutcome
from bot.contract.tools import CommitMode, Proposal, Receipt
from bot.handoff import fulfilment
from bot.locale import Part, t
from bot.messaging import inbox, outbox
from bot.runtime import audit, leases, people
from bot.runtime.delays import backoff
from bot.runtime.steward import Lease, Steward, Transaction
from bot.workflow import controls, outcomes, runs, undo
from bot.workflow.approval import rechecks, silence
from bot.workflow.approval.flow import authorise
from bot.workflow.handover import hand_over, report_afterwards
from models.db.database import DatabaseDown
from models.runs import Run, State
from models.tickets import Cause

RETRY_AFTER_SECONDS = (1, 2, 4, 8, 15)  # then a person takes over
SHORTEST_PAUSE, LONGEST_PAUSE = timedelta(seconds=1), timedelta(minutes=5)  # for a system that throttles
THROTTLED_FOR_AT_MOST = timedelta(hours=6)  # then it counts as a failure
LET_READ_FOR = timedelta(seconds=2)  # a message that may take the run back, before the next look
FAULT = t("Something went wrong inside Steward.")
MAY_GO_ON = (col(Run.state) != State.APPROVED) | ~inbox.deferred_from(col(Run.requester))
TOOL_IF_DUE = select(Run.tool, Run.subject).where(
    Run.id == bindparam("id"), col(Run.due_at) <= bindparam("now"), MAY_GO_ON
)

log = logging.getLogger(__name__)
T = TypeVar("T")
Result = dict[str, Any] | Pending | None  # a receipt as it is stored; an undo has none


def execute(steward: Steward, run_id: str) -> None:
    """Commit or undo the run, if it is due. This is safe to call at any time, from any number of workers."""
    with steward.read() as tx:
        run = tx.execute(TOOL_IF_DUE, id=run_id, now=tx.now).first()
    if run is None:
        return
    if run.tool not in steward.registry.outside_tools:
        _execute_locally(steward, run_id)
        return
    # One at a time for a subject, so that each run sees what the one before it did there.
    leases.process_under_lease(
        steward,
        f"subject:{run.subject or run_id}",
        lambda tx: _next_in_line(tx, run_id, run.subject),
        lambda _, lease, first: partial(_execute_outside, steward, lease, first),
    )


def _execute_locally(steward: Steward, run_id: str) -> None:
    """Store the tool's changes and the run's end in one transaction, so that they stand or fall together."""
    try:
        with steward.write() as tx:
            run = _due(tx, run_id)
            if run is None or (run.state is State.APPROVED and not _begin(tx, run, _fresh_locally(tx, run))):
                return
            if run.attempts and run.state is State.EXECUTING:  # sent by an outside tool that has since been turned off
                _hand_over(tx, run)
                return
            try:
                with tx.savepoint() as inner:
                    receipt = _checked(inner, run, _call_tool(inner, run))
            except (Refusal, Failure) as refusal:
                _settle(tx, run, refusal)
            else:
                _settle(tx, run, receipt)
    except DatabaseDown:
        raise  # the run is not at fault, and the sweep comes back to it
    except Exception:
        log.exception("a try at %s ended in an error", run_id)
        with steward.write() as tx:
            if (run := _due(tx, run_id)) and not (run.state is State.EXECUTING and run.attempts):  # so surely not done
                _settle(tx, run, Failure(FAULT))


def _execute_outside(steward: Steward, lease: Lease, run: Run) -> None:
    """Make one try at a tool that calls another system, with no write open while it does."""
    fresh = _result_of(run, partial(_propose_again, steward, run)) if run.state is State.APPROVED else None
    with steward.write(lease) as tx:
        run = tx.session.get_one(Run, run.id)
        if run.state is State.WITHDRAWN:  # while the other system was being asked
            return
        if isinstance(fresh, Exception):
            run.attempts += 1
            _settle(tx, run, fresh, may_retry=_has_tries_left(tx, run))
            return
        if fresh and not _begin(tx, run, fresh):
            return
        if not _has_tries_left(tx, run):  # a crash cut the last try short
            _settle(tx, run, TimeoutError())
            return
        run.attempts += 1  # stored before the try, since a crash may leave its outcome unknown
    with steward.database.autocommit() as session:
        outside = Transaction(steward, session, steward.clock())
        returned = _result_of(run, partial(_call_tool, outside, run))
        with steward.write(lease) as tx:
            run = tx.session.get_one(Run, run.id)
            if isinstance(returned, Exception):
                _settle(tx, run, returned, may_retry=_has_tries_left(tx, run))
            else:  # it was sent, so another try would not mend a fault in what the tool left
                _settle(tx, run, _result_of(run, partial(_store_added_rows, tx, outside, run, returned)))


def _due(tx: Transaction, run_id: str) -> Run | None:
    run = runs.with_id(tx, run_id)
    return run if run and run.state in runs.UNDER_WAY and run.due_at and run.due_at <= tx.now else None


def _next_in_line(tx: Transaction, run_id: str, subject: str | None) -> Run | None:
    """Return the subject's oldest due run. None begins while the outcome of an earlier one is unknown."""
    same = col(Run.subject) == subject if subject else col(Run.id) == run_id
    under_way = select(Run).where(
        same, col(Run.state).in_(runs.UNDER_WAY), col(Run.tool).in_(tx.registry.outside_tools), MAY_GO_ON
    )
    line = tx.session.exec(under_way.order_by(col(Run.moved_at))).all()
    if any(run.state is State.EXECUTING and run.pending is None for run in line):
        line = [run for run in line if run.state is not State.APPROVED]
    return next((run for run in line if run.due_at and run.due_at <= tx.now), None)


def _propose_again(steward: Steward, run: Run) -> Proposal[Any]:
    with steward.read() as tx:
        return rechecks.propose_again(tx, run)


def _fresh_locally(tx: Transaction, run: Run) -> Proposal[Any] | None:
    """Return a fresh proposal, where someone decided on the old one. Whether it can be done is for `commit` to say."""
    if run.decided_how == "level":
        return None
    try:
        return rechecks.propose_again(tx, run)
    except (Refusal, Failure):
        return None


def _begin(tx: Transaction, run: Run, fresh: Proposal[Any] | None) -> bool:
    """Ask policy a last time, on the facts as they are now. If it agrees, move the run to EXECUTING.

    From then on its amount counts toward the caps.
    """
    is_others_yes = run.decided_how != "level" and run.decided_by != run.requester
    if is_others_yes and silence.has_unread_change_of_mind(tx, run):
        run.due_at = tx.now + LET_READ_FOR
        return False
    if fresh:
        rechecks.take_in(tx, run, fresh)
    run.attempts = 0
    policy = authorise(tx, run)
    if policy is None:
        outbox.redraw(tx, run.id)
        return False
    runs.move(tx, run, State.EXECUTING)
    run.level, run.reserved_at = policy.level, tx.now if run.amount else None
    return True


def _has_tries_left(tx: Transaction, run: Run) -> bool:
    if run.pending is not None:  # it is known to be accepted, and its tool says when to stop asking
        return True
    if run.state is not State.APPROVED and _is_at_most_once(tx, run):  # until then it has only proposed again
        return run.attempts == 0
    return run.attempts <= len(RETRY_AFTER_SECONDS)


def _is_at_most_once(tx: Transaction, run: Run) -> bool:
    is_gone = run.tool not in tx.registry.outside_tools  # from a config that was saved during the try
    return is_gone or tx.registry.write_tool(run.tool).commit_mode == CommitMode.AT_MOST_ONCE


def _call_tool(tx: Transaction, run: Run) -> object:
    tool, context = tx.registry.write_tool(run.tool), runs.context_of(tx, run)
    if run.state is State.UNDOING:
        if (ticket_id := runs.ticket_of(run)) and run.pending is None:
            fulfilment.cancel(tx, ticket_id, people.actor(tx, run.moved_by or STEWARD))
        return tool.undo(context, runs.receipt_of(run))
    return tool.commit(context, runs.typed_proposal(run, tool))


def _checked(tx: Transaction, run: Run, returned: object) -> Result:
    """Return the result as it will be stored, or raise if the tool gave none that can be stored and shown."""
    if isinstance(returned, Pending):
        return Pending.model_validate(json.loads(returned.model_dump_json()))
    if run.state is State.UNDOING:
        return None
    if not isinstance(returned, Receipt):
        raise TypeError(f"the commit of {run.tool} returned {type(returned).__name__}, and must return a Receipt")
    receipt: dict[str, Any] = json.loads(returned.model_dump_json(exclude_defaults=True))
    runs.context_of(tx, run).render(Receipt.model_validate(receipt).text)
    return receipt


def _store_added_rows(tx: Transaction, outside: Transaction, run: Run, returned: object) -> Result:
    """Store the rows that an outside tool added and did not commit, and check its receipt."""
    with tx.savepoint() as inner:
        inner.take_over(outside)
    return _checked(tx, run, returned)


def _result_of(run: Run, action: Callable[[], T]) -> T | Exception:
    """Return what the action returns or raises. An outage of Steward's own database is no result, and is raised."""
    try:
        return action()
    except DatabaseDown:
        raise
    except (Refusal, Failure, UnknownOutcome) as refusal:
        try:
            restored(stored(refusal.notice if isinstance(refusal, Refusal) else Notice(refusal.reason)))
        except Exception:
            log.exception("the reason why %s was not done cannot be stored", run.id)
            return UnknownOutcome(FAULT) if isinstance(refusal, UnknownOutcome) else Failure(FAULT)
        return refusal
    except Exception as error:
        log.exception("a try at %s ended in an error", run.id, extra={"trace_id": run.trace_id})
        return error


def _settle(tx: Transaction, run: Run, result: Result | Exception, *, may_retry: bool = False) -> None:
    """Record the result of a try. An error other than a `Refusal` or a `Failure` leaves the outcome unknown."""
    reason: Part | None = result.reason if isinstance(result, Refusal | Failure) else None
    is_unknown = isinstance(result, Exception) and reason is None
    is_accepted = run.pending is not None
    if isinstance(result, Pending):
        outcomes.keep_pending(tx, run, result)
    elif isinstance(result, Throttled) and (is_accepted or tx.now - run.moved_at < THROTTLED_FOR_AT_MOST):
        run.attempts = max(run.attempts - 1, 0)
        run.due_at = tx.now + min(max(result.retry_after, SHORTEST_PAUSE), LONGEST_PAUSE)
    elif is_unknown and may_retry and not (is_accepted and isinstance(result, UnknownOutcome)):
        run.due_at = tx.now + backoff(run.attempts, RETRY_AFTER_SECONDS)
        audit.record(tx, STEWARD, "no_answer", run, attempt=run.attempts)
    elif run.state is State.UNDOING:
        if is_unknown and _is_at_most_once(tx, run):
            undo.forbid(run)
        undo.settle(tx, run, t("The other system did not answer, so please check there.") if is_unknown else reason)
    elif not isinstance(result, Exception):
        run.receipt = result
        outcomes.end(tx, run, State.SUCCEEDED)
        controls.count_commit(tx, run.scenario, failed=False)
    elif run.state is State.EXECUTING and (is_unknown or (run.attempts > 1 and not is_accepted)):
        # A no to a repeat says nothing of the earlier try, whose answer was lost.
        _hand_over(tx, run, result.reason if isinstance(result, UnknownOutcome) else reason)
    elif isinstance(result, Refusal):
        outcomes.end(tx, run, State.DENIED, remark=reason, buttons=result.buttons)
    else:
        if reason and is_accepted and run.tool in tx.registry.outside_tools:
            report_afterwards(tx, run, reason, has_failed=True)
        else:
            outcomes.end(tx, run, State.FAILED, remark=reason or t("The other system could not be reached."))
        controls.count_commit(tx, run.scenario, failed=True)


def _hand_over(tx: Transaction, run: Run, detail: Part | None = None) -> None:
    """Have a person find out whether it happened. Its amount goes on counting toward the caps."""
    hand_over(tx, run, Cause.UNKNOWN_OUTCOME, detail)
    controls.count_commit(tx, run.scenario, failed=True)
