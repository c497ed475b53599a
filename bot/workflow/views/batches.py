"""Draws the offer to approve several cards at once, and what came of it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.contract.notices import Button, CardAction, Line, Notice, Press
from bot.locale import Part, plural, t
from bot.runtime.steward import Transaction
from bot.workflow import runs
from bot.workflow.approval.batches import is_routine
from bot.workflow.approval.decisions import CardRef
from bot.workflow.views import cards
from models.runs import Run


def button(tx: Transaction, shown: Sequence[Run]) -> list[Button]:
    """Return the button that offers these runs together, if at least two of them are routine."""
    routine = [run.id for run in shown if is_routine(tx, run)]
    return [Button(t("Approve several"), Press(CardAction.SEVERAL, ",".join(routine)))] if len(routine) > 1 else []


def offer(tx: Transaction, offered: Sequence[Run]) -> dict[str, Notice]:
    """Return the runs' cards without their buttons, by their `CardRef`."""
    return {str(CardRef.of(run)): replace(cards.open_card(tx, run), buttons=()) for run in offered}


def outcome(tx: Transaction, chosen: int, refused: Mapping[str, Part]) -> Notice:
    lines = [
        Line(t("Not approved: {what}. {why}", what=runs.proposal_of(runs.get(tx, run_id)).recommendation, why=why))
        for run_id, why in refused.items()
    ]
    count = chosen - len(refused)
    return Notice(
        plural("You have approved {count} request.", "You have approved {count} requests.", count), lines=lines
    )
