"""The one way to a side effect, and the one way back."""

import logging
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any, TypeVar

from sqlalchemy.exc import OperationalError
from sqlmodel import col, select

from bot.contract.actors import STEWARD
from bot.contract.context import Context
from bot.contract.refusals import Failure, Refusal
from bot.contract.tools import Proposal, Receipt, WriteTool
from bot.locale import Part, t
from bot.messaging import outbox
from bot.runtime import audit, leases
from bot.runtime.steward import Lease, Steward, Transaction
from bot.workflow import controls, outcomes, proposals, runs, undo
from bot.workflow.approval.flow import authorise
from bot.workflow.context import transaction_of
from bot.workflow.handover import hand_over
from models.runs import Run, State
from models.tickets import Cause

RETRY_AFTER_SECONDS = (1, 2, 4, 8, 15)  # then a person takes over

log = logging.getLogger(__name__)
T = TypeVar("T")


def execute(steward: Steward, run_id: str) -> None:
    """Commit or undo a run that is due for it. Safe to call at any time, from any number of workers."""
    with steward.read() as tx:
        run = _due(tx, run_id)
    if run is None:
        return
    if run.tool not in _outside_tools(steward):
        _advance_locally(steward, run_id)
        return
    # One at a time for a subject, so that each run sees what the one before it did there.
    leases.process_under_lease(
        steward,
        f"subject:{run.subject or run.id}",
        lambda tx: _next_in_line(tx, run),
        lambda _, lease, first: partial(_advance_outside, steward, lease, first),
    )


def _advance_locally(steward: Steward, run_id: str) -> None:
    """The effect, its transitions, its audit and its posts are one transaction."""

    def act() -> Receipt | None:
        with tx.session.begin_nested():
            return _act(runs.context_of(tx, run), run)

    with steward.write() as tx:
        found = _due(tx, run_id)
        if found is None or (found.state is State.APPROVED and not _begin(tx, found)):
            return
        run = found
        if run.attempts and run.state is State.EXECUTING:  # sent by an outside tool that has since been turned off
            _give_up(tx, run)
            return
        result = _attempt(run, act)
        if isinstance(result, Exception) and not isinstance(result, Refusal | Failure):
            result = Failure(t("Something went wrong inside Steward."))  # rolled back, so surely not done
        _settle(tx, run, result)


def _advance_outside(steward: Steward, lease: Lease, run: Run) -> None:
    fresh = _propose_again(steward, run) if run.state is State.APPROVED else None
    with steward.write(lease) as tx:
        run = tx.session.get_one(Run, run.id)
        if isinstance(fresh, Exception):
            run.attempts += 1
            _settle(tx, run, fresh)
            return
        if fresh:
            _catch_up(run, fresh)
            if not _begin(tx, run):
                return
        if run.attempts > len(RETRY_AFTER_SECONDS):  # a crash cut the last try short
            _settle(tx, run, TimeoutError())
            return
        run.attempts += 1  # stored before the try, since a crash may leave it unknown
    with steward.read() as tx:
        context = runs.context_of(tx, run)
        result = _attempt(run, lambda: _act(context, run))
    with steward.write(lease) as tx:
        _settle(tx, tx.session.get_one(Run, run.id), result)


def _outside_tools(steward: Steward) -> list[str]:
    return [name for name, tool in steward.registry.tools.items() if isinstance(tool, WriteTool) and tool.outside]


def _due(tx: Transaction, run_id: str) -> Run | None:
    run = tx.session.get(Run, run_id)
    return run if run and run.state in runs.UNDER_WAY and run.due_at and run.due_at <= tx.now else None


