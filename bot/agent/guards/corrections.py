"""Compares what a reply claims was done with what the person's runs really did."""

import json
import re
from collections.abc import Sequence
from datetime import timedelta

from sqlmodel import col, select

from bot.agent.guards.claims import ADD, CANCEL, OTHER, SEND, SPECIFIC, Action, Claim, Voice, claims
from bot.agent.guards.evidence import Evidence
from bot.agent.guards.numerals import FLAGS
from bot.agent.guards.records import CLAUSE, Reading, Record
from bot.agent.guards.scope import Sentence, assertions, plain
from bot.agent.inbox_job import InboxJob
from bot.contract.tools import Receipt
from bot.handoff.opening import asked_for
from bot.locale import Part, Reader, t
from bot.runtime.steward import Transaction
from bot.workflow import runs
from models.runs import Run, State

MAX_RUNS = 50
RECENT = timedelta(days=1)  # a claim that matches only an older run is more likely about new work
OPEN = (*runs.WAITING, *runs.UNDER_WAY)
TAKEN_BACK = (State.UNDONE, State.WITHDRAWN, State.REJECTED)
EMPTY_ENTRY = re.compile(r'"\w+": (\[\]|null|false|"")')
ABOUT_A_REQUEST = re.compile(r"request|card|approv|confirm|[请請]求|申[请請]|卡片|[审審][批核]|[确確][认認]", FLAGS)
DECIDED = re.compile(r"approved|confirmed|(?:gone|went) through|on its way|已批准|已完成", FLAGS)
ABOUT_A_TICKET = re.compile(r"ticket|工[单單]", FLAGS)
ABOUT_THE_PAST = re.compile(r"\b(did|have you|has|is (it|that)|was|what happened|thanks?)\b|了[吗嗎没沒]|[谢謝]", FLAGS)


class RecentRuns:
    """The person's latest runs and the conversation's evidence, against which claims are checked."""

    def __init__(self, tx: Transaction, job: InboxJob, evidence: Evidence, reading: Reading) -> None:
        own = select(Run).where(Run.requester == job.actor.id).order_by(col(Run.moved_at).desc())
        found = tx.session.exec(own.limit(MAX_RUNS)).all()
        has_looked = any(result.is_lookup and result.is_current for result in evidence.results)
        self.current = [run for run in found if run.trace_id == job.item.trace_id]  # started by this request
        others = [run for run in found if run not in self.current]
        self._earlier = [run for run in others if has_looked or tx.now - run.moved_at < RECENT]
        reader = job.models_reader(tx)
        self._records = {run.id: _record(run, reader, reading) for run in (*self.current, *self._earlier)}
        self._has_ticket = asked_for(tx, job.actor.id, job.item.trace_id) is not None
        self._evidence, self._reading = evidence, reading

    def correction(self, claimed: Sequence[Claim]) -> Part | None:
        """Return a warning for the person if the reply claims more than was done, or else None."""
        if all(map(self._supports, claimed)):
            return None
        states = {run.state for run in self.current}
        if State.SUCCEEDED in states:
            return t("Not all of this was done. Only what a receipt shows has changed.")
        if states & set(runs.UNDER_WAY):
            return t("This is still under way. A receipt will follow once it is done.")
        if states & set(runs.WAITING):
            return t("Nothing has changed yet. This is waiting for a decision.")
        return t("Nothing has changed. This reply says that something was done, but I did not do it.")

    def _supports(self, claim: Claim) -> bool:
        """Return whether a run or a look-up shows that the claim is true, with the room, day and time that it names."""
        if claim.action in (SEND, ADD, OTHER) and self._opened_a_ticket(claim):
            return True
        every = (*self.current, *self._earlier)
        group = next(iter(self._reading.groups(CLAUSE.split(claim.clause.lstrip(";,— "))[0])), [])
        about = [run for run in every if not self._records[run.id].contradicts(group)]
        is_about_asking = claim.action in (SEND, ADD, OTHER) and ABOUT_A_REQUEST.search(claim.clause)
        if is_about_asking and any(run.state in OPEN for run in about):
            return not DECIDED.search(claim.clause)  # it may say that the request was made
        # If this request tried the action, only that try counts.
        if tried := [run for run in about if run in self.current and _does(run, claim.action)]:
            return any(run.state is State.SUCCEEDED for run in tried)
        done = [run for run in about if run.state is State.SUCCEEDED]
        is_too_vague = claim.action is OTHER and claim.voice is not Voice.STATE and not group
        if any(_does(run, claim.action) for run in done) and (
            not is_too_vague or ABOUT_THE_PAST.search(self._evidence.question)
        ):
            return True
        if claim.action is CANCEL and any(self._was_just_taken_back(run, done) for run in about):
            return True
        return claim.voice is not Voice.OWN and (self._was_looked_up(claim) or self._was_said(claim))

    def _opened_a_ticket(self, claim: Claim) -> bool:
        """Return whether the model opened a ticket that the claim may be about. That is work with no run."""
        opened = any(isinstance(result.data, dict) and "ticket" in result.data for result in self._evidence.results)
        return self._has_ticket or (opened and bool(ABOUT_A_TICKET.search(claim.clause)))

    def _was_just_taken_back(self, run: Run, done: Sequence[Run]) -> bool:
        """Return whether the run was taken back, and nothing was done since that the claim may be about instead."""
        told = json.dumps([result.data for result in self._evidence.results if result.is_current and not result.failed])
        return run.state in TAKEN_BACK and (run.id in told or all(other.moved_at < run.moved_at for other in done))

    def _was_looked_up(self, claim: Claim) -> bool:
        results = self._evidence.results
        found = [result for result in results if result.is_lookup]
        shown = [words for words in self._evidence.words if "showed them the result" in words]
        if claim.voice is Voice.STATE:  # a refusal, as of a room that is taken, also tells how things stand
            return bool(found or shown or any(result.failed and result.is_current for result in results))
        if claim.action in (ADD, OTHER):
            found, shown = [result for result in found if result.is_current], []
        records = EMPTY_ENTRY.sub("", json.dumps([result.data for result in found])) + " ".join(shown)
        verb = re.search(claim.action.english, claim.clause.lower())
        return bool(re.search(claim.action.records, records.lower()) or (verb and f'"{verb[0]}"' in records))

    def _was_said(self, claim: Claim) -> bool:
        """Return whether the person, or someone whom they quote, has said in this request that it was done."""
        words = re.sub('["“”「」>]', "\n", plain("\n".join(self._evidence.current_words)))
        said = [Sentence(text, is_about_office=True) for text in assertions(words)]
        return any(other.action is claim.action for sentence in said for other in claims(sentence))


def _record(run: Run, reader: Reader, reading: Reading) -> Record:
    """Return the details that the run's card and receipt show."""
    proposal, receipt = runs.proposal_of(run), runs.receipt_of(run) if run.receipt else Receipt(text="")
    parts = [proposal.recommendation, receipt.text, *(fact.value for fact in (*proposal.facts, *receipt.facts))]
    return reading.record(*map(reader.read, parts), run.subject or "")


def _does(run: Run, action: Action) -> bool:
    """Return whether the run's tool does this action. One whose name matches no action may have done any."""
    done = [other for other in SPECIFIC if re.search(other.tools, run.tool)]
    return action is OTHER or action in done or not done
