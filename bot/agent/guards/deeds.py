"""Holds what a reply claims against what the runs did."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from sqlmodel import col, select

from bot.agent.guards.claims import CANCEL, DEEDS, SEND, Claim, Deed, Voice, claims
from bot.agent.guards.evidence import Evidence
from bot.agent.inbox_job import InboxJob
from bot.locale import Part, t
from bot.runtime.steward import Transaction
from bot.workflow import runs
from models.runs import Run, State

MOST_RUNS = 50
RECALLED_FOR = timedelta(days=1)  # after that, a claim is more likely a new one than a reminder
OPEN = (*runs.WAITING, *runs.UNDER_WAY)
TAKEN_BACK = (State.UNDONE, State.WITHDRAWN, State.REJECTED)
ID = re.compile(r"\b[a-z]+-\w*\d\w*", re.ASCII)
HOUR = re.compile(r"(?<![\d:])(\d\d?)(?=:\d\d|\s?[ap]m\b|\s?[点點])")
EMPTY_ENTRY = re.compile(r'"\w+": (\[\]|null|false|"")')
TO_DECIDE = re.compile(r"request|card|approv|confirm|[请請]求|申[请請]|卡片|[审審][批核]|[确確][认認]", re.IGNORECASE)


def correction(tx: Transaction, job: InboxJob, reply: str, evidence: Evidence) -> Part | None:
    """What to tell the person, where the reply claims more than was done."""
    if not (claimed := list(claims(reply))):
        return None
    record = Record.of(tx, job, evidence)
    if all(map(record.bears_out, claimed)):
        return None
    states = {run.state for run in record.fresh}
    if State.SUCCEEDED in states:
        return t("Not all of this was done. Only what a receipt shows has changed.")
    if states & set(runs.UNDER_WAY):
        return t("This is still under way. A receipt will follow once it is done.")
    if states & set(runs.WAITING):
        return t("Nothing has changed yet. This is waiting for a decision.")
    return t("Nothing has changed. This reply says that something was done, but I did not do it.")


@dataclass(frozen=True)
class Record:
    fresh: Sequence[Run]  # of the request in hand
    earlier: Sequence[Run]
    descriptions: dict[str, str]  # by the run's id
    names: Sequence[str]
    evidence: Evidence

    @classmethod
    def of(cls, tx: Transaction, job: InboxJob, evidence: Evidence) -> "Record":
        own = select(Run).where(Run.requester == job.actor.id).order_by(col(Run.moved_at).desc())
        found = tx.session.exec(own.limit(MOST_RUNS)).all()
        has_looked = any(result.is_finding and result.is_fresh for result in evidence.results)
        fresh = [run for run in found if run.trace_id == job.item.trace_id]
        earlier = [run for run in found if run not in fresh and (has_looked or tx.now - run.moved_at < RECALLED_FOR)]
        reader, context = job.models_reader(tx), job.context(tx)
        descriptions = {
            run.id: f"{run.id} {reader.read(runs.proposal_of(run).recommendation)} {run.subject} {run.receipt}"
            for run in found
        }
        names = [name for skill in tx.registry.skills.values() if skill.names for name in skill.names(context)]
        return cls(fresh, earlier, descriptions, names, evidence)

    def bears_out(self, claim: Claim) -> bool:
        deed = claim.deed
        if deed.is_vague and any(run.state is State.SUCCEEDED for run in self.fresh):
            return True
        about = [run for run in (*self.fresh, *self.earlier) if self._is_about(claim, run)]
        if (deed is SEND or deed.is_vague) and TO_DECIDE.search(claim.sentence) and any(r.state in OPEN for r in about):
            return not re.search("approved|confirmed|已批准", claim.sentence)  # only the request is said to be made
        # A try in this request settles it, whatever was done before or looked up.
        if tried := [run for run in about if run in self.fresh and _does(run, deed)]:
            return any(run.state is State.SUCCEEDED for run in tried)
        if any(run.state is State.SUCCEEDED and _does(run, deed) for run in about):
            return True
        if deed is CANCEL and any(run.state in TAKEN_BACK for run in about):
            return True
        return self._was_read(claim)

    def _is_about(self, claim: Claim, run: Run) -> bool:
        """Unless the claim names only other rooms, other ids or other hours."""
        pairs = zip(self._particulars(claim.sentence), self._particulars(self.descriptions[run.id]), strict=True)
        return all(said & known for said, known in pairs if said and known)

    def _particulars(self, text: str) -> list[set[str]]:
        text = text.casefold()
        hours = {str(int(hour) % 12) for hour in HOUR.findall(re.sub(r"t\d\d:[\d:+]+", "", text))}
        return [{name for name in self.names if name.casefold() in text}, set(ID.findall(text)), hours]

    def _was_read(self, claim: Claim) -> bool:
        found = [result for result in self.evidence.results if result.is_finding]
        shown = [words for words in self.evidence.words if "showed them the result" in words]
        if claim.voice is Voice.STATE:
            return bool(found or shown)
        if claim.deed.is_vague:
            found, shown = [result for result in found if result.is_fresh], []
        records = EMPTY_ENTRY.sub("", json.dumps([result.data for result in found])) + " ".join(shown)
        return claim.voice is Voice.EVENT and bool(re.search(claim.deed.records, records, re.IGNORECASE))


def _does(run: Run, deed: Deed) -> bool:
    """A tool whose name says nothing of its kind may have done anything."""
    is_known = any(re.search(other.tools, run.tool) for other in DEEDS if other.tools != r"\w")
    return bool(re.search(deed.tools, run.tool)) or not is_known
