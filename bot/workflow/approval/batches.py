"""Approves several cards at once. Only routine ones may be, and each yes is for the version that was shown."""

from collections.abc import Sequence
from contextlib import suppress

from bot.config.terms import Effect
from bot.contract.actors import Actor
from bot.contract.refusals import Refusal
from bot.locale import Part, t
from bot.runtime.steward import Transaction
from bot.workflow.approval import decisions, questions, warnings
from bot.workflow.approval.decisions import CardRef
from bot.workflow.approval.flow import policy_for
from models.runs import Run, State

NOT_ROUTINE = t("What has a warning or an open question, or cannot be undone, is approved only on its own card.")


def is_routine(tx: Transaction, run: Run) -> bool:
    if run.state is not State.AWAIT_APPROVAL or any(question.answer is None for question in questions.of(run)):
        return False
    policy = policy_for(tx, run)
    return policy.effect is not Effect.IRREVERSIBLE and not warnings.of(run, policy)


def approvable(tx: Transaction, run_ids: Sequence[str], by: Actor) -> list[Run]:
    """Return those of the runs that this person may approve together now, or refuse if there are none."""
    found = []
    for run_id in run_ids:
        with suppress(Refusal):
            decisions.seat_of(tx, run := decisions.waiting(tx, run_id), by)
            if is_routine(tx, run):
                found.append(run)
    if not found:
        raise Refusal(t("None of these can be approved together any more."))
    return found


def approve(tx: Transaction, chosen: Sequence[CardRef], by: Actor) -> dict[str, Part]:
    """Approve each card that is still open, unchanged and routine. Return why each other was not, by its run's id."""
    refused = {}
    for card in chosen:
        try:
            if not is_routine(tx, decisions.still_open(tx, card)):
                raise Refusal(NOT_ROUTINE)
            decisions.approve(tx, card, by)
        except Refusal as refusal:
            refused[card.run_id] = refusal.reason
    return refused
