"""Takes a run to whatever it needs next. Every yes, edit, timeout and commit passes through here."""

from collections.abc import Sequence

from bot.locale import t
from bot.policy.permission import PolicyDecision, Step, Verdict
from bot.workflow import approvers, audit, handoff, outbox, outcomes, runs, votes
from bot.workflow.authority import policy_for
from bot.workflow.outbox import Kind
from bot.workflow.people import STEWARD
from bot.workflow.refusals import Refusal
from bot.workflow.steward import Job, Transaction
from models.runs import Run, State, Vote

STATE_OF = {step: state for state, step in runs.STEP_OF.items()}


def route(tx: Transaction, run: Run) -> None:
    has_cards = run.decision > 0
    if authorise(tx, run):
        runs.move(tx, run, State.APPROVED)
        tx.wake(Job.ADVANCE, run.id)
    if has_cards:
        outbox.redraw(tx, run.id, background=outcomes.is_unattended(run))


def authorise(tx: Transaction, run: Run) -> PolicyDecision | None:
    """Gives policy's answer if the run has every yes that it needs now. If not, the run is ended or set waiting."""
    policy = policy_for(tx, run)
    if run.stale_at and run.stale_at <= tx.now:
        outcomes.end(tx, run, State.EXPIRED, remark=t("Its moment has passed."))
    elif policy.verdict is Verdict.DENY:
        known = run.tool in tx.toolbox.tools
        remark = t("You may not ask for this.") if known else t("Steward no longer does this kind of work.")
        outcomes.end(tx, run, State.DENIED, remark=remark)
    elif policy.verdict is not Verdict.ALLOW:
        handoff.hand_over(tx, run, handoff.Cause.DRAFT if policy.verdict is Verdict.DRAFT else handoff.Cause.LEVEL)
    elif step := votes.missing_step(tx, run, policy, cast := votes.on(tx, run)):
        if any(vote.seat == votes.SILENCE for vote in cast):
            votes.forget_silence(tx, run)
        _wait(tx, run, step, policy)
    else:
        if run.state is not State.APPROVED:
            _name_decider(tx, run, policy, cast)
        return policy
    return None


def _name_decider(tx: Transaction, run: Run, policy: PolicyDecision, cast: Sequence[Vote]) -> None:
    """Where an approver was needed, it is their decision, even if their edit left the last press to the requester."""
    needed = [vote for vote in cast if vote.step == Step.APPROVE and Step.APPROVE in policy.steps]
    voters = [vote.user_id for vote in (*cast, *needed)]
    run.decided_how = "timeout" if votes.SILENCE in voters else "person" if voters else "level"
    run.decided_by = voters[-1] if run.decided_how == "person" else None
    run.decided_at = tx.now


def _wait(tx: Transaction, run: Run, step: Step, policy: PolicyDecision) -> None:
    if step is Step.APPROVE:
        try:
            _prepare_approval(tx, run)
        except Refusal as refusal:
            outcomes.end(tx, run, State.DENIED, remark=refusal.reason, buttons=refusal.buttons)
            return
    if run.state is not STATE_OF[step]:
        runs.move(tx, run, STATE_OF[step])
        _open_decision(tx, run, step, policy)
    elif step is Step.APPROVE:
        approvers.call_approvers(tx, run)  # an edit may have changed who they are


def _prepare_approval(tx: Transaction, run: Run) -> None:
    panel = approvers.panel_for(tx, run)
    if len(panel.seats) < panel.quorum:
        raise Refusal(t("This needs someone else's approval, and too few people can give it. Please tell an admin."))
    if not run.holding:
        tool = tx.toolbox.write_tool(run.tool)
        with tx.session.begin_nested():
            tool.hold(runs.context_of(tx, run), runs.typed_proposal(run, tool))
        run.holding = True


def _open_decision(tx: Transaction, run: Run, step: Step, policy: PolicyDecision) -> None:
    run.decision += 1
    run.deadline, run.due_at, run.reminders = None, run.stale_at, 0
    run.decided_by = run.decided_how = run.decided_at = None
    held_by = [*(signal.kind for signal in policy.signals), *policy.holds]
    audit.record(tx, STEWARD, "asked", run, step=step, level=policy.level.name, held_by=held_by)
    requester = runs.requesters_address(run)
    if step is Step.CONFIRM:
        approvers.post_card(tx, run, requester or outbox.Address(run.requester))
        return
    if requester and run.decision == 1:  # they had nothing to confirm, but should see it wait, and may withdraw it
        outbox.enqueue(tx, requester, Kind.CARD, run.id, {"step": Step.CONFIRM, "decision": 0})
    approvers.call_approvers(tx, run)
