"""Works through a conversation's inbox, in order."""

import logging
from contextlib import suppress
from functools import partial

from sqlalchemy import bindparam, func
from sqlalchemy.exc import OperationalError
from sqlmodel import col, select, update

from bot.agent import budget, repeats, retries, router
from bot.agent.inbox_job import InboxJob
from bot.agent.llm.model import Model
from bot.agent.loop import Loop
from bot.contract.notices import Call, Notice
from bot.contract.refusals import DirectoryDown, Refusal
from bot.locale import t
from bot.messaging import outbox
from bot.messaging.outbox import Address
from bot.runtime import leases, people
from bot.runtime.leases import Work
from bot.runtime.steward import Lease, LeaseLost, Steward, Transaction
from models.conversations import Exchange
from models.inbox import InboxItem
from models.prepared import Prepared

NEXT_DUE = Prepared(
    select(func.min(InboxItem.id)).where(
        InboxItem.conversation_id == bindparam("conversation"),
        col(InboxItem.id) > bindparam("after"),
        col(InboxItem.due_at) <= bindparam("now"),
    )
)
LOOK_FOR_DATABASE_EVERY_SECONDS = 0.25

log = logging.getLogger(__name__)


def converse(steward: Steward, model: Model | None, conversation_id: str) -> None:
    """Safe to call at any time, from any number of workers."""
    find = partial(_next_due, conversation_id=conversation_id)
    leases.process_under_lease(steward, f"conversation:{conversation_id}", find, partial(_take_up, model=model))


def _next_due(tx: Transaction, conversation_id: str, after: int = 0) -> int | None:
    return tx.session.first(NEXT_DUE, conversation=conversation_id, after=after, now=tx.now)


def _take_up(tx: Transaction, lease: Lease, item_id: int, model: Model | None, *, alone: bool = False) -> Work:
    job = InboxJob.load(tx, lease, item_id)
    if job.item.attempts >= retries.MOST_ATTEMPTS:
        return partial(_set_aside, job)
    if retries.is_suspect(job) and not alone:
        return partial(_attempt_alone, job, model)
    job.item.attempts += 1  # stored before the try, which the worker may not survive
    job.save(tx)
    return partial(_attempt, job, model)


def _attempt_with_lease_of(job: InboxJob, model: Model | None, item_id: int, *, alone: bool = False) -> None:
    with job.steward.write(job.lease) as tx:
        work = _take_up(tx, job.lease, item_id, model, alone=alone)
    work()


def _set_aside(job: InboxJob) -> None:
    with job.write() as tx:
        retries.set_aside(tx, job)


def _attempt(job: InboxJob, model: Model | None) -> None:
    steward, lease, item_id, trace_id = job.steward, job.lease, job.exchange.item_id, job.item.trace_id
    try:
        if _admit(job):
            _deal_with(job, model)
    except LeaseLost:
        raise
    except OperationalError as error:
        if error.connection_invalidated or error.statement is None:  # cut off, or could not connect
            _give_attempt_back(steward, item_id)
        raise
    except Exception:
        log.exception("a try at an inbox item ended in an error", extra={"trace_id": trace_id})
        with steward.write(lease) as tx:
            as_stored = InboxJob.load(tx, lease, item_id)
            retries.retry_after_error(tx, as_stored)
            as_stored.save(tx)


def _attempt_alone(job: InboxJob, model: Model | None) -> None:
    """One suspect at a time, or an item that kills its worker would use up the attempts of all that ran beside it."""
    with leases.hold(job.steward, "suspects") as turn:
        if turn:
            _attempt_with_lease_of(job, model, job.exchange.item_id, alone=True)
        else:
            with job.write() as tx:
                retries.wait_for_turn(tx, job)


def _give_attempt_back(steward: Steward, item_id: int) -> None:
    """An outage is no fault of the item's. No lease is asked for, since it may run out before the database is back."""
    log.warning("the database is away, and a message waits for it")
    one_less = update(InboxItem).filter_by(id=item_id).where(col(InboxItem.attempts) > 0)
    while not steward.stopping.wait(LOOK_FOR_DATABASE_EVERY_SECONDS):
        with suppress(OperationalError), steward.write() as tx:
            tx.session.exec(one_less.values(attempts=InboxItem.attempts - 1))
            return


def _admit(job: InboxJob) -> bool:
    try:
        job.actor = people.admit(job.steward, job.item.user_id)
    except DirectoryDown:
        with job.write() as tx:
            retries.postpone(tx, job)
    except Refusal as refusal:
        with job.write() as tx:
            outbox.send(tx, Address(job.item.user_id), refusal.notice)
            job.finish(tx)
    else:
        return True
    return False


def _deal_with(job: InboxJob, model: Model | None) -> None:
    if not job.exchange.for_model and _without_model(job):
        return
    job.exchange.for_model = True
    if model is None:
        router.explain_limits(job)
    elif job.conversation.answering is None and router.decline_if_overspent(job):
        return
    elif job.conversation.answering is None or job.holds_transcript:
        words = "Continue." if job.item.call else job.item.text.strip() or "(no text)"
        Loop(job, model, words, partial(_see_to_later_items, job, model)).run()
    else:
        with job.write() as tx:
            retries.queue_behind(tx, job)
            if tx.session.get_one(Exchange, job.conversation.answering).told_to_wait:
                retries.ask_for_patience(tx, job)


def _without_model(job: InboxJob) -> bool:
    """Whether that was enough."""
    if job.item.call is None:
        return job.steward.config.router and router.try_answer(job)
    call = Call(**job.item.call)
    if call.tool == budget.CONTINUE:
        with job.steward.read() as tx:
            if budget.can_continue(tx, job, call):
                return False
        router.decline(job, Notice(t("We have moved on since then. Tell me what is left to do.")))
    elif wanted := repeats.call_behind(job, call) if call.tool == repeats.ASK_AGAIN else call:
        router.call(job, wanted)
    else:
        router.decline(job, Notice(t("Only the person who asked can ask for this again.")))
    return True


def _see_to_later_items(job: InboxJob, model: Model) -> None:
    """Those that need the model queue behind this one, and the rest are answered."""
    item_id: int | None = job.exchange.item_id
    while item_id:
        with job.steward.read() as tx:
            item_id = _next_due(tx, job.conversation.id, after=item_id)
        if item_id:
            _attempt_with_lease_of(job, model, item_id)
