"""Approves several cards at once. Only routine ones are offered, and each yes is for the version that was shown."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.config.terms import Effect
from bot.contract.actors import Actor
from bot.contract.notices import Button, CardAction, Line, Notice, Press
from bot.contract.refusals import Refusal
from bot.locale import plural, t
from bot.runtime.steward import Transaction
from bot.workflow import runs
from bot.workflow.approval import decisions, questions
from bot.workflow.approval.decisions import CardRef
from bot.workflow.approval.flow import policy_for
from bot.workflow.views import cards
from models.runs import Run, State

LEFT_OUT = t("What has a warning or an open question, or cannot be undone, is approved only on its own card.")


def button(tx: Transaction, shown: Sequence[Run]) -> list[Button]:
    """Return the button that offers these runs together, if at least two of them are routine."""
    routine = [run.id for run in shown if _routine_card(tx, run)]
    return [Button(t("Approve several"), Press(CardAction.SEVERAL, ",".join(routine)))] if len(routine) > 1 else []


def offered(tx: Transaction, run_ids: Sequence[str], to: Actor) -> dict[str, Notice]:
    """Return the cards that this person may approve together, as they stand now, by their `CardRef`."""
    found = {}
    for run_id in run_ids:
        with suppress(Refusal):
            run = decisions.waiting(tx, run_id)
            decisions.seat_of(tx, run, to)
            if card := _routine_card(tx, run):
                found[str(CardRef.of(run))] = replace(card, buttons=(), small_print=())
    if not found:
        raise Refusal(t("None of these can be approved together any more."))
    return found


def approve(tx: Transaction, chosen: Sequence[CardRef], by: Actor) -> Notice:
    """Approve each card that is still open, unchanged and routine, and return what became of them."""
    refused = []
    for card in chosen:
        try:
            if not _routine_card(tx, decisions.still_open(tx, card)):
                raise Refusal(LEFT_OUT)
            decisions.approve(tx, card, by)
        except Refusal as refusal:
            what = runs.proposal_of(runs.get(tx, card.run_id)).recommendation
            refused.append(Line(t("Not approved: {what}. {why}", what=what, why=refusal.reason)))
    count = len(chosen) - len(refused)
    return Notice(
        plural("You have approved {count} request.", "You have approved {count} requests.", count), lines=refused
    )


def _routine_card(tx: Transaction, run: Run) -> Notice | None:
    if run.state is not State.AWAIT_APPROVAL or any(question.answer is None for question in questions.of(run)):
        return None
    if policy_for(tx, run).effect is Effect.IRREVERSIBLE:
        return None
    card = cards.open_card(tx, run)
    return None if card.warnings else card
