"""Votes. A run's authority comes from the votes on its current version, and from nothing else."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, select
from sqlmodel import col, delete

from bot.policy.permission import Step
from bot.runtime.steward import Transaction
from models.runs import Run, State, Vote

TIMEOUT = "timeout"  # the voter when a deadline carries a run out
COLUMNS = (col(Vote.step), col(Vote.seat), col(Vote.user_id), col(Vote.stage), col(Vote.reach))
ON_VERSION = (
    select(*COLUMNS)
    .where(col(Vote.run_id) == bindparam("run_id"), col(Vote.version) == bindparam("version"))
    .order_by(col(Vote.at), col(Vote.step).desc())  # within one instant, a confirmation comes before an approval
)


class CastVote(NamedTuple):
    """What policy needs of a stored `Vote`."""

    step: str
    seat: str
    user_id: str
    stage: str
    reach: int


def cast(tx: Transaction, run: Run, step: Step, seat: str, user_id: str, stage: str = "") -> CastVote:
    """Store a yes to the run's current version, and return it. An approval is for one stage."""
    vote = CastVote(step, seat, user_id, stage, run.reach if step is Step.APPROVE and stage == run.stage else 0)
    if step is Step.APPROVE:  # the seat may have voted in a stage that has changed since
        tx.execute(delete(Vote).filter_by(run_id=run.id, version=run.version, step=step, seat=seat))
    tx.insert(Vote, run_id=run.id, version=run.version, at=tx.now, **vote._asdict())
    return vote


def on(tx: Transaction, run: Run) -> list[CastVote]:
    """Return the votes on the run's current version, oldest first."""
    return [CastVote(*row) for row in tx.execute(ON_VERSION, run_id=run.id, version=run.version)]


def approvals_of_waiting(tx: Transaction) -> dict[str, list[CastVote]]:
    """Return the approvals so far of every run that waits for more, by its id."""
    on_current = (col(Run.id) == Vote.run_id) & (col(Run.version) == Vote.version)
    cast = select(col(Vote.run_id), *COLUMNS).join(Run, on_current).order_by(col(Vote.at))
    by_run = defaultdict(list)
    for run_id, *vote in tx.execute(cast.where(col(Run.state) == State.AWAIT_APPROVAL, col(Vote.step) == Step.APPROVE)):
        by_run[run_id].append(CastVote(*vote))
    return by_run


def is_confirmed(run: Run, votes: Sequence[CastVote]) -> bool:
    """Return whether one of the votes is the requester's confirmation, or stands in for it."""
    return any(vote.seat == run.requester for vote in votes)


def delete_timeouts(tx: Transaction, run: Run) -> None:
    tx.session.exec(delete(Vote).filter_by(run_id=run.id, seat=TIMEOUT))
