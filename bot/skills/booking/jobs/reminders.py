"""Takes each booking that is about to start through its stages: remind, ask for a check-in, release a no-show."""

from datetime import datetime, timedelta

from sqlalchemy import bindparam
from sqlmodel import UTCDateTime, col, delete, select

from bot.sdk import Context, is_person
from bot.skills.booking.domain import bookings, resources, store
from bot.skills.booking.domain.store import START
from bot.skills.booking.settings import BookingSettings, rules_for
from bot.skills.booking.views import notices
from models.bookings import Booking, Reminder, Resource, Stage, Status

BATCH = 50  # rows to a transaction, so that a click never waits long for the write lock
OUTAGE = timedelta(minutes=2)  # a sweep that is this late was down, and a check-in may have failed meanwhile

NextStage = tuple[Stage, datetime] | None  # and when it is due

_NOW, _HORIZON = (bindparam(name, type_=UTCDateTime()) for name in ("now", "horizon"))
_UNPLANNED = (
    select(Booking)
    .where(START > _NOW, START <= _HORIZON, store.IS_CONFIRMED)
    .where(col(Booking.reminded_of).is_distinct_from(START))
    .limit(BATCH)
)
_DUE = select(Reminder).where(col(Reminder.due_at) <= _NOW).order_by(col(Reminder.due_at)).limit(BATCH)


def process_due(context: Context) -> None:
    """Plan a reminder for each booking that starts soon, and run the stages that are due."""
    more = bool(_unplanned(context) or _due(context))
    while more:
        with context.write() as writing:  # read again, since another sweep may have been first
            for booking in (unplanned := _unplanned(writing)):
                _plan(writing, booking)
            writing.session.flush()
            for reminder in (due := _due(writing)):
                _run_stage(writing, reminder)
        more = BATCH in (len(unplanned), len(due))


def _unplanned(context: Context) -> list[Booking]:
    leads = [rules.reminder for _, rules in context.settings(BookingSettings).all_rules() if rules.reminder]
    horizon = context.now + max([bookings.CHECK_IN_OPENS, *leads])
    return list(context.session.exec(_UNPLANNED, params={"now": context.now, "horizon": horizon}))


def _due(context: Context) -> list[Reminder]:
    return list(context.session.exec(_DUE, params={"now": context.now}))


def _plan(context: Context, booking: Booking) -> None:
    """Store a booking's first stage. The reminder is skipped if the booking was made or moved after it was due."""
    lead = rules_for(context, resources.get(context, booking.resource_id)).reminder
    run = context.run(booking.run_id)
    if lead and (run is None or run.moved_at < booking.start - lead):
        stage, due_at = Stage.REMIND, booking.start - lead
    else:
        stage, due_at = Stage.ASK, booking.start
    store.set_reminded(booking, booking.start)
    context.session.exec(delete(Reminder).where(col(Reminder.booking_id) == booking.id))
    context.session.add(Reminder(booking_id=booking.id, start=booking.start, stage=stage, due_at=due_at))


def _run_stage(context: Context, reminder: Reminder) -> None:
    """Run the reminder's stage, and then store its next one or delete it."""
    booking, following = context.session.get(Booking, reminder.booking_id), None
    if booking and (booking.status, booking.start) == (Status.CONFIRMED, reminder.start):
        theirs, resource = context.acting_for(booking.user_id), resources.get(context, booking.resource_id)
        if theirs.actor.is_served and is_person(booking.user_id):
            following = STAGES[Stage(reminder.stage)](context, booking, resource, reminder)
    elif booking and booking.reminded_of == reminder.start:
        store.set_reminded(booking, None)  # an undo may yet bring it back
    if following:
        reminder.stage, reminder.due_at = following
    else:
        context.session.delete(reminder)


def _remind(context: Context, booking: Booking, resource: Resource, reminder: Reminder) -> NextStage:
    if asked := _ask(context, booking, resource, reminder):
        return asked
    if context.now >= booking.start:
        return None
    context.notify(booking.user_id, notices.reminder(context.acting_for(booking.user_id), booking, resource))
    return Stage.ASK, booking.start


def _ask(context: Context, booking: Booking, resource: Resource, reminder: Reminder) -> NextStage:
    """Ask the owner to check in by a deadline, if the booking needs that."""
    grace = rules_for(context, resource).check_in
    if not (grace and bookings.needs_check_in(context, booking, resource)):
        return None
    deadline = max(context.now, booking.start) + grace
    if deadline >= booking.end:  # there would be nothing left to release
        return None
    request = notices.request_to_check_in(context.acting_for(booking.user_id), booking, resource, deadline)
    context.notify(booking.user_id, request, key=_notice_key(booking, deadline))
    return Stage.RELEASE, deadline


def _release(context: Context, booking: Booking, resource: Resource, reminder: Reminder) -> NextStage:
    """Release a booking that nobody checked in to.

    If the request was never delivered, the booking stays. If it came late, or Steward was down at the deadline, the
    owner is asked again.
    """
    grace = rules_for(context, resource).check_in
    if not (grace and bookings.needs_check_in(context, booking, resource)):
        return None
    shown_at = context.delivered_at(_notice_key(booking, reminder.due_at))
    if shown_at is None:
        return None
    if context.now > reminder.due_at + OUTAGE or shown_at > reminder.due_at - grace / 2:
        return _ask(context, booking, resource, reminder)
    store.release_no_show(context, booking)
    context.audit("released", booking_id=booking.id, resource_id=resource.id)
    context.notify(booking.user_id, notices.released(context, booking, resource))
    return None


def _notice_key(booking: Booking, deadline: datetime) -> str:
    return f"check-in:{booking.id}:{deadline.timestamp():.0f}"


STAGES = {Stage.REMIND: _remind, Stage.ASK: _ask, Stage.RELEASE: _release}
