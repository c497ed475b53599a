"""Sends each briefing at its owner's hour, once a day."""

import logging
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from sqlmodel import col, select

from bot.runtime import people
from bot.runtime.steward import Steward
from bot.sdk import Context
from bot.skills.briefing.content import gather
from bot.workflow.context import TransactionContext, transaction_of
from models.briefings import Briefing

LATEST = timedelta(hours=1)  # after its hour; later than that, the day goes without
LOOK_AGAIN = timedelta(minutes=50)  # under LATEST, so that moving to another zone loses no briefing
IN_A_SWEEP = 50

log = logging.getLogger(__name__)


def send_what_is_due(context: Context) -> None:
    due = select(Briefing.user_id).where(col(Briefing.due_at) <= context.now).order_by(col(Briefing.due_at))
    for user_id in context.session.exec(due.limit(IN_A_SWEEP)).all():
        try:
            _tend(transaction_of(context).steward, user_id)
        except Exception:  # it stays due, and must not hold up the others
            log.exception("could not send the briefing of %s", user_id)


def next_moment(briefing: Briefing, zone: ZoneInfo, now: datetime) -> datetime:
    """That of the next briefing, which may just have passed. An hour that the clocks skip counts as the one after."""
    day = now.astimezone(zone).date() - timedelta(days=1)
    while True:
        moment = datetime.combine(day, briefing.hour, zone).astimezone(UTC)
        if moment >= max(briefing.chosen_at, now - LATEST) and not (briefing.last_day and day <= briefing.last_day):
            return moment
        day += timedelta(days=1)


def plan(briefing: Briefing, zone: ZoneInfo, now: datetime) -> None:
    briefing.due_at = min(next_moment(briefing, zone, now), now + LOOK_AGAIN)


def _tend(steward: Steward, user_id: str) -> None:
    with steward.read() as tx:
        briefing, person = tx.session.get_one(Briefing, user_id), people.actor(tx, user_id)
        if briefing.due_at is None or briefing.due_at > tx.now:
            return
        is_time = next_moment(briefing, person.zone, tx.now) <= tx.now
    if is_time:
        person = people.refresh(steward, user_id)  # they may have moved, or left
    notice = gather(steward, person) if is_time and person.is_served else None

    # The day is ticked off and the message queued in one transaction, so a second sweep or a crash can't repeat it.
    with steward.write() as tx:
        briefing = tx.session.get_one(Briefing, user_id)
        if briefing.due_at is None:
            return
        if is_time and (moment := next_moment(briefing, person.zone, tx.now)) <= tx.now:
            briefing.last_day = moment.astimezone(person.zone).date()
            if notice:
                TransactionContext(tx, person).notify(user_id, notice)
        plan(briefing, person.zone, tx.now)
