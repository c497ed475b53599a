"""Taking back what was done. It needs no approval, and works while Steward is stopped."""

from bot.config.terms import Effect
from bot.locale import Part, t
from bot.workflow import approvers, audit, outbox, outcomes, runs, votes
from bot.workflow.contract import WriteTool
from bot.workflow.notices import Notice
from bot.workflow.people import STEWARD, Actor, is_person
from bot.workflow.refusals import Refusal
from bot.workflow.steward import Job, Transaction
from models.runs import Run, State


def can_be_undone(tx: Transaction, run: Run) -> bool:
    tool = tx.toolbox.tools.get(run.tool)
    return (
        run.state is State.SUCCEEDED
        and isinstance(tool, WriteTool)
        and tool.effect is not Effect.IRREVERSIBLE
        and is_person(run.requester)  # what another agent did is out of Steward's reach
    )


def begin(tx: Transaction, run_id: str, by: Actor) -> None:
    run = tx.session.get(Run, run_id)
    if run is None:
        raise Refusal(t("Steward has no record of this request."))
    if not _may_undo(tx, run, by):
        raise Refusal(t("Only the person who asked, the approvers and the admins can undo this."))
    if not can_be_undone(tx, run):
        raise Refusal(t("This cannot be undone now. {status}", status=outcomes.status(run)))
    runs.move(tx, run, State.UNDOING, by.id)
    run.attempts = 0
    audit.record(tx, by.id, "undo_asked", run)
    tx.wake(Job.ADVANCE, run.id)


def settle(tx: Transaction, run: Run, obstacle: Part | None) -> None:
    by = run.moved_by or STEWARD
    if obstacle is None:
        outcomes.end(tx, run, State.UNDONE, by=by)
        return
    remark = t("This could not be undone. {why}", why=obstacle)
    runs.move(tx, run, State.SUCCEEDED, by)
    runs.set_remark(run, remark)
    audit.record(tx, STEWARD, "undo_refused", run)
    outbox.redraw(tx, run.id)
    outbox.send(tx, outbox.Address(by), Notice(remark, title=runs.receipt_of(run).text))


def _may_undo(tx: Transaction, run: Run, person: Actor) -> bool:
    if person.is_admin or person.id == run.requester or person.id in {vote.user_id for vote in votes.on(tx, run)}:
        return True
    return approvers.panel_for(tx, run).seat_of(person.id) is not None
