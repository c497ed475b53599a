"""`/steward undo SCENARIO 1h`: the preview that an admin confirms, the undoing, and its report.

A batch's progress is stored, so a crash loses nothing.
"""

from collections.abc import Callable, Sequence
from datetime import datetime

from pydantic import AwareDatetime
from sqlmodel import col, delete, select

from bot.messaging import outbox
from bot.runtime import audit, leases
from bot.runtime.steward import Job, Lease, Steward, Transaction
from bot.sdk import (
    Arguments,
    Call,
    Context,
    Effect,
    Fact,
    Line,
    Moment,
    Notice,
    OnTimeout,
    Part,
    Proposal,
    Receipt,
    Refusal,
    Scenario,
    State,
    WriteTool,
    plural,
    t,
)
from bot.skills.admin import wording
from bot.skills.admin.commands import read_duration, read_scenario, require_admin, start_run
from bot.workflow import commit, undo
from bot.workflow.context import transaction_of
from models.admin import BatchedUndo
from models.runs import Run, Transition

SKILL = "admin"
MAX_LINES = 50
BATCH_UNDO = Scenario("admin-undo", Effect.IRREVERSIBLE, on_timeout=OnTimeout.EXPIRE, governed=False)


class Batch(Arguments):
    scenario: str
    since: AwareDatetime
    # The first `propose` fills these in, so that a later one takes in no work that was done after the preview.
    run_ids: tuple[str, ...] = ()  # newest first
    left_out_ids: tuple[str, ...] = ()


def undo_command(context: Context, words: list[str]) -> Notice:
    if len(words) < 2:
        raise Refusal(t("Name a scenario and how far back to go, as in `/steward undo booking 1h`."))
    tx = transaction_of(context)
    # A scenario's name and a length of time may both have spaces, so split after the longest known name.
    known = {name.casefold() for name in tx.registry.scenarios}
    cut = max((count for count in range(1, len(words)) if " ".join(words[:count]).casefold() in known), default=1)
    rules, length = read_scenario(tx, " ".join(words[:cut])), read_duration(" ".join(words[cut:]))
    start_run(context, Call(UndoBatch.name, {"scenario": rules.name, "since": context.now - length}))
    return Notice(t("The preview is on its way to your direct messages. Nothing is undone until you confirm it."))


class UndoBatch(WriteTool[Batch]):
    """Undo what a scenario has done since some moment."""

    name = "undo_batch"
    arguments = Batch
    scenario = BATCH_UNDO.name
    effect = Effect.IRREVERSIBLE
    editable = False
    hidden = True
    approve_label = t("Undo them")

    def propose(self, context: Context, arguments: Batch) -> Proposal[Batch]:
        tx = transaction_of(context)
        require_admin(context)
        name, since = read_scenario(tx, arguments.scenario).name, Moment(arguments.since)
        found = _runs_since(tx, name, arguments.since)
        if previewed := {*arguments.run_ids, *arguments.left_out_ids}:
            found = [run for run in found if run.id in previewed]
        chosen = [run for run in found if undo.can_be_undone(tx, run)]
        others = [run for run in found if not undo.can_be_undone(tx, run)]
        if not chosen:
            reason = t("There is nothing to undo in {scenario} since {since}.", scenario=name, since=since)
            raise Refusal(wording.with_bullets(reason, _left_out(others)))
        facts = [Fact(t("Since"), since)]
        if total := wording.total(chosen):
            facts.append(Fact(t("Total"), total))  # not the proposal's `amount`, as nothing is paid out
        facts.append(Fact(t("To undo"), wording.bullets(_listed(tx, chosen, _named)), wide=True))
        count = len(chosen)
        return Proposal(
            arguments=Batch(scenario=name, since=arguments.since, run_ids=_ids(chosen), left_out_ids=_ids(others)),
            question=plural("Undo {count} run of {name}?", "Undo {count} runs of {name}?", count, name=name),
            recommendation=plural("Undo {count} run of {name}", "Undo {count} runs of {name}", count, name=name),
            impact=t("Later work is left alone. What is undone would have to be asked for again."),
            facts=facts,
            anomalies=_left_out(others),
            unasked=True,
        )

    def commit(self, context: Context, proposal: Proposal[Batch]) -> Receipt:
        require_admin(context)
        batch = proposal.arguments
        _start_batch(context, batch.run_ids)
        text = plural(
            "Undoing {count} run of {name}. A report follows.",
            "Undoing {count} runs of {name}. A report follows.",
            len(batch.run_ids),
            name=batch.scenario,
        )
        return Receipt(text=text)


def _runs_since(tx: Transaction, scenario: str, since: datetime) -> Sequence[Run]:
    """Return the scenario's runs that began to commit since then and may still be in effect, newest first."""
    began = select(Run).join(Transition).where(Transition.state == State.EXECUTING, Transition.at >= since)
    in_effect = col(Run.state).in_([State.SUCCEEDED, State.EXECUTING, State.HANDED_OFF])
    return tx.session.exec(began.where(Run.scenario == scenario, in_effect).order_by(col(Transition.id).desc())).all()


def _ids(runs: Sequence[Run]) -> tuple[str, ...]:
    return tuple(run.id for run in runs)


def _listed(tx: Transaction, runs: Sequence[Run], describe: Callable[[Transaction, Run], Part]) -> list[Part]:
    """Return a line for each of the first runs, and one that counts the rest."""
    lines = [describe(tx, run) for run in runs[:MAX_LINES]]
    return [*lines, t("And {count} more.", count=len(runs) - MAX_LINES)] if len(runs) > MAX_LINES else lines


def _named(tx: Transaction, run: Run) -> Part:
    return t("{what} (asked by {who})", what=wording.summary(tx, run), who=wording.who(run.requester))


def _left_out(others: Sequence[Run]) -> list[Part]:
    """Return a warning for each reason why some of the runs cannot be undone."""
    states, lines = [run.state for run in others], list[Part]()
    if count := states.count(State.SUCCEEDED):
        lines.append(t("Irreversible or out of Steward's reach, so they cannot be undone: {count}.", count=count))
    if count := states.count(State.EXECUTING):
        lines.append(t("Still under way, so ask again once they are done: {count}.", count=count))
    if count := states.count(State.HANDED_OFF):
        lines.append(t("With an unknown outcome, so a person must check them: {count}.", count=count))
    return lines


def _start_batch(context: Context, run_ids: Sequence[str]) -> None:
    """Store the batch's runs, and wake a worker for them.

    Undos in outside systems all begin at once. Local ones run in order, since one may depend on another.
    """
    tx = transaction_of(context)
    assert context.run_id
    for position, run_id in enumerate(run_ids):
        row = BatchedUndo(batch_id=context.run_id, run_id=run_id, position=position)
        tx.session.add(row)
        if tx.session.get_one(Run, run_id).tool in tx.registry.outside_tools:
            _begin_undo(tx, row, context.actor.id)
    tx.wake(Job.RUN_SCHEDULED, SKILL)


def continue_batches(context: Context) -> None:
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
    lines = [Line(line) for line in _listed(tx, left, _why_not_undone)]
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
