"""Sends each briefing at its owner's hour, once a day."""

import logging
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from sqlmodel import col, select

from bot.runtime import people
from bot.runtime.steward import Steward
from bot.sdk import Context
from bot.skills.briefing.content import build_briefing
from bot.workflow.context import TransactionContext, transaction_of
from models.briefings import Briefing

MAX_DELAY = timedelta(hours=1)  # a briefing that would be later than this is skipped
RECHECK_AFTER = timedelta(minutes=50)  # less than MAX_DELAY, so that a change of zone skips no briefing
MAX_PER_SWEEP = 50

log = logging.getLogger(__name__)


def send_due(context: Context) -> None:
    due = select(Briefing.user_id).where(col(Briefing.due_at) <= context.now).order_by(col(Briefing.due_at))
    for user_id in context.session.exec(due.limit(MAX_PER_SWEEP)).all():
        try:
            _send_if_due(transaction_of(context).steward, user_id)
        except Exception:  # it stays due, and must not hold up the others
            log.exception("could not send the briefing of %s", user_id)


def next_moment(briefing: Briefing, zone: ZoneInfo, now: datetime) -> datetime:
    """Return when the next briefing is due, which may be just past. A skipped hour counts as the one after it."""
    day = now.astimezone(zone).date() - timedelta(days=1)
    while True:
        moment = datetime.combine(day, briefing.hour, zone).astimezone(UTC)
        if moment >= max(briefing.chosen_at, now - MAX_DELAY) and not (briefing.last_day and day <= briefing.last_day):
            return moment
        day += timedelta(days=1)


def set_due_at(briefing: Briefing, zone: ZoneInfo, now: datetime) -> None:
    """Set when the sweep next looks at this briefing: at its hour, or sooner in case the person's zone changes."""
    briefing.due_at = min(next_moment(briefing, zone, now), now + RECHECK_AFTER)


def _send_if_due(steward: Steward, user_id: str) -> None:
    with steward.read() as tx:
        briefing, person = tx.session.get_one(Briefing, user_id), people.actor(tx, user_id)
        if briefing.due_at is None or briefing.due_at > tx.now:
            return
        is_time = next_moment(briefing, person.zone, tx.now) <= tx.now
    if is_time:
        person = people.refresh(steward, user_id)  # they may have moved, or left
    notice = build_briefing(steward, person) if is_time and person.is_served else None

    # One transaction marks the day as done and queues the message, so a second sweep or a crash cannot repeat it.
    with steward.write() as tx:
        briefing = tx.session.get_one(Briefing, user_id)
        if briefing.due_at is None:
            return
        if is_time and (moment := next_moment(briefing, person.zone, tx.now)) <= tx.now:
            briefing.last_day = moment.astimezone(person.zone).date()
            if notice:
                TransactionContext(tx, person).notify(user_id, notice)
        set_due_at(briefing, person.zone, tx.now)
