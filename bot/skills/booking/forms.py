"""The forms for making and moving a booking, and `/steward book`."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, timedelta
from typing import Any

from bot.sdk import Command, Context, FormField, Notice, OpenForm, Option, Part, Refusal, plural, t
from bot.skills.booking import bookings, managers, resources, slots
from bot.skills.booking.series import wording
from bot.skills.booking.series.recurrence import Recurrence
from bot.skills.booking.slots import Slot

ONCE = "once"  # a select can't always be emptied, so not repeating is an option too
USUAL_REPEATS = (
    "FREQ=DAILY",
    "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR",
    "FREQ=WEEKLY",
    "FREQ=WEEKLY;INTERVAL=2",
    "FREQ=MONTHLY",
)
HALF_HOUR, REMEMBERED_FOR = timedelta(minutes=30), timedelta(days=30)


def _open(context: Context, words: list[str]) -> Notice | OpenForm:
    if not resources.in_use(context):
        return Notice(resources.nothing_set_up())
    return OpenForm("create_booking", {"resource_id": resources.find(context, " ".join(words)).id} if words else {})


BOOK = Command("book", _open, t("Book with a form"), usage="[NAME]")


def for_booking(context: Context, values: Mapping[str, Any]) -> list[FormField]:
    values = values if context.run_id else {**_defaults(context), **values}
    repeat, until_hint = values.get("repeat"), t("For a series. Without it, a series is booked for one year.")
    private_hint = t("Others see that it is taken and by whom, but never its title.")
    fields = [
        *_place(context, values),
        FormField("title", t("Title"), "text", values.get("title")),
        FormField("attendees", t("People"), "integer", values.get("attendees"), optional=True),
        FormField("repeat", t("Repeat"), "choice", repeat or ONCE, _repeats(context, repeat), optional=True),
        FormField("until", t("Last day"), "day", values.get("until"), optional=True, hint=until_hint),
        FormField("private", t("Private"), "switch", values.get("private"), hint=private_hint),
    ]
    # Not on Edit, where an approver could then give the booking away in the requester's name.
    if context.run_id is None and any(managers.may_manage(context, one) for one in resources.in_use(context)):
        hint = t("Leave this empty to book for yourself.")
        fields.append(FormField("owner", t("Book for"), "person", values.get("owner"), optional=True, hint=hint))
    return fields


def for_move(context: Context, values: Mapping[str, Any]) -> list[FormField]:
    booking, resource = bookings.find(context, values["booking_id"])
    present = {"resource_id": resource.id, **bookings.slot_of(booking).written(context.actor.zone)}
    fields = _place(context, present | dict(values))
    if booking.series_id and context.run_id is None:
        options = [
            Option("one", t("Only this one")),
            Option("rest", t("This and all later ones")),
            Option("all", t("All that are still ahead")),
        ]
        fields.append(FormField("which", t("Which of the series"), "choice", values.get("which", "one"), options))
    return fields


def _place(context: Context, values: Mapping[str, Any]) -> list[FormField]:
    known = sorted(resources.in_use(context), key=lambda one: one.name.casefold())
    options = [Option(one.id, resources.summary(one)) for one in known]
    return [
        FormField("resource_id", t("What to book"), "choice", values.get("resource_id"), options),
        FormField("start", t("Start"), "moment", values.get("start")),
        FormField("end", t("End"), "moment", values.get("end")),
    ]


def _repeats(context: Context, present: str | None) -> list[Option]:
    options = [Option(ONCE, t("Does not repeat"))]
    for written in dict.fromkeys(filter(None, (*USUAL_REPEATS, present))):
        with suppress(Refusal):
            options.append(Option(written, _label(Recurrence.read(written, context.local_now))))
    return options


def _label(rule: Recurrence) -> Part:
    words = wording.pattern(rule)
    return plural("{pattern}, once", "{pattern}, {count} times", rule.count, pattern=words) if rule.count else words


def _defaults(context: Context) -> dict[str, Any]:
    """An hour from the next half hour, in what the person last had."""
    hour = context.local_now.replace(minute=0, second=0, microsecond=0)
    slot = Slot.lasting(hour.astimezone(UTC) + HALF_HOUR * (context.local_now.minute // 30 + 1))
    had = slots.own(context, context.now - REMEMBERED_FOR, context.now, limit=100)
    return slot.written(context.actor.zone) | {
        "resource_id": next((resource.id for _, resource in reversed(had) if not resource.retired), None),
        "title": context.render(t("Meeting")),
    }
