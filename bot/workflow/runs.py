"""A run's state machine, and access to the proposal, receipt and remark that are stored on it."""

import json
import logging
from collections.abc import Collection
from datetime import datetime, timedelta
from functools import lru_cache
from importlib.metadata import version
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json
from sqlalchemy import bindparam
from sqlmodel import col, select, update

from bot.contract import actors
from bot.contract.context import Pending
from bot.contract.refusals import Refusal
from bot.contract.tools import Proposal, Receipt, WriteTool
from bot.locale import Money, Part, t
from bot.messaging.outbox import Address
from bot.policy.permission import Step
from bot.runtime import people
from bot.runtime.steward import Job, Transaction
from bot.workflow.context import TransactionContext
from models.db.database import DatabaseDown
from models.runs import WAITING as WAITING
from models.runs import Run, State, Transition

S = State
STEP_OF = {S.AWAIT_CONFIRMATION: Step.CONFIRM, S.AWAIT_APPROVAL: Step.APPROVE}
NOT_BEGUN = (*WAITING, S.APPROVED)
UNDER_WAY = (S.APPROVED, S.EXECUTING, S.UNDOING)

_POLICY_OUTCOMES = {*WAITING, S.APPROVED, S.DENIED, S.HANDED_OFF, S.EXPIRED}
MOVES: dict[State, set[State]] = {
    S.NEW: {S.UNDERSTOOD},
    S.UNDERSTOOD: {S.SEARCHED},
    S.SEARCHED: _POLICY_OUTCOMES,
    S.AWAIT_CONFIRMATION: _POLICY_OUTCOMES - {S.AWAIT_CONFIRMATION} | {S.REJECTED, S.WITHDRAWN},
    S.AWAIT_APPROVAL: _POLICY_OUTCOMES - {S.AWAIT_APPROVAL} | {S.REJECTED, S.WITHDRAWN},
    S.APPROVED: _POLICY_OUTCOMES - {S.APPROVED} | {S.EXECUTING, S.FAILED, S.WITHDRAWN},
    S.EXECUTING: {S.SUCCEEDED, S.DENIED, S.FAILED, S.HANDED_OFF, S.WITHDRAWN},
    S.HANDED_OFF: _POLICY_OUTCOMES - {S.HANDED_OFF} | {S.SUCCEEDED, S.FAILED},  # by staff, from its ticket
    S.SUCCEEDED: {S.UNDOING, S.FAILED},  # the other system may reverse it
    S.UNDOING: {S.UNDONE, S.SUCCEEDED},
}

WITH_ID = select(Run).where(Run.id == bindparam("id"))
CHECK_NOW = (
    update(Run)
    .where(
        col(Run.subject) == bindparam("about"), col(Run.check_at) > bindparam("now"), col(Run.id) != bindparam("run")
    )
    .values(check_at=bindparam("now"))
)
SOONEST_CHECK, LATEST_CHECK = timedelta(minutes=1), timedelta(hours=1)
SOONEST_VERIFY, LATEST_VERIFY = timedelta(hours=1), timedelta(days=1)
RELEASE = version("steward")
PART: TypeAdapter[Part] = TypeAdapter(Part)
MONEY: TypeAdapter[Money | None] = TypeAdapter(Money | None)
ERASED = PART.dump_python(t("(erased)"), mode="json")
CHECKED_BY = "steward.checked_by"  # in the data of a receipt that a person vouched for, which has nothing to undo by

log = logging.getLogger(__name__)


class IllegalMove(Exception):
    """The state machine has no such transition."""


def with_id(tx: Transaction, run_id: str) -> Run | None:
    return tx.session.exec(WITH_ID, params={"id": run_id}).first()


def get(tx: Transaction, run_id: str) -> Run:
    """Return the run that a button names, or refuse if there is none."""
    if (run := with_id(tx, run_id)) is None:
        raise Refusal(t("Steward has no record of this request."))
    return run


def move(tx: Transaction, run: Run, state: State, by: str = actors.STEWARD) -> None:
    """Move the run to a new state and record the transition. It keeps its hold only while it is on its way."""
    if state not in MOVES.get(run.state, ()):
        raise IllegalMove(f"{run.id} cannot go from {run.state} to {state}")
    if state not in (S.AWAIT_APPROVAL, S.APPROVED):
        release(tx, run)
    run.state, run.moved_by, run.moved_at, run.pending = state, by, tx.now, None
    run.due_at = tx.now if state in UNDER_WAY else None
    check_later(tx, run)
    tx.insert_later(Transition, run_id=run.id, state=state, at=tx.now)


def can_be_withdrawn(tx: Transaction, run: Run) -> bool:
    """Return whether nothing has been done that the tool's `release` would not take back."""
    is_local_commit = run.state is S.EXECUTING and run.tool not in tx.registry.outside_tools
    return run.state in NOT_BEGUN or bool(is_local_commit and (pending := pending_of(run)) and pending.can_be_withdrawn)


def is_stale(tx: Transaction, run: Run) -> bool:
    return run.stale_at is not None and run.stale_at <= tx.now


def check_later(tx: Transaction, run: Run) -> None:
    """Set when a waiting run's facts are next looked up, or a done one is verified. That gets rarer as it ages."""
    pause, until = (tx.now - run.moved_at) / 4, (run.receipt or {}).get("may_fail_until")
    if run.state in WAITING:
        run.check_at = tx.now + min(max(pause, SOONEST_CHECK), LATEST_CHECK)
    elif run.state is S.SUCCEEDED and until and tx.now < datetime.fromisoformat(until):
        run.check_at = tx.now + min(max(pause, SOONEST_VERIFY), LATEST_VERIFY)
    else:
        run.check_at = None