def _next_in_line(tx: Transaction, like: Run) -> Run | None:
    """Nothing new begins on a subject while the outcome of an earlier try there is unknown."""
    same = col(Run.subject) == like.subject if like.subject else col(Run.id) == like.id
    under_way = select(Run).where(
        same, col(Run.state).in_(runs.UNDER_WAY), col(Run.tool).in_(_outside_tools(tx.steward))
    )
    line = tx.session.exec(under_way.order_by(col(Run.moved_at))).all()
    if any(run.state is State.EXECUTING for run in line):
        line = [run for run in line if run.state is not State.APPROVED]
    return next((run for run in line if _due(tx, run.id)), None)


def _propose_again(steward: Steward, run: Run) -> Proposal[Any] | Exception:
    """The outside world may have moved since the card."""

    def propose() -> Proposal[Any]:
        with steward.read() as tx:
            approved, tool = runs.proposal_of(run), tx.registry.write_tool(run.tool)
            fresh = proposals.propose(runs.context_of(tx, run), tool, approved.arguments, "")
        if (fresh.subject, fresh.amount) != (approved.subject, approved.amount):
            raise Refusal(t("This is no longer what was approved, because the other system has changed since."))
        return fresh

    return _attempt(run, propose)


def _catch_up(run: Run, fresh: Proposal[Any]) -> None:
    """Policy goes by the outside system's latest figure. If that holds the run, its card must show why."""
    run.proposal = run.proposal | fresh.model_dump(mode="json", include={"already_given", "anomalies"})


def _begin(tx: Transaction, run: Run) -> bool:
    """Policy's last word. From here the run's amount counts toward every cap."""
    run.attempts = 0
    policy = authorise(tx, run)
    if policy is None:
        outbox.redraw(tx, run.id)
        return False
    runs.move(tx, run, State.EXECUTING)
    run.level, run.reserved_at = policy.level, tx.now if run.amount else None
    return True


def _act(context: Context, run: Run) -> Receipt | None:
    tool = transaction_of(context).registry.write_tool(run.tool)
    if run.state is State.UNDOING:
        tool.undo(context, runs.receipt_of(run))
        return None
    return tool.commit(context, runs.typed_proposal(run, tool))


def _attempt(run: Run, action: Callable[[], T]) -> T | Exception:
    run_id, trace_id = run.id, run.trace_id
    try:
        return action()
    except OperationalError:
        raise  # the database is away, which is no verdict on the run; the sweep comes back to it
    except Exception as error:
        if not isinstance(error, Refusal | Failure):
            log.exception("a try at %s ended in an error", run_id, extra={"trace_id": trace_id})
        return error


def _settle(tx: Transaction, run: Run, result: Receipt | Exception | None) -> None:
    reason: Part | None = result.reason if isinstance(result, Refusal | Failure) else None
    unknown = isinstance(result, Exception) and reason is None
    if unknown and run.attempts <= len(RETRY_AFTER_SECONDS):
        run.due_at = tx.now + timedelta(seconds=RETRY_AFTER_SECONDS[run.attempts - 1])
        audit.record(tx, STEWARD, "no_answer", run, attempt=run.attempts)
    elif run.state is State.UNDOING:
        undo.settle(tx, run, t("The other system did not answer, so please check there.") if unknown else reason)
    elif isinstance(result, Receipt):
        run.receipt = result.model_dump(mode="json", exclude_defaults=True)
        outcomes.end(tx, run, State.SUCCEEDED)
        controls.count_commit(tx, run.scenario, failed=False)
    elif run.state is State.EXECUTING and (unknown or run.attempts > 1):
        # A no to a repeat says nothing of the earlier try, whose answer was lost.
        _give_up(tx, run)
    elif isinstance(result, Refusal):
        outcomes.end(tx, run, State.DENIED, remark=reason, buttons=result.buttons)
    else:
        outcomes.end(tx, run, State.FAILED, remark=reason or t("The other system could not be reached."))
        controls.count_commit(tx, run.scenario, failed=True)


def _give_up(tx: Transaction, run: Run) -> None:
    """It may have happened, so its amount goes on counting toward the caps."""
    hand_over(tx, run, Cause.UNKNOWN_OUTCOME)
    controls.count_commit(tx, run.scenario, failed=True)
