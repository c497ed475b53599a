"""Works through a conversation's inbox in order, and gives each item to the router or the model."""

import logging
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from sqlmodel import col, update

from bot.agent import budget, repeats, replies, retries, router
from bot.agent.inbox_job import DueItem, InboxJob, next_due
from bot.agent.llm.model import Model
from bot.agent.loop import Loop
from bot.agent.slots import ModelSlots
from bot.contract.notices import Call, Notice
from bot.contract.refusals import DirectoryDown, Refusal
from bot.handoff import intake
from bot.handoff.phrases import asks_for_a_person
from bot.locale import t
from bot.messaging import inbox, limits
from bot.runtime import leases, people
from bot.runtime.leases import Work
from bot.runtime.steward import Lease, LeaseLost, Steward, Transaction
from models.conversations import Exchange
from models.db.database import DatabaseDown
from models.inbox import InboxItem

LOOK_FOR_DATABASE_EVERY_SECONDS = 0.25
READ_OF_REFUSED = 500  # characters, since no limit may stand between a person and help

log = logging.getLogger(__name__)


def converse(steward: Steward, model: Model | None, slots: ModelSlots, conversation_id: str) -> None:
    """Answer the conversation's due items, and then any conversations that wait for this thread's model slot.

    This is safe to call at any time, from any number of workers.
    """
    next_id: str | None = conversation_id
    try:
        while next_id:
            worker = _Worker(steward, model, slots, next_id)
            with steward.database.write_lock.group("conversations"):  # so that decisions and delivery come first
                leases.process_under_lease(steward, f"conversation:{next_id}", worker.find, worker.begin)
            next_id = slots.next_in_line()
    finally:
        slots.release()


@dataclass
class _Worker:
    """One thread's work on one conversation."""

    steward: Steward
    model: Model | None
    slots: ModelSlots
    conversation_id: str
    has_skipped: bool = False  # an earlier item waits for a slot, and a later one must not get to the model first

    def find(self, tx: Transaction) -> DueItem | None:
        """Return the oldest due item. While no slot is free, skip those that are known to need the model."""
        due = next_due(tx, self.conversation_id)
        self.has_skipped = bool(due and due.needs_model and not self.slots.take(self.conversation_id))
        return next_due(tx, self.conversation_id, without_model=True) if self.has_skipped else due

    def begin(self, tx: Transaction, lease: Lease, due: DueItem) -> Work:
        """Count an attempt at the item, and return the work on it."""
        job = InboxJob.load(tx, lease, due.id)
        job.is_behind = due.is_behind
        if job.item.attempts >= retries.MOST_ATTEMPTS:
            return partial(_set_aside, job)
        if job.item.attempts >= retries.ISOLATE_AFTER_ATTEMPTS:
            return partial(self._run_isolated, job)
        job.count_attempt(tx)
        return partial(self._attempt, job)

    def _run_isolated(self, job: InboxJob) -> None:
        """Run an item that has failed twice, under a lease that all such items share.

        If it crashes the worker again, the items that ran beside it the first time lose no further attempt.
        """
        with leases.hold(self.steward, "suspects") as turn:
            with job.write() as tx:
                if not turn:
                    retries.wait_for_turn(tx, job)
                    return
                job.item.attempts += 1
            self._attempt(job)

    def _attempt(self, job: InboxJob) -> None:
        try:
            if _admit(job) and not _is_diverted(job):
                self._answer(job)
        except LeaseLost:
            raise
        except DatabaseDown as error:
            if error.connection_invalidated or error.statement is None:  # cut off, or could not connect
                _give_attempt_back(self.steward, job.exchange.item_id)
            raise
        except Exception:
            log.exception("a try at an inbox item ended in an error", extra={"trace_id": job.item.trace_id})
            with self.steward.write(job.lease) as tx:
                as_stored = job.reloaded(tx)
                retries.retry_after_error(tx, as_stored)
                as_stored.save(tx)

    def _answer(self, job: InboxJob) -> None:
        if _answer_without_model(job):
            return
        job.exchange.for_model = True
        if self.model is None:
            router.answer_with_no_model(job)
        elif not job.holds_transcript and (job.conversation.answering or (job.is_behind and not self.has_skipped)):
            _wait_or_guess(job)
        elif self.has_skipped or not self.slots.take(self.conversation_id):
            with job.write(is_scoped=True) as tx:
                job.item.attempts -= 1  # it stays due, and `find` skips it until there is a slot
                leases.release(tx, job.lease)
        elif job.holds_transcript or not router.decline_if_overspent(job):
            words = "Continue." if job.item.call else job.item.text.strip() or "(no text)"
            with self.steward.database.write_lock.group("model"):  # so that the router's answers come first
                Loop(job, self.model, words, partial(self._answer_later_items, job)).run()

    def _answer_later_items(self, waiting: InboxJob) -> None:
        """Deal with what has come while the model is slow. Whatever needs the model queues behind the waiting job."""
        seen = {waiting.exchange.item_id}
        while True:
            with self.steward.read() as tx:
                if not (due := next_due(tx, self.conversation_id, but=seen)):
                    return
            waiting.was_interrupted = True
            with self.steward.write(waiting.lease) as tx:
                work = self.begin(tx, waiting.lease, due)
            seen.add(due.id)
            work()


