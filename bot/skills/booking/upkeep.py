"""What booking does by itself, at each sweep."""

import logging

from bot.sdk import Context
from bot.skills.booking import leavers
from bot.skills.booking.reminders import schedule
from bot.skills.booking.waitlist import turns

CHORES = (schedule.see_to_what_is_due, turns.offer_what_is_free, leavers.look_for)

log = logging.getLogger(__name__)


def due(context: Context) -> None:
    for chore in CHORES:
        try:
            context.session.expire_all()  # so that it sees what the one before it has done
            chore(context)
        except Exception:  # it is tried again at the next sweep, and must not hold up the others
            log.exception("%s failed", chore.__name__)
