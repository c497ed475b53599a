"""What staff do with a run from its ticket: carry it out, or say whether it happened."""

from bot.contract import actors
from bot.contract.actors import Actor
from bot.contract.notices import Notice
from bot.contract.refusals import Refusal
from bot.contract.tools import Receipt
from bot.handoff import actions, claims, views
from bot.locale import Part, t
from bot.policy.permission import Step
from bot.runtime.steward import Steward, Transaction
from bot.workflow import handover, outcomes, runs
from bot.workflow.approval import flow, rechecks, silence, votes
from models.runs import Run, State
from models.tickets import Cause, Outcome, Ticket

CHANGED = t("The facts have changed since, so nothing was done. Please look at the ticket again.")


def carry_out(steward: Steward, ticket_id: str, version: int, by: Actor) -> Notice:
    """Take up a request that was handed over at L0 or L1, and return how it now stands.

    The press stands in for the requester's confirmation, where policy allows that, and for nothing else.
    """
    with steward.read() as tx:
        _, run = _to_carry_out(tx, ticket_id, version, by)
        fresh = rechecks.propose_again(tx, run)
    with steward.write() as tx:
        ticket, run = _to_carry_out(tx, ticket_id, version, by)
        rechecks.take_in(tx, run, fresh)
        if run.version != version:
            handover.restate(tx, ticket, run)
            return Notice(CHANGED)
        actions.close(tx, ticket, by, Outcome.CARRIED_OUT)
        run.by_staff = True
        run.must_confirm |= bool(silence.later_words(tx, run))  # which staff have not seen
        is_confirmed = votes.is_confirmed(run, votes.on(tx, run))  # before its level was lowered
        if flow.policy_for(tx, run).staff_may_confirm and not is_confirmed:
            votes.cast(tx, run, Step.CONFIRM, run.requester, by.id)
        flow.advance(tx, run)
        return Notice(_standing(run), title=runs.proposal_of(run).recommendation)


def record_outcome(tx: Transaction, ticket_id: str, by: Actor, *, happened: bool) -> Ticket:
    """End a run whose outcome was unknown, as this person found it. If it did not happen, its amount is free again."""
    ticket = actions.find(tx, ticket_id)
    actions.check_staff(tx, by)
    if ticket.outcome or ticket.cause != Cause.UNKNOWN_OUTCOME:
        raise Refusal(views.status(ticket))
    if by.id == ticket.requester and not by.is_admin:
        raise Refusal(t("You asked for this, so someone else must check whether it went through."))
    run, who = tx.session.get_one(Run, ticket.run_id), actors.mention(by.id)
    actions.close(tx, ticket, by, Outcome.HAPPENED if happened else Outcome.DID_NOT_HAPPEN)
    if happened:
        what = runs.proposal_of(run).recommendation
        text = t("{who} has checked that this went through: {what}", who=who, what=what)
        run.receipt = Receipt(text=text, data={runs.CHECKED_BY: by.id}).model_dump(mode="json", exclude_defaults=True)
        outcomes.end(tx, run, State.SUCCEEDED, by=by.id)
    else:
        outcomes.end(
            tx, run, State.FAILED, by=by.id, remark=t("{who} has checked that it did not go through.", who=who)
        )
    return ticket


def _to_carry_out(tx: Transaction, ticket_id: str, version: int, by: Actor) -> tuple[Ticket, Run]:
    ticket = actions.still_open(tx, ticket_id)
    actions.check_staff(tx, by)
    if by.id == ticket.requester:
        raise Refusal(t("You asked for this, so someone else must carry it out."))
    claims.check_claimable(ticket, by)
    if (run := views.run_to_carry_out(tx, ticket)) is None:
        raise Refusal(t("This button no longer works."))
    if run.version != version:
        raise Refusal(CHANGED)
    return ticket, run


def _standing(run: Run) -> Part:
    if run.state is State.AWAIT_CONFIRMATION:
        return t("Back with {who}, to confirm.", who=actors.mention(run.requester))
    if run.state is State.AWAIT_APPROVAL:
        return t("This now waits for its approvers.")
    return runs.remark_of(run) or outcomes.status(run)
