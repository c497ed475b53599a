"""Takes each booking that is about to start through its stages: remind, ask for a check-in, release."""

from datetime import datetime, timedelta

from sqlalchemy import bindparam
from sqlmodel import UTCDateTime, col, delete, select

from bot.sdk import Context, is_person
from bot.skills.booking.reminders import check_in, messages
from bot.skills.booking.settings import BookingSettings, settings_of
from bot.skills.booking.slots import START
from models.bookings import Booking, Resource, Status
from models.reminders import Reminder, Stage

BATCH = 50  # to a transaction, so that a click never waits long for its turn
OUTAGE = timedelta(minutes=2)  # a sweep that is this late was down, and a check-in may have failed meanwhile

_NOW, _HORIZON = (bindparam(name, type_=UTCDateTime()) for name in ("now", "horizon"))
UNPLANNED = (
    select(Booking)
    .where(START > _NOW, START <= _HORIZON, Booking.status == Status.CONFIRMED)
    .where(col(Booking.reminded_of).is_distinct_from(START))
    .limit(BATCH)
)
DUE = select(Reminder).where(col(Reminder.due_at) <= _NOW).order_by(col(Reminder.due_at)).limit(BATCH)


def see_to_what_is_due(context: Context) -> None:
    more = bool(_unplanned(context) or _due(context))
    while more:
        with context.write() as writing:  # looking again, since another sweep may have been first
            for booking in (unplanned := _unplanned(writing)):
                _plan(writing, booking)
            writing.session.flush()
            for reminder in (due := _due(writing)):
                _carry_out(writing, reminder)
        more = BATCH in (len(unplanned), len(due))


def _unplanned(context: Context) -> list[Booking]:
    leads = [rules.reminder for _, rules in context.settings(BookingSettings).every_level() if rules.reminder]
    horizon = context.now + max([check_in.OPENS, *leads])
    return list(context.session.exec(UNPLANNED, params={"now": context.now, "horizon": horizon}))


def _due(context: Context) -> list[Reminder]:
    return list(context.session.exec(DUE, params={"now": context.now}))


def _plan(context: Context, booking: Booking) -> None:
    lead = settings_of(context, context.session.get_one(Resource, booking.resource_id)).reminder
    run = context.run(booking.run_id)
    if lead and (run is None or run.moved_at < booking.start - lead):
        stage, due_at = Stage.REMIND, booking.start - lead
    else:
        stage, due_at = Stage.ASK, booking.start
    booking.reminded_of = booking.start
    context.session.exec(delete(Reminder).where(col(Reminder.booking_id) == booking.id))
    context.session.add(Reminder(booking_id=booking.id, start=booking.start, stage=stage, due_at=due_at))


def _carry_out(context: Context, reminder: Reminder) -> None:
    booking, following = context.session.get(Booking, reminder.booking_id), None
    if booking and (booking.status, booking.start) == (Status.CONFIRMED, reminder.start):
        theirs, resource = context.acting_for(booking.user_id), context.session.get_one(Resource, booking.resource_id)
        if theirs.actor.is_served and is_person(booking.user_id):
            following = STAGES[Stage(reminder.stage)](context, booking, resource, reminder)
    elif booking and booking.reminded_of == reminder.start:
        booking.reminded_of = None  # an undo may yet bring it back
    if following:
        reminder.stage, reminder.due_at = following
    else:
        context.session.delete(reminder)


Next = tuple[Stage, datetime] | None


def _remind(context: Context, booking: Booking, resource: Resource, reminder: Reminder) -> Next:
    if asked := _ask(context, booking, resource, reminder):
        return asked
    if context.now < booking.start:
        context.notify(booking.user_id, messages.reminder(context.acting_for(booking.user_id), booking, resource))
    return (Stage.ASK, booking.start) if context.now < booking.start else None


def _ask(context: Context, booking: Booking, resource: Resource, reminder: Reminder) -> Next:
    patience = settings_of(context, resource).check_in
    if not (patience and check_in.is_wanted(context, booking, resource)):
        return None
    deadline = max(context.now, booking.start) + patience
    if deadline >= booking.end:  # there would be nothing left to release
        return None
    request = messages.request_to_check_in(context.acting_for(booking.user_id), booking, resource, deadline)
    context.notify(booking.user_id, request, key=_topic(booking, deadline))
    return Stage.RELEASE, deadline


def _release(context: Context, booking: Booking, resource: Resource, reminder: Reminder) -> Next:
    patience = settings_of(context, resource).check_in
    if not (patience and check_in.is_wanted(context, booking, resource)):
        return None
    shown_at = context.delivered_at(_topic(booking, reminder.due_at))
    if shown_at is None:
        return None
    if context.now > reminder.due_at + OUTAGE or shown_at > reminder.due_at - patience / 2:
        return _ask(context, booking, resource, reminder)
    booking.status = Status.RELEASED
    context.audit("released", booking_id=booking.id, resource_id=resource.id)
    context.notify(booking.user_id, messages.released(context, booking, resource))
    return None


def _topic(booking: Booking, deadline: datetime) -> str:
    return f"check-in:{booking.id}:{deadline.timestamp():.0f}"


STAGES = {Stage.REMIND: _remind, Stage.ASK: _ask, Stage.RELEASE: _release}
