"""Takes back what a run did. That needs no approval, and works while Steward is stopped."""

from sqlmodel import col, select

from bot.config.terms import Effect
from bot.contract.actors import STEWARD, Actor, is_person
from bot.contract.notices import Notice
from bot.contract.refusals import Refusal
from bot.contract.tools import WriteTool
from bot.handoff import views
from bot.handoff.opening import is_private
from bot.locale import Part, t
from bot.messaging import outbox
from bot.runtime import audit
from bot.runtime.steward import Job, Transaction
from bot.workflow import outcomes, runs
from bot.workflow.approval import approvers, votes
from models.admin import BatchedUndo
from models.runs import Run, State
from models.tickets import Ticket

MAY_BE_UNDONE = "steward.may_be_undone"  # in a receipt's data


def can_be_undone(tx: Transaction, run: Run) -> bool:
    tool = tx.registry.tools.get(run.tool)
    return (
        run.state is State.SUCCEEDED
        and not runs.is_erased(run)
        and runs.receipt_of(run).data.keys().isdisjoint([runs.CHECKED_BY, MAY_BE_UNDONE])
        and isinstance(tool, WriteTool)
        and tool.has_undo
        and tool.effect is not Effect.IRREVERSIBLE
        and is_person(run.requester)  # what another agent did is out of Steward's reach
        and _closed_ticket(tx, run) is None
    )


def _closed_ticket(tx: Transaction, run: Run) -> Ticket | None:
    ticket = tx.session.get(Ticket, ticket_id) if (ticket_id := runs.ticket_of(run)) else None
    return ticket if ticket and ticket.resolved_at else None


def begin(tx: Transaction, run_id: str, by: Actor) -> None:
    """Start to undo a run, or refuse if this person may not or it cannot be undone."""
    run = runs.get(tx, run_id)
    if not _may_undo(tx, run, by):
        raise Refusal(t("Only the person who asked, the approvers and the admins can undo this."))
    if not can_be_undone(tx, run):
        status = views.status(ticket) if (ticket := _closed_ticket(tx, run)) else outcomes.status(run)
        raise Refusal(t("This cannot be undone now. {status}", status=status))
    start(tx, run, by.id)


def start(tx: Transaction, run: Run, by: str) -> None:
    """Start to undo a run, for a caller that has checked both the run and the person."""
    runs.move(tx, run, State.UNDOING, by)
    run.attempts = 0
    audit.record(tx, by, "undo_asked", run)
    tx.wake(Job.EXECUTE, run.id)


def forbid(run: Run) -> None:
    """Take Undo away after a try with no clear end, where another might take the work back twice."""
    receipt = run.receipt or {}
    run.receipt = receipt | {"data": receipt.get("data", {}) | {MAY_BE_UNDONE: True}}


def settle(tx: Transaction, run: Run, obstacle: Part | None) -> None:
    """Record the end of an undo, and tell whoever asked. With an `obstacle`, the run stays done."""
    by = run.moved_by or STEWARD
    if obstacle is None:
        outcomes.end(tx, run, State.UNDONE, by=by)
        if by != run.requester:  # they may have pressed on a digest, which is never redrawn
            _tell(tx, run, by, outcomes.status(run))
        return
    remark = t("This could not be undone. {why}", why=obstacle)
    runs.move(tx, run, State.SUCCEEDED, by)
    runs.set_remark(run, remark)
    audit.record(tx, STEWARD, "undo_refused", run)
    outbox.redraw(tx, run.id)
    _tell(tx, run, by, t("This could not be undone.") if _is_kept_from(tx, run, by) else remark)


def _tell(tx: Transaction, run: Run, person: str, outcome: Part) -> None:
    batched = select(BatchedUndo.batch_id).where(BatchedUndo.run_id == run.id, col(BatchedUndo.begun))
    if tx.session.exec(batched).first() is None:  # a batch has one report
        title = run.id if _is_kept_from(tx, run, person) else runs.receipt_of(run).text
        outbox.send(tx, outbox.Address(person), Notice(outcome, title=title))


def _is_kept_from(tx: Transaction, run: Run, person: str) -> bool:
    return person != run.requester and is_private(tx, run)


def _may_undo(tx: Transaction, run: Run, person: Actor) -> bool:
    cast = votes.on(tx, run)
    if person.is_admin or person.id == run.requester or person.id in {vote.user_id for vote in cast}:
        return True
    return any(stage.seat_of(person.id) for stage in approvers.by_stage(tx, run, cast))
