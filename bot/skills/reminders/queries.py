"""Database queries for the actor's own reminders."""

from collections.abc import Sequence
from typing import Any

from sqlmodel import col, delete, select

from bot.sdk import Context, Refusal, t
from models.reminders import PersonalReminder


def find(context: Context, reminder_id: str) -> PersonalReminder:
    """Return the actor's reminder with this id, or raise `Refusal`."""
    reminder = context.session.get(PersonalReminder, reminder_id.upper())
    if reminder is None or reminder.user_id != context.actor.id:
        raise Refusal(t("You have no such reminder. It may be done or cancelled already."), field="reminder_id")
    return reminder


def coming(context: Context) -> Sequence[PersonalReminder]:
    """Return the reminders that have yet to be sent, soonest first."""
    query = select(PersonalReminder).filter_by(user_id=context.actor.id, is_sent=False)
    return context.session.exec(query.order_by(col(PersonalReminder.at), col(PersonalReminder.id))).all()


def erase(context: Context) -> int:
    """Delete all of the actor's reminders, and return how many there were."""
    return context.session.exec(delete(PersonalReminder).filter_by(user_id=context.actor.id)).rowcount


def as_data(reminder: PersonalReminder) -> dict[str, Any]:
    """Return the reminder as the model and a receipt's `data` get it."""
    return {"reminder_id": reminder.id, "text": reminder.text, "at": reminder.at.isoformat()}
