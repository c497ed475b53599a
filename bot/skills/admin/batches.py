"""Works through confirmed batch undos, and reports on each. Its place is in the database, so a crash loses nothing."""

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
MOST_LINES = 50


def start(context: Context, run_ids: Sequence[str]) -> None:
    """Outside undos all begin now, side by side. Those inside take turns, since one may rest on another."""
    tx = transaction_of(context)
    assert context.run_id
    for position, run_id in enumerate(run_ids):
        row = BatchedUndo(batch_id=context.run_id, run_id=run_id, position=position)
        tx.session.add(row)
        if getattr(tx.registry.tools.get(tx.session.get_one(Run, run_id).tool), "outside", False):
            _begin(tx, row, context.actor.id)
    tx.wake(Job.TEND_SKILL, SKILL)


def work(context: Context) -> None:
    steward = transaction_of(context).steward
    for batch_id in dict.fromkeys(context.session.exec(select(BatchedUndo.batch_id)).all()):
        with leases.hold(steward, f"batch:{batch_id}") as lease:
            if lease:
                _work_through(steward, lease, batch_id)


def _work_through(steward: Steward, lease: Lease, batch_id: str) -> None:
    with steward.read() as tx:
        admin = tx.session.get_one(Run, batch_id).requester
        unsettled = [(row.run_id, row.begun) for row, run in _members(tx, batch_id) if _is_open(tx, row, run)]
    for run_id, begun in unsettled:
        if steward.stopping.is_set():
            return
        if not begun:
            with steward.write(lease) as tx:
                _begin(tx, tx.session.get_one(BatchedUndo, (batch_id, run_id)), admin)
        commit.execute(steward, run_id)
    with steward.write(lease) as tx:
        members = _members(tx, batch_id)
        if members and not any(_is_open(tx, row, run) for row, run in members):  # if not, the next sweep looks again
            _report(tx, tx.session.get_one(Run, batch_id), members)
            tx.session.exec(delete(BatchedUndo).filter_by(batch_id=batch_id))


def _members(tx: Transaction, batch_id: str) -> Sequence[tuple[BatchedUndo, Run]]:
    rows = select(BatchedUndo, Run).where(BatchedUndo.batch_id == batch_id, BatchedUndo.run_id == Run.id)
    return tx.session.exec(rows.order_by(col(BatchedUndo.position))).all()


def _is_open(tx: Transaction, row: BatchedUndo, run: Run) -> bool:
    return run.state is State.UNDOING or (not row.begun and undo.can_be_undone(tx, run))


def _begin(tx: Transaction, row: BatchedUndo, admin: str) -> None:
    if undo.can_be_undone(tx, run := tx.session.get_one(Run, row.run_id)):
        undo.start(tx, run, admin)
        row.begun = True


def _report(tx: Transaction, batch: Run, members: Sequence[tuple[BatchedUndo, Run]]) -> None:
    undone = [run for row, run in members if run.state is State.UNDONE and row.begun]
    standing = [run for _, run in members if run.state is not State.UNDONE]
    audit.record(tx, batch.requester, "batch_undone", batch, undone=len(undone), left=[run.id for run in standing])
    facts = [Fact(t("Taken back"), total)] if (total := wording.total(undone)) else []
    if before := len(members) - len(undone) - len(standing):
        facts.append(Fact(t("Undone already"), before))
    if standing:
        facts.append(Fact(t("Could not be undone"), len(standing)))
    lines = [Line(_obstacle(tx, run)) for run in standing[:MOST_LINES]]
    if len(standing) > MOST_LINES:
        lines.append(Line(t("And {count} more.", count=len(standing) - MOST_LINES)))
    text = t(
        "The batch undo of {scenario} by {who} is finished: {undone} of {count} undone.",
        scenario=batch.proposal["arguments"]["scenario"],
        who=wording.who(batch.requester),
        undone=len(undone),
        count=len(members),
    )
    outbox.tell_admins(tx, Notice(text, facts=facts, lines=lines))


def _obstacle(tx: Transaction, run: Run) -> Part:
    why = wording.remark(tx, run) or t("This could not be undone.")
    return t("• {what} ({run}). {why}", what=wording.summary(tx, run), run=run.id, why=why)
