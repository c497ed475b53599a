"""Offers a freed slot to one person at a time. It looks at what is free, so it need not know how that came about."""

import secrets
from datetime import datetime, timedelta

from sqlalchemy import bindparam, case, func
from sqlmodel import UTCDateTime, col, select

from bot.sdk import Call, Context, State
from bot.skills.booking.domain import availability, resources, store, waitlist
from bot.skills.booking.domain.rules import RuleChecker
from bot.skills.booking.domain.schedule import Schedule
from bot.skills.booking.domain.slots import Slot
from bot.skills.booking.domain.store import END, START
from bot.skills.booking.tools.waitlist import TakeFreedSlot
from models.bookings import ACTIVE, Booking, WaitlistEntry

WORTH_OFFERING = timedelta(minutes=5)  # the least that must be left of a slot that has begun
UNDECIDED = (State.AWAIT_CONFIRMATION, State.APPROVED)

_NOW = bindparam("now", type_=UTCDateTime())
_WAITING = select(WaitlistEntry).where(
    col(WaitlistEntry.waiting), col(WaitlistEntry.end) > bindparam("soon", type_=UTCDateTime())
)
_SINCE = case((col(WaitlistEntry.start) > _NOW, col(WaitlistEntry.start)), else_=_NOW)
_NEXT_TAKEN = (
    select(START).where(Booking.resource_id == WaitlistEntry.resource_id, ACTIVE, END > _SINCE).order_by(END).limit(1)
)
_IS_FREE = func.coalesce(_NEXT_TAKEN.scalar_subquery(), WaitlistEntry.end) >= col(WaitlistEntry.end)
_OFFERED_OR_FREE = _WAITING.where(col(WaitlistEntry.offer_key).is_not(None) | _IS_FREE)


def offer_freed_slots(context: Context) -> None:
    """Close the offers that have ended, and offer each free slot to the first in line."""
    if any(_offer_has_ended(context, entry) for entry in _offered_or_free(context)) or _next_in_line(context):
        with context.write() as context:  # read again, since another sweep may have been first
            for entry in _offered_or_free(context):
                if _offer_has_ended(context, entry):
                    _close_offer(context, entry)
            context.session.flush()
            for entry in _next_in_line(context):
                _offer(context, entry)


def _offered_or_free(context: Context) -> list[WaitlistEntry]:
    """Return the entries that are on offer or whose slot is free, in the order in which they joined."""
    found = context.session.exec(_OFFERED_OR_FREE, params={"now": context.now, "soon": context.now + WORTH_OFFERING})
    return sorted(found, key=lambda entry: entry.id or 0)


def _next_in_line(context: Context) -> list[WaitlistEntry]:
    """Return the entries to make an offer to: none of them competes with another, or with an open offer."""
    entries = _offered_or_free(context)
    offered = [entry for entry in entries if entry.offer_key]
    chosen: list[WaitlistEntry] = []
    for entry in entries:
        if not any(_compete(entry, other) for other in (*offered, *chosen)) and _can_book(context, entry):
            chosen.append(entry)
    return chosen


def _compete(one: WaitlistEntry, other: WaitlistEntry) -> bool:
    return one.resource_id == other.resource_id and Slot.of(one).overlaps(Slot.of(other))


def _can_book(context: Context, entry: WaitlistEntry) -> bool:
    """Return whether the rules let this person book now. If not, they keep their place and hold up nobody."""
    resource, theirs = resources.get(context, entry.resource_id), context.acting_for(entry.user_id)
    slot = _remaining_slot(entry, context.now)
    if resource.retired or not availability.may_ask(theirs, resource):
        return False
    return not RuleChecker(Schedule(theirs, resource, [slot]), entry.user_id).check().refused


def _offer(context: Context, entry: WaitlistEntry) -> None:
    slot, zone = _remaining_slot(entry, context.now), context.config.zone
    entry.offer_key = f"waitlist:{secrets.token_hex(8)}"
    entry.offered_until = waitlist.offer_lapses_at(context.acting_for(entry.user_id), slot)
    arguments = entry.model_dump(include=waitlist.ARGUMENTS, exclude_defaults=True) | slot.as_json(zone)
    context.offer(entry.user_id, Call(TakeFreedSlot.name, arguments), entry.offer_key)


def _offer_has_ended(context: Context, entry: WaitlistEntry) -> bool:
    if entry.offer_key is None:
        return False
    is_queued, run = context.offer_is_queued(entry.offer_key), context.run_of_offer(entry.offer_key)
    return run.state not in UNDECIDED if run else not is_queued


def _close_offer(context: Context, entry: WaitlistEntry) -> None:
    """Take the entry off the waitlist, unless its owner had no chance.

    They had none if someone else booked first, or if the offer ran out before its card was made.
    """
    run = context.run_of_offer(entry.offer_key) if entry.offer_key else None
    resource = resources.get(context, entry.resource_id)
    taken = store.taken(context, resource, _remaining_slot(entry, context.now))
    rejected = run is not None and run.state is State.REJECTED
    beaten = not rejected and any(booking.user_id != entry.user_id for booking in taken)
    too_late = bool(run and run.stale_at and run.stale_at <= run.created_at)
    entry.waiting, entry.offer_key, entry.offered_until = beaten or too_late, None, None


def _remaining_slot(entry: WaitlistEntry, now: datetime) -> Slot:
    next_minute = now + (datetime.min.replace(tzinfo=now.tzinfo) - now) % timedelta(minutes=1)
    return Slot(max(entry.start, next_minute), entry.end)