def _wait_or_guess(job: InboxJob) -> None:
    """Queue the job behind the one that the model is answering. If that one waits out an outage, try a guess first."""
    with job.steward.read() as tx:
        earlier = job.conversation.answering
        is_outage = earlier is not None and tx.session.get_one(Exchange, earlier).delays > 0
    if not (is_outage and router.try_guess(job)):
        with job.write() as tx:
            retries.queue_behind(tx, job)


def _set_aside(job: InboxJob) -> None:
    with job.write() as tx:
        retries.set_aside(tx, job)


def _give_attempt_back(steward: Steward, item_id: int) -> None:
    """Wait for the database, and uncount the attempt. No lease is checked, since it may expire during the outage."""
    log.warning("the database is away, and a message waits for it")
    one_less = update(InboxItem).filter_by(id=item_id).where(col(InboxItem.attempts) > 0)
    while not steward.stopping.wait(LOOK_FOR_DATABASE_EVERY_SECONDS):
        with suppress(DatabaseDown), steward.write() as tx:
            tx.session.exec(one_less.values(attempts=InboxItem.attempts - 1))
            return


def _admit(job: InboxJob) -> bool:
    """Return True if Steward serves the sender. If not, or if Slack cannot say, finish or postpone the job."""
    try:
        job.actor = people.admit(job.steward, job.item.user_id)
    except DirectoryDown:
        with job.write() as tx:
            retries.postpone(tx, job)
    except Refusal as refusal:
        with job.write() as tx:
            inbox.turn_away(tx, job.item, refusal)
            job.finish(tx)
    else:
        return True
    return False


def _is_diverted(job: InboxJob) -> bool:
    """Pass on a request for a person, or refuse an item that is over a limit. Return False for any other."""
    asks = asks_for_a_person(job.item.text[:READ_OF_REFUSED] if job.item.refused else job.item.text)
    if not (asks or job.item.refused):
        return False
    with job.steward.write(job.lease) as tx:  # not the job's own write, since it is no part of the conversation
        item = tx.session.get_one(InboxItem, job.item.id)
        if asks:
            intake.take_up(tx, item)
        else:
            limits.refuse(tx, item)
    return True


def _answer_without_model(job: InboxJob) -> bool:
    """Answer a button, or a message that the router understands. Return False if the model is needed."""
    if replies.answer_question(job) or (job.item.call is None and router.try_resuming(job)):
        return True
    if job.exchange.for_model:  # while it waited, the model may have made the request that it goes back on
        return job.steward.config.router and not job.holds_transcript and router.try_correction(job)
    if job.item.call is None:
        return job.steward.config.router and router.try_answer(job)
    call = Call(**job.item.call)
    if call.tool == budget.CONTINUE:
        with job.steward.read() as tx:
            if budget.can_continue(tx, job, call):
                return False
        router.decline(job, Notice(t("We have moved on since then. Tell me what is left to do.")))
    elif call.tool == repeats.ASK_AGAIN:
        with job.steward.read() as tx:
            run = repeats.asked_again(tx, job)
        if run:
            router.call(job, Call(run.tool, run.proposal["arguments"]))
        else:
            router.decline(job, Notice(t("Only the person who asked can ask for this again.")))
    else:
        router.call(job, call)
    return True
