"""Checks the model's answer before it is posted: what it says of the office needs a source, and work needs a run."""

from bot.agent import budget
from bot.agent.guards import claims
from bot.agent.guards.corrections import RecentRuns
from bot.agent.guards.details import Names
from bot.agent.guards.evidence import SENT_BACK, Evidence, is_send_back
from bot.agent.guards.records import Reading, Records
from bot.agent.guards.scope import Sentence, sentences
from bot.agent.guards.sources import Sources
from bot.agent.inbox_job import InboxJob
from bot.agent.transcript import Transcript, from_steward
from bot.contract.notices import Notice
from bot.locale import Listing, Markdown, Part, t
from bot.runtime.steward import Transaction
from models.inbox import Note

MAX_NAMED = 10
WAS_CORRECTED = "Your last reply said that something was done that no run did. The person was told so."


def review(tx: Transaction, job: InboxJob, transcript: Transcript, text: str) -> Notice | None:
    """Return the answer with any warnings. Return None if it was sent back to the model, which happens only once.

    It only reads. What it has to tell the model is stored with the job's next write.
    """
    if not tx.config.guards:
        return Notice(Markdown(text))
    evidence = Evidence.of(transcript.messages, tx.registry, job.item.text)
    names = Names(skill.names(job.context(tx)) for skill in tx.registry.skills.values() if skill.names)
    reading = Reading(names, job.item.sent_at.astimezone(job.actor.zone))
    said = sentences(text, evidence, names)
    correction = None
    if claimed := [claim for sentence in said for claim in claims.claims(sentence)]:
        correction = RecentRuns(tx, job, evidence, reading).correction(claimed)
    # Work that was never tried has no details to put right.
    is_invented = correction and not any(result.is_current and result.is_write for result in evidence.results)
    unsourced = [] if is_invented else _find_unsourced(said, evidence, reading)[:MAX_NAMED]
    if unsourced and _may_send_back(tx, job, transcript):
        request = (
            f"{SENT_BACK} These details in it have no source: {'; '.join(unsourced)}. Look them up, or work them out "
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
    if correction:
        warnings.append(correction)
        job.unsaved.append((Note, {"conversation_id": job.conversation.id, "text": WAS_CORRECTED, "at": tx.now}))
    return Notice(Markdown(text), warnings=warnings)


def _find_unsourced(said: list[Sentence], evidence: Evidence, reading: Reading) -> list[str]:
    """Return the numbers, rooms, days and times with no source. Gathering sources is slow, so it waits for a need."""
    if evidence.has_picture:  # which the model can read, and the guards cannot
        return []
    held = [sentence for sentence in said if sentence.is_about_office]
    text, unsourced = "\n".join(sentence.text for sentence in held), []
    if Sources().find_unsourced(text):
        unsourced += Sources.of(evidence).find_unsourced(text)
    if reading.groups(text):
        records = Records(evidence, reading)
        unsourced += (detail for sentence in held for detail in records.find_unsourced(sentence.unquoted))
    return list(dict.fromkeys(unsourced))


def _may_send_back(tx: Transaction, job: InboxJob, transcript: Transcript) -> bool:
    was_sent_back = any(is_send_back(message) for message in transcript.messages if message.item_id == job.item.id)
    return not (was_sent_back or budget.is_spent(job.exchange, tx.config.budget))
