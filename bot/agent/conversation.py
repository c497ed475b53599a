"""Works through a conversation's inbox, in order."""

import logging
from contextlib import suppress
from functools import partial

from sqlalchemy import bindparam, func
from sqlalchemy.exc import OperationalError
from sqlmodel import col, select, update

from bot.agent import budget, direct, repeats, setbacks
from bot.agent.errand import Errand
from bot.agent.loop import Loop
from bot.agent.model import Model
from bot.locale import t
from bot.workflow import leases, outbox, people
from bot.workflow.leases import Work
from bot.workflow.notices import Call, Notice
from bot.workflow.outbox import Address
from bot.workflow.people import DirectoryDown
from bot.workflow.refusals import Refusal
from bot.workflow.steward import Lease, LeaseLost, Steward, Transaction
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
    leases.work_through(steward, f"conversation:{conversation_id}", find, partial(_take_up, model=model))


def _next_due(tx: Transaction, conversation_id: str, after: int = 0) -> int | None:
    return tx.session.first(NEXT_DUE, conversation=conversation_id, after=after, now=tx.now)


def _take_up(tx: Transaction, lease: Lease, item_id: int, model: Model | None, *, alone: bool = False) -> Work:
    errand = Errand.load(tx, lease, item_id)
    if errand.item.attempts >= setbacks.MOST_ATTEMPTS:
        return partial(_set_aside, errand)
    if setbacks.is_suspect(errand) and not alone:
        return partial(_attempt_alone, errand, model)
    errand.item.attempts += 1  # stored before the try, which the worker may not survive
    errand.save(tx)
    return partial(_attempt, errand, model)


def _attempt_with_lease_of(errand: Errand, model: Model | None, item_id: int, *, alone: bool = False) -> None:
    with errand.steward.write(errand.lease) as tx:
        work = _take_up(tx, errand.lease, item_id, model, alone=alone)
    work()


def _set_aside(errand: Errand) -> None:
    with errand.write() as tx:
        setbacks.set_aside(tx, errand)


def _attempt(errand: Errand, model: Model | None) -> None:
    steward, lease, item_id, trace_id = errand.steward, errand.lease, errand.exchange.item_id, errand.item.trace_id
    try:
        if _admit(errand):
            _deal_with(errand, model)
    except LeaseLost:
        raise
    except OperationalError as error:
        if error.connection_invalidated or error.statement is None:  # cut off, or could not connect
            _give_attempt_back(steward, item_id)
        raise
    except Exception:
        log.exception("a try at an inbox item ended in an error", extra={"trace_id": trace_id})
        with steward.write(lease) as tx:
            as_stored = Errand.load(tx, lease, item_id)
            setbacks.stumble(tx, as_stored)
            as_stored.save(tx)


def _attempt_alone(errand: Errand, model: Model | None) -> None:
    """One suspect at a time, or an item that kills its worker would use up the attempts of all that ran beside it."""
    with leases.hold(errand.steward, "suspects") as turn:
        if turn:
            _attempt_with_lease_of(errand, model, errand.exchange.item_id, alone=True)
        else:
            with errand.write() as tx:
                setbacks.wait_for_turn(tx, errand)


def _give_attempt_back(steward: Steward, item_id: int) -> None:
    """An outage is no fault of the item's. No lease is asked for, since it may run out before the database is back."""
    log.warning("the database is away, and a message waits for it")
    one_less = update(InboxItem).filter_by(id=item_id).where(col(InboxItem.attempts) > 0)
    while not steward.stopping.wait(LOOK_FOR_DATABASE_EVERY_SECONDS):
        with suppress(OperationalError), steward.write() as tx:
            tx.session.exec(one_less.values(attempts=InboxItem.attempts - 1))
            return


def _admit(errand: Errand) -> bool:
    try:
        errand.actor = people.admit(errand.steward, errand.item.user_id)
    except DirectoryDown:
        with errand.write() as tx:
            setbacks.postpone(tx, errand)
    except Refusal as refusal:
        with errand.write() as tx:
            outbox.send(tx, Address(errand.item.user_id), refusal.notice)
            errand.finish(tx)
    else:
        return True
    return False


def _deal_with(errand: Errand, model: Model | None) -> None:
    if not errand.exchange.for_model and _without_model(errand):
        return
    errand.exchange.for_model = True
    if model is None:
        direct.explain_limits(errand)
    elif errand.conversation.answering is None and direct.decline_if_overspent(errand):
        return
    elif errand.conversation.answering is None or errand.holds_transcript:
        words = "Continue." if errand.item.call else errand.item.text.strip() or "(no text)"
        Loop(errand, model, words, partial(_see_to_later_items, errand, model)).run()
    else:
        with errand.write() as tx:
            setbacks.queue_behind(tx, errand)
            if tx.session.get_one(Exchange, errand.conversation.answering).told_to_wait:
                setbacks.ask_for_patience(tx, errand)


def _without_model(errand: Errand) -> bool:
    """Whether that was enough."""
    if errand.item.call is None:
        return errand.steward.config.router and direct.route(errand)
    call = Call(**errand.item.call)
    if call.tool == budget.CONTINUE:
        with errand.steward.read() as tx:
            if budget.can_continue(tx, errand, call):
                return False
        direct.decline(errand, Notice(t("We have moved on since then. Tell me what is left to do.")))
    elif wanted := repeats.call_behind(errand, call) if call.tool == repeats.ASK_AGAIN else call:
        direct.call(errand, wanted)
    else:
        direct.decline(errand, Notice(t("Only the person who asked can ask for this again.")))
    return True


def _see_to_later_items(errand: Errand, model: Model) -> None:
    """Those that need the model queue behind this one, and the rest are answered."""
    item_id: int | None = errand.exchange.item_id
    while item_id:
        with errand.steward.read() as tx:
            item_id = _next_due(tx, errand.conversation.id, after=item_id)
        if item_id:
            _attempt_with_lease_of(errand, model, item_id)
