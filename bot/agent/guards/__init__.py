"""Checks the model's answer before it is posted: each number needs a source, and each claim of work needs a run."""

from bot.agent import budget
from bot.agent.guards import corrections
from bot.agent.guards.evidence import SENT_BACK, Evidence, is_send_back
from bot.agent.guards.sources import Sources
from bot.agent.inbox_job import InboxJob
from bot.agent.transcript import Transcript, from_steward
from bot.contract.notices import Notice
from bot.locale import Listing, Markdown, Part, t
from bot.runtime.steward import Transaction

MAX_NAMED = 10


def review(tx: Transaction, job: InboxJob, transcript: Transcript, text: str) -> Notice | None:
    """Return the answer with any warnings. Return None if it was sent back to the model, which happens only once."""
    if not tx.config.guards:
        return Notice(Markdown(text))
    evidence = Evidence.of(transcript.messages, tx.registry)
    needs_sources = Sources().find_unsourced(text)  # checked first, as gathering the sources is slow
    unsourced = Sources.of(evidence).find_unsourced(text)[:MAX_NAMED] if needs_sources else []
    if unsourced and _may_send_back(tx, job, transcript):
        request = (
            f"{SENT_BACK} These numbers in it have no source: {'; '.join(unsourced)}. Look them up, or work them out "
            "with a tool from numbers that have one, or leave them out. Then give the whole answer again."
        )
        remarks = budget.wrap_up_notice(job.exchange, tx.config.budget)
        transcript.append("user", [from_steward([request, *remarks])])
        return None
    warnings: list[Part] = []
    if unsourced:
        warnings.append(
            t("I found no source for {numbers}. Please check before relying on it.", numbers=Listing([*unsourced]))
        )
    if correction := corrections.correction(tx, job, text, evidence):
        warnings.append(correction)
        job.note(tx, "Your last reply said that something was done that no run did. The person was told so.")
    return Notice(Markdown(text), warnings=warnings)


def _may_send_back(tx: Transaction, job: InboxJob, transcript: Transcript) -> bool:
    was_sent_back = any(is_send_back(message) for message in transcript.messages if message.item_id == job.item.id)
    return not (was_sent_back or budget.is_spent(job.exchange, tx.config.budget))
