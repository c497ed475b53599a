"""Checks in code what a model can't be trusted to: that its numbers have a source, and its claims a run."""

from bot.agent import budget
from bot.agent.guards import deeds
from bot.agent.guards.evidence import CHECK, Evidence, is_send_back
from bot.agent.guards.sources import Sources
from bot.agent.inbox_job import InboxJob
from bot.agent.transcript import Transcript, from_steward
from bot.contract.notices import Notice
from bot.locale import Listing, Markdown, Part, t
from bot.runtime.steward import Transaction

MOST_NAMED = 10


def review(tx: Transaction, job: InboxJob, transcript: Transcript, text: str) -> Notice | None:
    """The answer with its warnings, or None where it has gone back to the model."""
    if not tx.config.guards:
        return Notice(Markdown(text))
    evidence = Evidence.of(transcript.messages, tx.registry)
    needs_sources = Sources().lacking(text)  # gathering them means reading the whole conversation
    unsourced = Sources.of(evidence).lacking(text)[:MOST_NAMED] if needs_sources else []
    if unsourced and _may_send_back(tx, job, transcript):
        request = (
            f"{CHECK} These numbers in it have no source: {'; '.join(unsourced)}. Look them up, or work them out "
            "with a tool from numbers that have one, or leave them out. Then give the whole answer again."
        )
        remarks = budget.wrap_up_notice(job.exchange, tx.config.budget)
        transcript.append(tx, "user", [from_steward([request, *remarks])])
        return None
    warnings: list[Part] = []
    if unsourced:
        warnings.append(
            t("I found no source for {numbers}. Please check before relying on it.", numbers=Listing([*unsourced]))
        )
    if correction := deeds.correction(tx, job, text, evidence):
        warnings.append(correction)
        job.note(tx, "Your last reply said that something was done that no run did. The person was told so.")
    return Notice(Markdown(text), warnings=warnings)


def _may_send_back(tx: Transaction, job: InboxJob, transcript: Transcript) -> bool:
    was_sent_back = any(is_send_back(message) for message in transcript.messages if message.item_id == job.item.id)
    return not (was_sent_back or budget.is_spent(job.exchange, tx.config.budget))
