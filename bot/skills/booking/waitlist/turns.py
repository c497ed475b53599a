"""Offers a freed slot to one person at a time. It looks at what is free, so it need not know how that came about."""

import secrets
from datetime import datetime, timedelta

from sqlalchemy import bindparam, case, func
from sqlmodel import UTCDateTime, col, select

from bot.sdk import Call, Context, Proposal, Refusal, State, t
from bot.skills.booking import openings, rules, slots
from bot.skills.booking.plans import NewBooking
from bot.skills.booking.slots import END, START, Slot
from bot.skills.booking.tools.create import CreateBooking
from bot.skills.booking.waitlist import places
from models.bookings import ACTIVE, Booking, Resource
from models.waitlist import WaitlistEntry

OFFER_LASTS = timedelta(minutes=15)
WORTH_OFFERING = timedelta(minutes=5)  # of a slot that has begun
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
STIRRING = _WAITING.where(col(WaitlistEntry.offer_key).is_not(None) | _IS_FREE)


class TakeFreedSlot(CreateBooking):
    """Book a slot that the waitlist offers."""

    name = "take_freed_slot"
    hidden = True
    editable = False
    approve_label = t("Book it")

    def propose(self, context: Context, arguments: NewBooking) -> Proposal[NewBooking]:
        same = (arguments.resource_id, arguments.end)
        offered = [one for one in places.own(context) if (one.resource_id, one.end) == same and one.offered_until]
        if not offered:
            raise Refusal(t("You are no longer on that waitlist."))
        name = context.session.get_one(Resource, arguments.resource_id).name
        offer = {
            "question": t("{resource} has come free. Book it?", resource=name),
            "reason": t("You were next on the waitlist."),
            "impact": t("It is not booked until you say so. After you, the next person is asked."),
            "stale_at": offered[0].offered_until,
            "unasked": True,
        }
        return super().propose(context, arguments).model_copy(update=offer)

    def hold(self, context: Context, proposal: Proposal[NewBooking]) -> datetime:
        super().hold(context, proposal)
        # The haste was for the person's own answer. Approvers get as long as for any booking.
        slot = Slot(proposal.arguments.start, proposal.arguments.end)
        return rules.stale_at(context, slot)


def offer_what_is_free(context: Context) -> None:
    if any(_is_over(context, place) for place in _stirring(context)) or _next_up(context):
        with context.write() as context:  # looking again, since another sweep may have been first
            for place in _stirring(context):
                if _is_over(context, place):
                    _end_turn(context, place)
            context.session.flush()
            for place in _next_up(context):
                _offer(context, place)


def _stirring(context: Context) -> list[WaitlistEntry]:
    """The places that are on offer or whose slot is free, first come first."""
    found = context.session.exec(STIRRING, params={"now": context.now, "soon": context.now + WORTH_OFFERING})
    return sorted(found, key=lambda place: place.id or 0)


def _next_up(context: Context) -> list[WaitlistEntry]:
    stirring = _stirring(context)
    offered = [place for place in stirring if place.offer_key]
    chosen: list[WaitlistEntry] = []
    for place in stirring:
        if not any(_compete(place, other) for other in (*offered, *chosen)) and _can_book(context, place):
            chosen.append(place)
    return chosen


def _compete(one: WaitlistEntry, other: WaitlistEntry) -> bool:
    return one.resource_id == other.resource_id and places.slot_of(one).overlaps(places.slot_of(other))


def _can_book(context: Context, place: WaitlistEntry) -> bool:
    """Someone whom a rule stops just now keeps their place, and holds up nobody."""
    resource, theirs = context.session.get_one(Resource, place.resource_id), context.acting_for(place.user_id)
    slot = _what_is_left(place, context.now)
    if resource.retired or not openings.may_ask(theirs, resource):
        return False
    return not rules.check(theirs, resource, [slot], owner=place.user_id).broken


def _offer(context: Context, place: WaitlistEntry) -> None:
    slot, zone = _what_is_left(place, context.now), context.config.zone
    place.offer_key = f"waitlist:{secrets.token_hex(8)}"
    place.offered_until = min(context.now + OFFER_LASTS, slot.start + rules.GRACE, slot.end)
    arguments = place.model_dump(include=places.WANTED, exclude_defaults=True) | slot.written(zone)
    context.offer(place.user_id, Call(TakeFreedSlot.name, arguments), place.offer_key)


def _is_over(context: Context, place: WaitlistEntry) -> bool:
    if place.offer_key is None:
        return False
    is_queued, run = context.offer_is_queued(place.offer_key), context.run_of_offer(place.offer_key)
    return run.state not in UNDECIDED if run else not is_queued


def _end_turn(context: Context, place: WaitlistEntry) -> None:
    """They keep their place if they had no chance: someone else was quicker, or the card never reached them in time."""
    run = context.run_of_offer(place.offer_key) if place.offer_key else None
    resource = context.session.get_one(Resource, place.resource_id)
    taken = slots.taken(context, resource, _what_is_left(place, context.now))
    beaten = any(booking.user_id != place.user_id for booking in taken) and (
        run is None or run.state is not State.REJECTED
    )
    too_late = bool(run and run.stale_at and run.stale_at <= run.created_at)
    place.waiting, place.offer_key, place.offered_until = beaten or too_late, None, None


def _what_is_left(place: WaitlistEntry, now: datetime) -> Slot:
    next_minute = now + (datetime.min.replace(tzinfo=now.tzinfo) - now) % timedelta(minutes=1)
    return Slot(max(place.start, next_minute), place.end)
