"""Votes. A run's authority comes from the votes on its current version, and from nothing else."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import bindparam
from sqlmodel import col, delete, select

from bot.config.terms import OnTimeout
from bot.policy.permission import PolicyDecision, Step
from bot.runtime.steward import Transaction
from bot.workflow.approval import silence
from bot.workflow.approval.approvers import for_run
from models.runs import Run, Vote

TIMEOUT = "timeout"  # the voter when a deadline carries a run out
ON_VERSION = (
    select(Vote.step, Vote.seat, Vote.user_id)
    .where(Vote.run_id == bindparam("run_id"), Vote.version == bindparam("version"))
    .order_by(col(Vote.at), col(Vote.step).desc())  # within one instant, a confirmation comes before an approval
)


class CastVote(NamedTuple):
    """What policy needs of a stored `Vote`."""

    step: str
    seat: str
    user_id: str


def cast(tx: Transaction, run: Run, step: Step, seat: str, user_id: str) -> CastVote:
    """Store a yes to the run's current version, and return it."""
    tx.insert(Vote, run_id=run.id, version=run.version, step=step, seat=seat, user_id=user_id, at=tx.now)
    return CastVote(step, seat, user_id)


def on(tx: Transaction, run: Run) -> list[CastVote]:
    """Return the votes on the run's current version, oldest first."""
    return [CastVote(*row) for row in tx.execute(ON_VERSION, run_id=run.id, version=run.version)]


def is_confirmed(run: Run, votes: Sequence[CastVote]) -> bool:
    """Return whether one of the votes is the requester's confirmation, or stands in for it."""
    return any(vote.seat == run.requester for vote in votes)


def delete_timeouts(tx: Transaction, run: Run) -> None:
    tx.session.exec(delete(Vote).filter_by(run_id=run.id, seat=TIMEOUT))


def missing_step(tx: Transaction, run: Run, policy: PolicyDecision, votes: Sequence[CastVote]) -> Step | None:
    """Return the first step that policy requires and the votes do not cover, if any."""
    return next((step for step in policy.steps if not _is_granted(tx, run, policy, step, votes)), None)


def _is_granted(tx: Transaction, run: Run, policy: PolicyDecision, step: Step, votes: Sequence[CastVote]) -> bool:
    voters = {vote.seat: vote.user_id for vote in votes if vote.step == step}
    if TIMEOUT in voters and silence.timeout_action(tx, run, policy, step) is OnTimeout.PROCEED:
        return True
    if step is Step.CONFIRM or not voters:
        return run.requester in voters
    deciders = for_run(tx, run)
    return len({user_id for seat, user_id in voters.items() if seat in deciders.seats}) >= deciders.quorum
