"""Tells managers of the bookings of people who have left.

Slack is asked once a day about each person with a booking ahead, a few at a time.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from sqlmodel import col, select

from bot.sdk import Context, DirectoryDown, is_person
from bot.skills.booking.domain import lost_resources, managers
from bot.skills.booking.views import notices
from models.bookings import ACTIVE, Booking, JobCursor, Resource

NAME = "leavers"  # stored as the cursor's name, and as the cause of its notices
BATCH, PAUSE, EVERY = 10, timedelta(minutes=1), timedelta(days=1)


def check_next_batch(context: Context) -> None:
    """Refresh the profiles of the next few owners, if that is due, and report the bookings of any who have left."""
    owners = _claim_owners(context) if _is_due(context) else []
    for owner in filter(is_person, owners):
        try:
            context.acting_for(owner, refresh=True)
        except DirectoryDown:
            break  # they are asked about again tomorrow
    if owners:
        with context.write() as writing:
            _tell_managers(writing, owners)


def _is_due(context: Context) -> bool:
    due_at = context.session.exec(select(JobCursor.due_at).where(JobCursor.name == NAME)).first()
    return due_at is None or due_at <= context.now


def _claim_owners(context: Context) -> Sequence[str]:
    """Return the next owners and move the cursor past them, in a write, so that two sweeps never share a batch."""
    with context.write() as writing:
        if not _is_due(writing):
            return []
        cursor = writing.session.get(JobCursor, NAME) or JobCursor(name=NAME, due_at=writing.now)
        later = select(Booking.user_id).where(Booking.user_id > cursor.reached, Booking.end > writing.now, ACTIVE)
        owners = writing.session.exec(later.distinct().order_by(Booking.user_id).limit(BATCH)).all()
        has_more = len(owners) == BATCH
        cursor.reached, cursor.due_at = (owners[-1], writing.now + PAUSE) if has_more else ("", writing.now + EVERY)
        writing.session.add(cursor)
        return owners


def _tell_managers(context: Context, owners: Sequence[str]) -> None:
    gone = context.departed_people()
    is_theirs = col(Booking.user_id).in_(gone.intersection(owners))
    by_manager: defaultdict[str, list[tuple[Booking, Resource]]] = defaultdict(list)
    for booking, resource in lost_resources.mark_notified(context, NAME, is_theirs):
        for manager in managers.of_site(context, resource.site) - gone or set(context.config.admins) - gone:
            by_manager[manager].append((booking, resource))
    for manager, found in by_manager.items():
        context.notify(manager, notices.departed_owners(context, found))
