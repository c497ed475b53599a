"""The tools that set, snooze and cancel a reminder."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar

from pydantic import Field

from bot.sdk import (
    Arguments,
    Button,
    Call,
    Context,
    Duration,
    Effect,
    FormField,
    Level,
    LocalTime,
    Moment,
    Part,
    Proposal,
    Receipt,
    Refusal,
    Scenario,
    WriteTool,
    t,
)
from bot.skills.reminders import queries
from bot.skills.reminders.sending import SKILL
from models.reminders import PersonalReminder

A = TypeVar("A", bound=Arguments)

SCENARIO = Scenario("reminder", Effect.REVERSIBLE, Level.L4)
MOST_REMINDERS = 50


class NewReminder(Arguments):
    text: str = Field(min_length=1, max_length=500, description="In the person's words.")
    at: LocalTime


class OneReminder(Arguments):
    reminder_id: str


class Snooze(OneReminder):
    minutes: int = Field(gt=0, le=24 * 60)


class ReminderTool(WriteTool[A]):
    scenario = SCENARIO.name
    effect = Effect.REVERSIBLE
    editable = False
    private = True


class SetReminder(ReminderTool[NewReminder]):
    """Send the person one direct message at a given time. For a task with no hour, use add_todo."""

    name = "set_reminder"
    arguments = NewReminder
    editable = True
    approve_label = t("Set the reminder")
    form_title = t("Reminder")

    def propose(self, context: Context, arguments: NewReminder) -> Proposal[NewReminder]:
        _check(context, arguments)
        what: dict[str, Part] = {"text": arguments.text, "when": Moment(arguments.at)}
        return Proposal(
            arguments=arguments,
            question=t("Remind you of “{text}”, {when}?", **what),
            recommendation=t("Remind you of “{text}”, {when}", **what),
            stale_at=arguments.at,
        )

    def commit(self, context: Context, proposal: Proposal[NewReminder]) -> Receipt:
        _check(context, proposal.arguments)
        reminder = PersonalReminder(user_id=context.actor.id, **proposal.arguments.model_dump())
        context.session.add(reminder)
        return _schedule(context, reminder, proposal.arguments.at)

    def undo(self, context: Context, receipt: Receipt) -> None:
        context.session.delete(_find_unchanged(context, receipt))

    def fields(self, context: Context, values: Mapping[str, Any]) -> Sequence[FormField]:
        return [
            FormField("text", t("Remind me of"), "text", values.get("text")),
            FormField("at", t("When"), "moment", values.get("at")),
        ]


class SnoozeReminder(ReminderTool[Snooze]):
    """Send a reminder again after a while."""

    name = "snooze_reminder"
    arguments = Snooze
    hidden = True

    def propose(self, context: Context, arguments: Snooze) -> Proposal[Snooze]:
        text, length = queries.find(context, arguments.reminder_id).text, Duration(timedelta(minutes=arguments.minutes))
        recommendation = t("Remind you of “{text}” again in {length}", text=text, length=length)
        return Proposal(arguments=arguments, question=t("Snooze this reminder?"), recommendation=recommendation)

    def commit(self, context: Context, proposal: Proposal[Snooze]) -> Receipt:
        reminder = queries.find(context, proposal.arguments.reminder_id)
        return _schedule(context, reminder, context.now + timedelta(minutes=proposal.arguments.minutes))

    def undo(self, context: Context, receipt: Receipt) -> None:
        _find_unchanged(context, receipt).is_sent = True


class CancelReminder(ReminderTool[OneReminder]):
    """Cancel one of the person's reminders. Its id comes from list_reminders."""

    name = "cancel_reminder"
    arguments = OneReminder
    on_demand = True

    def propose(self, context: Context, arguments: OneReminder) -> Proposal[OneReminder]:
        recommendation = t("Remind you of “{text}” no more", text=queries.find(context, arguments.reminder_id).text)
        return Proposal(arguments=arguments, question=t("End this reminder?"), recommendation=recommendation)

    def commit(self, context: Context, proposal: Proposal[OneReminder]) -> Receipt:
        reminder = queries.find(context, proposal.arguments.reminder_id)
        context.session.delete(reminder)
        if reminder.is_sent:
            text = t("Marked as done: {text}", text=reminder.text)
        else:
            text = t("Cancelled the reminder: {text}", text=reminder.text)
        return Receipt(text=text, data=queries.as_data(reminder) | {"was_sent": reminder.is_sent})

    def undo(self, context: Context, receipt: Receipt) -> None:
        was, at = receipt.data, datetime.fromisoformat(receipt.data["at"])
        context.session.add(
            PersonalReminder(
                id=was["reminder_id"], user_id=context.actor.id, text=was["text"], at=at, is_sent=was["was_sent"]
            )
        )


def check_is_ahead(context: Context, text: str, at: datetime) -> None:
    """Refuse a time that has passed. If it was today, offer the same hour tomorrow."""
    if at > context.now:
        return
    tomorrow, buttons = at.astimezone(context.actor.zone) + timedelta(days=1), []
    if tomorrow > context.now:
        buttons = [Button(Moment(tomorrow), Call(SetReminder.name, {"text": text, "at": tomorrow.isoformat()}))]
    raise Refusal(t("{when} has passed. Please choose a later time.", when=Moment(at)), field="at", buttons=buttons)


def _check(context: Context, wanted: NewReminder) -> None:
    check_is_ahead(context, wanted.text, wanted.at)
    coming = queries.coming(context)
    if any((reminder.text, reminder.at) == (wanted.text, wanted.at) for reminder in coming):
        raise Refusal(t("That reminder is set already."))
    if len(coming) >= MOST_REMINDERS:
        raise Refusal(t("You can have at most {count} reminders set. Please cancel one first.", count=MOST_REMINDERS))


def _schedule(context: Context, reminder: PersonalReminder, at: datetime) -> Receipt:
    reminder.at, reminder.is_sent = at.astimezone(UTC), False
    context.wake(SKILL, at)
    text = t("I'll remind you of “{text}”, {when}.", text=reminder.text, when=Moment(at))
    return Receipt(text=text, data=queries.as_data(reminder))


def _find_unchanged(context: Context, receipt: Receipt) -> PersonalReminder:
    reminder = queries.find(context, receipt.data["reminder_id"])
    if reminder.is_sent or reminder.at != datetime.fromisoformat(receipt.data["at"]):
        raise Refusal(t("The reminder has been sent or changed since."))
    return reminder
