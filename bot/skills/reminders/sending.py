"""Sends each reminder when its time comes."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlmodel import col, delete, func, select

from bot.sdk import Button, Call, Context, Duration, Moment, Notice, t
from models.reminders import PersonalReminder

SKILL = "reminders"
BATCH = 50  # rows to a transaction, so that a click never waits long for the write lock
SNOOZES = (10, 60)  # minutes
LATE = timedelta(minutes=2)

AT, IS_SENT = col(PersonalReminder.at), col(PersonalReminder.is_sent)
NEXT_TIME = select(func.min(AT)).where(~IS_SENT)


def send_due(context: Context) -> None:
    """Send the reminders that are due, and ask to be woken for the next one."""
    next_time: datetime | None = context.session.exec(NEXT_TIME).one()
    while next_time and next_time <= context.now:
        with context.write() as writing:  # read again, since another sweep may have been first
            for reminder in _due(writing):
                reminder.is_sent = True
                if writing.acting_for(reminder.user_id).actor.is_served:
                    writing.notify(reminder.user_id, _notice(writing, reminder))
            writing.session.exec(delete(PersonalReminder).where(IS_SENT, writing.now - writing.config.retention > AT))
            next_time = writing.session.exec(NEXT_TIME).one()
    if next_time:
        context.wake(SKILL, next_time)


def _due(context: Context) -> Sequence[PersonalReminder]:
    due = select(PersonalReminder).where(~IS_SENT, context.now >= AT)
    return context.session.exec(due.order_by(AT).limit(BATCH)).all()


def _notice(context: Context, reminder: PersonalReminder) -> Notice:
    which = {"reminder_id": reminder.id}
    buttons = [Button(t("Done"), Call("cancel_reminder", which), "primary")]
    for minutes in SNOOZES:
        label = t("Snooze for {length}", length=Duration(timedelta(minutes=minutes)))
        buttons.append(Button(label, Call("snooze_reminder", {**which, "minutes": minutes})))
    is_late = context.now > reminder.at + LATE
    small_print = [t("This is late. It was set for {when}.", when=Moment(reminder.at))] if is_late else []
    return Notice(t("Reminder: {text}", text=reminder.text), small_print=small_print, buttons=buttons)
