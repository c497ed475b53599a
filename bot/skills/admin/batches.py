"""Carries out confirmed batch undos and reports on each. Progress is stored, so a crash loses nothing."""

from collections.abc import Sequence

from sqlmodel import col, delete, select

from bot.messaging import outbox
from bot.runtime import audit, leases
from bot.runtime.steward import Job, Lease, Steward, Transaction
from bot.sdk import Context, Fact, Line, Notice, Part, State, t
from bot.skills.admin import wording
from bot.workflow import commit, undo
from bot.workflow.context import transaction_of
from models.oversight import BatchedUndo
from models.runs import Run

SKILL = "admin"
MAX_LINES = 50


def start(context: Context, run_ids: Sequence[str]) -> None:
    """Store the batch's runs, and wake a worker for them.

    Undos in outside systems all begin at once. Local ones run in order, since one may depend on another.
    """
    tx = transaction_of(context)
    assert context.run_id
    for position, run_id in enumerate(run_ids):
        row = BatchedUndo(batch_id=context.run_id, run_id=run_id, position=position)
        tx.session.add(row)
        if getattr(tx.registry.tools.get(tx.session.get_one(Run, run_id).tool), "outside", False):
            _begin_undo(tx, row, context.actor.id)
    tx.wake(Job.TEND_SKILL, SKILL)


def continue_all(context: Context) -> None:
    """Work on every unfinished batch that no other worker holds."""
    steward = transaction_of(context).steward
    for batch_id in dict.fromkeys(context.session.exec(select(BatchedUndo.batch_id)).all()):
        with leases.hold(steward, f"batch:{batch_id}") as lease:
            if lease:
                _continue_batch(steward, lease, batch_id)


def _continue_batch(steward: Steward, lease: Lease, batch_id: str) -> None:
    """Undo the batch's remaining runs. Once none is left, send the report and delete the batch."""
    with steward.read() as tx:
        admin = tx.session.get_one(Run, batch_id).requester
        unfinished = [(row.run_id, row.begun) for row, run in _members(tx, batch_id) if _is_unfinished(tx, row, run)]
    for run_id, begun in unfinished:
        if steward.stopping.is_set():
            return
        if not begun:
            with steward.write(lease) as tx:
                _begin_undo(tx, tx.session.get_one(BatchedUndo, (batch_id, run_id)), admin)
        commit.execute(steward, run_id)
    with steward.write(lease) as tx:
        members = _members(tx, batch_id)
        # If an undo is still under way, the next sweep looks again.
        if members and not any(_is_unfinished(tx, row, run) for row, run in members):
            _send_report(tx, tx.session.get_one(Run, batch_id), members)
            tx.session.exec(delete(BatchedUndo).filter_by(batch_id=batch_id))


def _members(tx: Transaction, batch_id: str) -> Sequence[tuple[BatchedUndo, Run]]:
    rows = select(BatchedUndo, Run).where(BatchedUndo.batch_id == batch_id, BatchedUndo.run_id == Run.id)
    return tx.session.exec(rows.order_by(col(BatchedUndo.position))).all()


def _is_unfinished(tx: Transaction, row: BatchedUndo, run: Run) -> bool:
    return run.state is State.UNDOING or (not row.begun and undo.can_be_undone(tx, run))


def _begin_undo(tx: Transaction, row: BatchedUndo, admin: str) -> None:
    if undo.can_be_undone(tx, run := tx.session.get_one(Run, row.run_id)):
        undo.start(tx, run, admin)
        row.begun = True


def _send_report(tx: Transaction, batch: Run, members: Sequence[tuple[BatchedUndo, Run]]) -> None:
    undone = [run for row, run in members if run.state is State.UNDONE and row.begun]
    left = [run for _, run in members if run.state is not State.UNDONE]
    audit.record(tx, batch.requester, "batch_undone", batch, undone=len(undone), left=[run.id for run in left])
    facts = [Fact(t("Taken back"), total)] if (total := wording.total(undone)) else []
    if before := len(members) - len(undone) - len(left):
        facts.append(Fact(t("Undone already"), before))
    if left:
        facts.append(Fact(t("Could not be undone"), len(left)))
    lines = [Line(_why_not_undone(tx, run)) for run in left[:MAX_LINES]]
    if len(left) > MAX_LINES:
        lines.append(Line(t("And {count} more.", count=len(left) - MAX_LINES)))
    text = t(
        "The batch undo of {scenario} by {who} is finished: {undone} of {count} undone.",
        scenario=batch.proposal["arguments"]["scenario"],
        who=wording.who(batch.requester),
        undone=len(undone),
        count=len(members),
    )
    outbox.tell_admins(tx, Notice(text, facts=facts, lines=lines))


def _why_not_undone(tx: Transaction, run: Run) -> Part:
    why = wording.remark(tx, run) or t("This could not be undone.")
    return t("• {what} ({run}). {why}", what=wording.summary(tx, run), run=run.id, why=why)
