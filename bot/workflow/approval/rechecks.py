"""Keeps cards and receipts true.

A waiting run's tool proposes again now and then, and once more before its commit. Work that can still fail after it is
done is verified.
"""

import logging
from collections.abc import Sequence
from functools import partial
from typing import Any

from sqlmodel import col, select

from bot.contract.actors import STEWARD
from bot.contract.refusals import Failure, Refusal, Throttled, UnknownOutcome
from bot.contract.tools import Proposal
from bot.locale import Listing, Text, t
from bot.messaging import outbox
from bot.runtime import audit, leases, people
from bot.runtime.steward import Lease, LeaseLost, Steward, Transaction
from bot.workflow import handover, managers, outcomes, proposals, runs
from bot.workflow.approval import approvers, deadlines, revisions
from bot.workflow.approval.flow import advance, reroute
from models.db.database import DatabaseDown
from models.runs import Run, State

BATCH = 50  # runs to a sweep, so that a pile of waiting cards never floods another system
TRIES_TO_AGREE = 3
SHOWN = {"question", "recommendation", "impact", "facts", "anomalies"}
NOT_SHOWN = {"already_given", "needs_answer", "data"}

log = logging.getLogger(__name__)


def propose_again(tx: Transaction, run: Run) -> Proposal[Any]:
    """Return the run's proposal as its tool would make it now, or raise the tool's refusal.

    A change counts only if the tool then repeats it. One that shows, say, a random number would else ask for ever.
    """
    tool, stored = tx.registry.write_tool(run.tool), runs.proposal_of(run)
    context, last = runs.context_of(tx, run), stored
    for _ in range(TRIES_TO_AGREE):
        given = stored.arguments if last is stored else last.arguments.model_dump(mode="json")
        fresh = proposals.propose(context, tool, given, stored.model_reason)
        if not _says_more(tx, last, fresh):
            return fresh
        last = fresh
    log.warning("%s never makes the same proposal twice, so its facts cannot be checked", run.tool)
    return runs.typed_proposal(run, tool).model_copy(update={name: getattr(last, name) for name in NOT_SHOWN})


def is_outdated(tx: Transaction, run: Run, fresh: Proposal[Any]) -> bool:
    """Return whether the fresh proposal says something that the run's card does not."""
    stored = runs.proposal_of(run)
    if (fresh.subject, fresh.amount) != (stored.subject, stored.amount):
        return True
    if run.release == runs.RELEASE:
        return _says_more(tx, stored, fresh)
    # Another release may have worded it differently, so only warnings and bare values are compared.
    read = people.neutral_reader(tx).read
    bare = {read(fact.label): read(fact.value) for fact in stored.facts if not isinstance(fact.value, Text | Listing)}
    now = [(read(fact.label), read(fact.value)) for fact in fresh.facts if not isinstance(fact.value, Text | Listing)]
    return _brings_anomaly(tx, stored, fresh) or any(bare.get(label, value) != value for label, value in now)


def take_in(tx: Transaction, run: Run, fresh: Proposal[Any]) -> None:
    """Store a fresh proposal. If it says something new it is a new version, for which an earlier yes does not count."""
    stored = runs.proposal_of(run)
    if is_outdated(tx, run, fresh):
        # Nobody is told of a redrawn card, so their silence says nothing about it.
        fresh = fresh.model_copy(update={"needs_answer": True})
        revisions.revise(tx, run, tx.registry.write_tool(run.tool), fresh, STEWARD)
        audit.record(tx, STEWARD, "facts_changed", run, version=run.version)
        outcomes.note(tx, run, t("The facts have changed, so it needs a new answer."))
        return
    fresh = fresh.model_copy(update={"needs_answer": fresh.needs_answer or stored.needs_answer})
    if differing := {name for name in SHOWN | NOT_SHOWN if getattr(fresh, name) != getattr(stored, name)}:
        run.proposal = run.proposal | fresh.model_dump(mode="json", include=differing)
    run.release, run.remark = runs.RELEASE, None


def due(tx: Transaction, most: int = 1) -> Sequence[Run]:
    """Return the runs whose facts should be looked up again, the longest overdue first."""
    return tx.session.exec(select(Run).where(col(Run.check_at) <= tx.now).order_by(col(Run.check_at)).limit(most)).all()


def recheck_due(steward: Steward) -> None:
    """Look up the facts and the approvers of one batch of runs, and bring their cards up to date."""
    with leases.hold(steward, "rechecks") as lease:
        if lease is None:
            return
        with steward.write(lease) as tx:
            batch = due(tx, BATCH)
            for run in batch:  # first, so that a change during the look-up makes it due again
                runs.check_later(tx, run)
        for run in batch:
            try:
                (_verify if run.state is State.SUCCEEDED else _recheck)(steward, lease, run)
            except (LeaseLost, DatabaseDown):
                raise
            except Exception:  # as when the other system is down; the commit looks again in any case
                log.warning("the facts of %s could not be checked", run.id, exc_info=True)


def _recheck(steward: Steward, lease: Lease, seen: Run) -> None:
    if steward.registry.rules(seen.scenario).asks_manager:
        managers.refresh(steward, seen.requester)
    fresh: Proposal[Any] | Refusal
    try:
        with steward.read() as tx:
            fresh = propose_again(tx, seen)
    except Refusal as refusal:
        fresh = refusal
    except Failure:
        return
    with steward.write(lease) as tx:
        run = tx.session.get_one(Run, seen.id)
        if run.state not in runs.WAITING or run.version != seen.version or runs.is_stale(tx, run):
            return
        if isinstance(fresh, Refusal):  # the card stays, since the obstacle may pass or an edit may avoid it
            runs.set_remark(run, fresh.reason)
        else:
            take_in(tx, run, fresh)
        if run.version != seen.version:
            advance(tx, run)
            return
        if (run.proposal, run.remark) != (seen.proposal, seen.remark):
            outbox.redraw(tx, run.id, background=True)
        if run.state is State.AWAIT_APPROVAL:
            reroute(tx, run)
        if run.state is State.AWAIT_APPROVAL and not approvers.open_cards(tx, run):
            deadlines.start(tx, run, tx.now)  # Slack has named nobody to send it to, and it must still escalate


def _verify(steward: Steward, lease: Lease, seen: Run) -> None:
    try:
        with steward.read() as tx:
            tool = tx.registry.write_tool(seen.tool)
            tool.verify(runs.context_of(tx, seen), runs.typed_proposal(seen, tool), runs.receipt_of(seen))
    except Throttled:
        return
    except (Failure, UnknownOutcome) as problem:
        with steward.write(lease) as tx:
            if (run := tx.session.get_one(Run, seen.id)).state is State.SUCCEEDED:
                handover.report_afterwards(tx, run, problem.reason, has_failed=isinstance(problem, Failure))


def _says_more(tx: Transaction, old: Proposal[Any], new: Proposal[Any]) -> bool:
    """Return whether a reader would see a difference, other than that a warning has gone."""

    def main_lines(proposal: Proposal[Any]) -> list[Any]:
        facts = [part for fact in proposal.facts for part in (fact.label, fact.value)]
        return [proposal.question, proposal.recommendation, *facts]

    before, after, read = main_lines(old), main_lines(new), partial(map, people.neutral_reader(tx).read)
    return (before != after and [*read(before)] != [*read(after)]) or _brings_anomaly(tx, old, new)


def _brings_anomaly(tx: Transaction, old: Proposal[Any], new: Proposal[Any]) -> bool:
    read = people.neutral_reader(tx).read
    return not set(map(read, new.anomalies)) <= set(map(read, old.anomalies))