def check_others(tx: Transaction, run: Run) -> None:
    """Have the other cards about this run's subject checked: at once for money, and else at the next sweep."""
    if run.subject and tx.execute(CHECK_NOW, about=run.subject, now=tx.now, run=run.id).rowcount and run.amount:
        tx.wake(Job.RECHECK, "")


def check_approvals(tx: Transaction, requester: str | None = None) -> None:
    """Have every run that waits for approval checked, or one person's, since its approvers may have changed."""
    waiting = update(Run).where(col(Run.state) == S.AWAIT_APPROVAL).values(check_at=tx.now)
    tx.execute(waiting.where(col(Run.requester) == requester) if requester else waiting)
    tx.wake(Job.RECHECK, "")


def clear_deadline(run: Run) -> None:
    """Forget the deadline and its reminders. A new one starts when the card is next delivered."""
    run.deadline, run.due_at, run.reminders = None, run.stale_at, 0


def clear_deadlines(tx: Transaction, run_ids: Collection[str]) -> None:
    """Do as `clear_deadline` does for those of these runs that still wait, in one statement."""
    waiting = update(Run).where(col(Run.id).in_(run_ids), col(Run.state).in_(WAITING))
    tx.execute(waiting.values(deadline=None, due_at=Run.stale_at, reminders=0))


def release(tx: Transaction, run: Run) -> None:
    """Have the tool let go of whatever it holds for the run."""
    if run.holding and isinstance(tool := tx.registry.tools.get(run.tool), WriteTool):
        try:
            with tx.savepoint() as inner:
                tool.release(context_of(inner, run), typed_proposal(run, tool))
        except DatabaseDown:
            raise
        except Refusal:
            log.info("%s no longer takes the arguments of %s, so it released nothing", run.tool, run.id)
        except Exception:  # or the run could never end
            log.exception("%s could not release what it held for %s", run.tool, run.id)
    run.holding = False


def set_proposal(run: Run, tool: WriteTool[Any], proposal: Proposal[Any]) -> None:
    run.proposal = proposal.model_dump(mode="json", exclude_defaults=True, exclude={"arguments"})
    # With their defaults, which a later release might change.
    run.proposal["arguments"] = proposal.arguments.model_dump(mode="json")
    run.scenario, run.release = proposal.scenario or tool.scenario, RELEASE
    run.subject, run.stale_at = proposal.subject, proposal.stale_at
    run.amount = str(proposal.amount.amount) if proposal.amount else None


def proposal_of(run: Run) -> Proposal[Any]:
    """Return the run's proposal with its arguments as JSON, so that it can be shown even if its tool is gone."""
    return _parsed(to_json(run.proposal))


def amount_of(run: Run) -> Money | None:
    """Return the proposal's amount, which is much quicker than reading all of it."""
    return MONEY.validate_python(run.proposal.get("amount"))


@lru_cache(maxsize=64)  # each step of a run asks for it several times
def _parsed(proposal: bytes) -> Proposal[Any]:
    return Proposal[Any].model_validate(json.loads(proposal))


def typed_proposal(run: Run, tool: WriteTool[Any]) -> Proposal[Any]:
    """Return the run's proposal with its arguments as the tool's own class, or refuse if they no longer fit it."""
    proposal = proposal_of(run)
    try:
        return proposal.model_copy(update={"arguments": tool.arguments.model_validate(proposal.arguments)})
    except ValidationError:
        raise Refusal(t("This kind of request has changed since it was made. Please ask again.")) from None


def typed_arguments(run: Run, tool: WriteTool[Any]) -> Any:
    """Return the run's arguments as the tool's own class, or None if that class has changed and now refuses them."""
    try:
        return typed_proposal(run, tool).arguments
    except Refusal:
        return None


def receipt_of(run: Run) -> Receipt:
    return Receipt.model_validate(run.receipt)


def pending_of(run: Run) -> Pending | None:
    return None if run.pending is None else Pending.model_validate(run.pending)


def ticket_of(run: Run) -> str | None:
    """Return the id of the ticket in which a group does the run's work, if there is one."""
    return run.receipt.get("ticket") if run.receipt else None


def set_remark(run: Run, remark: Part | None) -> None:
    run.remark = None if remark is None else PART.dump_python(remark, mode="json")


def remark_of(run: Run) -> Part | None:
    return None if run.remark is None else PART.validate_python(run.remark)


def erase(run: Run) -> None:
    """Take all words out of a run that has ended. It can still be shown, and no longer undone or asked for again."""
    run.proposal = {"arguments": {}, "question": ERASED, "recommendation": ERASED, "impact": ERASED}
    run.receipt = run.receipt and {"text": ERASED, "ticket": ticket_of(run)}
    run.remark = run.subject = run.conversation_id = None
    run.revisions, run.questions = [], []


def is_erased(run: Run) -> bool:
    return bool(run.proposal.get("question") == ERASED)


def context_of(tx: Transaction, run: Run) -> TransactionContext:
    """Return the context for the run's tool, which acts as the requester whoever pressed the button."""
    requester, proposal = people.actor(tx, run.requester), proposal_of(run)
    return TransactionContext(
        tx, requester, run.id, proposal.evidence, forwarded=proposal.forwarded, pending=pending_of(run)
    )


def acting_for(tx: Transaction, run: Run) -> list[str]:
    """Return the people for whom an agent asks: the one that it names, and its owner in config."""
    if not run.requester.startswith(actors.AGENT_PREFIX):
        return []
    agent = tx.config.agents.get(run.requester.removeprefix(actors.AGENT_PREFIX))
    return list(dict.fromkeys(filter(None, [run.proposal.get("on_behalf_of"), agent.owner if agent else None])))


def requesters_address(run: Run) -> Address | None:
    return Address(run.channel, run.thread_ts, run.requester) if run.channel else None
