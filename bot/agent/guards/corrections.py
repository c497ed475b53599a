"""Compares what a reply claims was done with what the person's runs really did."""

import json
import re
from datetime import timedelta

from sqlmodel import col, select

from bot.agent.guards.claims import ACTIONS, ADD, ANY, CANCEL, SEND, Action, Claim, Voice, claims
from bot.agent.guards.evidence import Evidence
from bot.agent.inbox_job import InboxJob
from bot.locale import Part, t
from bot.runtime.steward import Transaction
from bot.workflow import runs
from models.runs import Run, State

MAX_RUNS = 50
RECENT = timedelta(days=1)  # a claim that matches only an older run is more likely about new work
OPEN = (*runs.WAITING, *runs.UNDER_WAY)
TAKEN_BACK = (State.UNDONE, State.WITHDRAWN, State.REJECTED)
ID = re.compile(r"\b[a-z]+-\w*\d\w*", re.ASCII)
HOUR = re.compile(r"(?<![\d:])(\d\d?)(?=:\d\d|\s?[ap]m\b|\s?[点點])")
EMPTY_ENTRY = re.compile(r'"\w+": (\[\]|null|false|"")')
ABOUT_A_REQUEST = re.compile(
    r"request|card|approv|confirm|[请請]求|申[请請]|卡片|[审審][批核]|[确確][认認]", re.IGNORECASE
)


def correction(tx: Transaction, job: InboxJob, reply: str, evidence: Evidence) -> Part | None:
    """Return a warning for the person if the reply claims more than was done, or else None."""
    if not (claimed := list(claims(reply))):
        return None
    recent = RecentRuns(tx, job, evidence)
    if all(map(recent.supports, claimed)):
        return None
    states = {run.state for run in recent.current}
    if State.SUCCEEDED in states:
        return t("Not all of this was done. Only what a receipt shows has changed.")
    if states & set(runs.UNDER_WAY):
        return t("This is still under way. A receipt will follow once it is done.")
    if states & set(runs.WAITING):
        return t("Nothing has changed yet. This is waiting for a decision.")
    return t("Nothing has changed. This reply says that something was done, but I did not do it.")


class RecentRuns:
    """The person's latest runs and the conversation's evidence, against which claims are checked."""

    def __init__(self, tx: Transaction, job: InboxJob, evidence: Evidence) -> None:
        own = select(Run).where(Run.requester == job.actor.id).order_by(col(Run.moved_at).desc())
        found = tx.session.exec(own.limit(MAX_RUNS)).all()
        has_looked = any(result.is_lookup and result.is_current for result in evidence.results)
        self.current = [run for run in found if run.trace_id == job.item.trace_id]  # started by this request
        others = [run for run in found if run not in self.current]
        self.earlier = [run for run in others if has_looked or tx.now - run.moved_at < RECENT]
        reader, context = job.models_reader(tx), job.context(tx)
        self.descriptions = {
            run.id: f"{run.id} {reader.read(runs.proposal_of(run).recommendation)} {run.subject} {run.receipt}"
            for run in found
        }
        self.names = [name for skill in tx.registry.skills.values() if skill.names for name in skill.names(context)]
        self.evidence = evidence

    def supports(self, claim: Claim) -> bool:
        """Return whether a run or a look-up shows that the claim is true."""
        action = claim.action
        if action.is_vague and any(run.state is State.SUCCEEDED for run in self.current):
            return True
        if action in (SEND, ADD, ANY) and self._opened_a_ticket(claim):
            return True
        about = [run for run in (*self.current, *self.earlier) if self._is_about(claim, run)]
        is_about_asking = (action is SEND or action.is_vague) and ABOUT_A_REQUEST.search(claim.sentence)
        if is_about_asking and any(run.state in OPEN for run in about):
            return not re.search("approved|confirmed|已批准", claim.sentence)  # it may say that the request was made
        # If this request tried the action, only that try counts.
        if tried := [run for run in about if run in self.current and _does(run, action)]:
            return any(run.state is State.SUCCEEDED for run in tried)
        if any(run.state is State.SUCCEEDED and _does(run, action) for run in about):
            return True
        if action is CANCEL and any(run.state in TAKEN_BACK for run in about):
            return True
        return self._was_looked_up(claim)

    def _opened_a_ticket(self, claim: Claim) -> bool:
        """Return whether the model opened a ticket that the claim may be about. That is work with no run."""
        opened = [result for result in self.evidence.results if result.name == "open_ticket" and result.is_lookup]
        return any(result.is_current or re.search("(?i)ticket|工[单單]", claim.sentence) for result in opened)

    def _is_about(self, claim: Claim, run: Run) -> bool:
        """Return whether the claim may be about this run: it is not if it names only other rooms, ids or hours."""
        pairs = zip(self._identifiers(claim.sentence), self._identifiers(self.descriptions[run.id]), strict=True)
        return all(said & known for said, known in pairs if said and known)

    def _identifiers(self, text: str) -> list[set[str]]:
        """Return the names, the ids and the hours in the text."""
        text = text.casefold()
        hours = {str(int(hour) % 12) for hour in HOUR.findall(re.sub(r"t\d\d:[\d:+]+", "", text))}
        return [{name for name in self.names if name.casefold() in text}, set(ID.findall(text)), hours]

    def _was_looked_up(self, claim: Claim) -> bool:
        found = [result for result in self.evidence.results if result.is_lookup]
        shown = [words for words in self.evidence.words if "showed them the result" in words]
        if claim.voice is Voice.STATE:
            return bool(found or shown)
        if claim.action.is_vague:
            found, shown = [result for result in found if result.is_current], []
        records = EMPTY_ENTRY.sub("", json.dumps([result.data for result in found])) + " ".join(shown)
        return claim.voice is Voice.EVENT and bool(re.search(claim.action.records, records, re.IGNORECASE))


def _does(run: Run, action: Action) -> bool:
    """Return whether the run's tool does this action. One whose name matches no action may have done any."""
    done = [other for other in ACTIONS if re.search(other.tools, run.tool)]
    return action in done or all(other.tools == r"\w" for other in done)
