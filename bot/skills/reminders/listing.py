"""Shows a person's coming reminders: on request, by a command and in App Home."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.sdk import (
    Answer,
    Arguments,
    Button,
    Call,
    Context,
    Line,
    Moment,
    Notice,
    OpenForm,
    ReadTool,
    plural,
    t,
)
from bot.skills.reminders import queries
from models.reminders import PersonalReminder

SECTION_SIZE = 3
SET = Button(t("Set a reminder"), OpenForm("set_reminder"))


class ListReminders(ReadTool[Arguments]):
    """List the person's coming reminders, with their ids."""

    name = "list_reminders"
    arguments = Arguments
    on_demand = True
    untrusted = False
    private = True

    def read(self, context: Context, arguments: Arguments) -> Answer:
        coming = queries.coming(context)
        return Answer([queries.as_data(reminder) for reminder in coming], _list(coming))


def command(context: Context, words: list[str]) -> Notice:
    return _list(queries.coming(context))


def home(context: Context) -> Iterator[Notice]:
    whole = _list(queries.coming(context))
    more = [Button(t("Show more"), Call(ListReminders.name))] if len(whole.lines) > SECTION_SIZE else []
    yield replace(whole, title=t("Your reminders"), lines=whole.lines[:SECTION_SIZE], buttons=[*more, SET])


def _list(coming: Sequence[PersonalReminder]) -> Notice:
    if not coming:
        return Notice(t("You have no reminders set."), buttons=[SET])
    lines = [
        Line(
            t("{when}: {text}", when=Moment(reminder.at), text=reminder.text),
            [Button(t("Cancel"), Call("cancel_reminder", {"reminder_id": reminder.id}))],
        )
        for reminder in coming
    ]
    heading = plural("You have {count} reminder set.", "You have {count} reminders set.", len(coming))
    return Notice(heading, lines=lines, buttons=[SET])
