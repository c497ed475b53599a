"""Passes work to people."""

from enum import StrEnum

from bot.locale import Part, t
from bot.workflow import outbox, outcomes, people, runs
from bot.workflow.notices import Notice
from bot.workflow.steward import Transaction
from models.runs import Run, State


class Cause(StrEnum):
    LEVEL = "level"
    DRAFT = "draft"
    UNKNOWN_OUTCOME = "unknown_outcome"


EXPLANATIONS: dict[Cause, Part] = {
    Cause.LEVEL: t("The admins have asked that a person deals with this kind of request."),
    Cause.DRAFT: t("Steward only drafts this kind of request. A person carries it out."),
    Cause.UNKNOWN_OUTCOME: t("It is unknown whether this went through. A person must check before it is tried again."),
}


def hand_over(tx: Transaction, run: Run, cause: Cause) -> None:
    outcomes.end(tx, run, State.HANDED_OFF, remark=EXPLANATIONS[cause])
    proposal = runs.proposal_of(run)
    notice = Notice(
        t("{who} needs a person. {why}", who=people.mention(run.requester), why=EXPLANATIONS[cause]),
        title=proposal.question,
        facts=proposal.facts,
        small_print=[run.id],
    )
    if tx.config.handoff_channel:
        outbox.send(tx, outbox.Address(tx.config.handoff_channel), notice)
    else:
        outbox.tell_admins(tx, notice)
