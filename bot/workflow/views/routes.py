"""Says on a card who approves a run, and how far it has come."""

from bot.contract.actors import mention
from bot.locale import Listing, Part, plural, t
from bot.policy.permission import Step
from bot.runtime.steward import Transaction
from bot.workflow import runs
from bot.workflow.approval import approvers, votes
from bot.workflow.approval.approvers import Approvers
from models.runs import Run, State


def waiting_on(tx: Transaction, run: Run) -> Part:
    """Return the groups, or the manager, whose approval comes next."""
    return Listing(approvers.for_run(tx, run).names)


def lines(tx: Transaction, run: Run) -> list[Part]:
    """Return a line for each stage of a waiting run's route. A route of one stage shows only its quorum."""
    stages = approvers.by_stage(tx, run, votes.on(tx, run))
    current = approvers.current(run, stages) if run.state is State.AWAIT_APPROVAL else None
    shown: list[Part] = []
    for number, stage in enumerate(stages, 1):
        shown += [_line(number, stage, is_current=stage is current)] if len(stages) > 1 else []
        shown += _quorum(stage) if stage is current else []
    return shown


def record(tx: Transaction, run: Run) -> list[Part]:
    """Return who approved a run that went through stages and no longer waits, whatever the route is today."""
    if not run.stage or run.state in runs.WAITING:
        return []
    given = [mention(vote.user_id) for vote in votes.on(tx, run) if vote.step == Step.APPROVE and vote.stage]
    names_them_all = given == [mention(run.decided_by or "")] and run.state is not State.REJECTED
    return [t("Approvals: {who}", who=Listing(given))] if given and not names_them_all else []


def _line(number: int, stage: Approvers, *, is_current: bool) -> Part:
    who, given = Listing(stage.names), Listing(list(map(mention, stage.approved_by)))
    if stage.is_passed and stage.names == [t("manager {who}", who=mention(stage.approved_by[0]))]:
        return t("✓ Stage {number}, {who}: approved", number=number, who=who)
    if stage.is_passed:
        return t("✓ Stage {number}, {who}: approved by {given}", number=number, who=who, given=given)
    if not is_current:
        return t("○ Stage {number}, {who}: still to come", number=number, who=who)
    return t("● Stage {number}, {who}: deciding now", number=number, who=who)


def _quorum(stage: Approvers) -> list[Part]:
    if stage.quorum == 1:
        return []
    needed = plural("This needs {count} approval.", "This needs {count} approvals.", stage.quorum)
    given = Listing(list(map(mention, stage.approved_by)))
    return [needed, t("Approved so far by {who}.", who=given)] if stage.approved_by else [needed]
