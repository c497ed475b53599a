"""The one way to a side effect, and the one way back."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeVar

from sqlalchemy.exc import OperationalError
from sqlmodel import select

from bot.locale import Money, Part, t
from bot.workflow import audit, controls, handoff, leases, outbox, outcomes, requests, runs, undo
from bot.workflow.context import Context
from bot.workflow.contract import Receipt, WriteTool
from bot.workflow.people import STEWARD
from bot.workflow.refusals import Failure, Refusal
from bot.workflow.routing import authorise
from bot.workflow.steward import Lease, Steward, Transaction
from models.runs import Run, State

RETRY_AFTER_SECONDS = (1, 2, 4, 8, 15)  # then a person takes over

log = logging.getLogger(__name__)
T = TypeVar("T")


def advance(steward: Steward, run_id: str) -> None:
    """Commit or undo a run that is due for it. Safe to call at any time, from any number of workers."""
    with steward.read() as tx:
        run = _due(tx, run_id)
    if run is None:
        return
    tool = steward.toolbox.tools.get(run.tool)
    if isinstance(tool, WriteTool) and tool.outside:
        # One at a time for a subject, so that each run sees what the one before it did there.
        with leases.hold(steward, f"subject:{run.subject or run.id}") as lease:
            if lease:
                _advance_outside(steward, lease, run_id, tool)
    else:
        _advance_locally(steward, run_id)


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
        result = _attempt(run, act)
        if isinstance(result, Exception) and not isinstance(result, Refusal | Failure):
            result = Failure(t("Something went wrong inside Steward."))  # rolled back, so surely not done
        _settle(tx, run, result)


def _advance_outside(steward: Steward, lease: Lease, run_id: str, tool: WriteTool[Any]) -> None:
    with steward.read() as tx:
        run = _due(tx, run_id)
        if run is None or (run.state is State.APPROVED and _subject_is_unsettled(tx, run)):
            return
        checked = _check_again(runs.context_of(tx, run), run, tool) if run.state is State.APPROVED else None
    with steward.write(lease) as tx:
        if (run := _due(tx, run_id)) is None:
            return
        if isinstance(checked, Exception):
            run.attempts += 1
            _settle(tx, run, checked)
            return
        if run.state is State.APPROVED and not _begin(tx, run, checked):
            return
        run.attempts += 1  # stored before the try, since a crash may leave it unknown
    with steward.read() as tx:
        sent, context = run, runs.context_of(tx, run)
        result = _attempt(run, lambda: _act(context, sent))
    with steward.write(lease) as tx:
        _settle(tx, tx.session.get_one(Run, run_id), result)


def _due(tx: Transaction, run_id: str) -> Run | None:
    run = tx.session.get(Run, run_id)
    return run if run and run.state in runs.UNDER_WAY and run.due_at and run.due_at <= tx.now else None


def _subject_is_unsettled(tx: Transaction, run: Run) -> bool:
    unknown = select(Run.id).where(Run.subject == run.subject, Run.state == State.EXECUTING)
    return run.subject is not None and tx.session.exec(unknown).first() is not None


def _check_again(context: Context, run: Run, tool: WriteTool[Any]) -> Money | Exception | None:
    """The outside world may have moved since the card. Gives what it now records as given to the subject."""
    return _attempt(run, lambda: requests.propose(context, tool, run.proposal["arguments"], "").already_given)


def _begin(tx: Transaction, run: Run, already_given: Money | None = None) -> bool:
    """Policy's last word. From here the run's amount counts toward every cap."""
    run.attempts = 0
    policy = authorise(tx, run, already_given)
    if policy is None:
        outbox.redraw(tx, run.id)
        return False
    runs.move(tx, run, State.EXECUTING)
    run.level, run.reserved_at = policy.level, tx.now if run.amount else None
    return True


def _act(context: Context, run: Run) -> Receipt | None:
    tool = context.tx.toolbox.write_tool(run.tool)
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
        handoff.hand_over(tx, run, handoff.Cause.UNKNOWN_OUTCOME)
        controls.count_commit(tx, run.scenario, failed=True)
    elif isinstance(result, Refusal):
        outcomes.end(tx, run, State.DENIED, remark=reason, buttons=result.buttons)
    else:
        outcomes.end(tx, run, State.FAILED, remark=reason or t("The other system could not be reached."))
        controls.count_commit(tx, run.scenario, failed=True)
