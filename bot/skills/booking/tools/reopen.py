"""Ending a closure early."""

from pydantic.json_schema import SkipJsonSchema

from bot.sdk import (
    Arguments,
    Button,
    Call,
    Command,
    Context,
    Effect,
    Line,
    Notice,
    Proposal,
    Receipt,
    Refusal,
    WriteTool,
    t,
)
from bot.skills.booking import bookings, closures, managers, slots
from bot.skills.booking.closures import ClosedTime
from bot.skills.booking.settings import CLOSING
from bot.skills.booking.slots import Slot
from bot.skills.booking.tools.arguments import ResourceId
from models.bookings import Resource
from models.sites import Closure

LISTED = 20


class Reopening(Arguments):
    resource_id: ResourceId
    closure_id: SkipJsonSchema[str | None] = None


class ReopenResource(WriteTool[Reopening]):
    """Lift a closure that a manager made. Where there are several, the person is asked which."""

    name = "reopen_resource"
    arguments = Reopening
    scenario = CLOSING.name
    effect = Effect.REVERSIBLE
    editable = False
    approve_label = t("Reopen")

    def propose(self, context: Context, arguments: Reopening) -> Proposal[Reopening]:
        resource, closure = _find(context, arguments)
        name, slot = resource.name, Slot(closure.start, closure.end)
        return Proposal(
            arguments=Reopening(resource_id=resource.id, closure_id=closure.id),
            question=t("Reopen {resource}?", resource=name),
            recommendation=t(
                "Reopen {resource} for {when}", resource=name, when=bookings.span(context, resource, slot)
            ),
            impact=t("Until this is decided, {resource} stays closed.", resource=name),
            facts=bookings.facts(context, resource, slot),
            reason=t("You asked for it. Bookings that the closure cancelled stay cancelled."),
            subject=resource.id,
            stale_at=closure.end,
        )

    def commit(self, context: Context, proposal: Proposal[Reopening]) -> Receipt:
        resource, closure = _find(context, proposal.arguments)
        closure.reopened, when = True, bookings.span(context, resource, Slot(closure.start, closure.end))
        text = t("The closure of {resource} for {when} is lifted.", resource=resource.name, when=when)
        return Receipt(text=text, data={"closure_id": closure.id})

    def undo(self, context: Context, receipt: Receipt) -> None:
        closure = context.session.get_one(Closure, receipt.data["closure_id"])
        resource = context.session.get_one(Resource, closure.resource_id)
        if closure.end <= context.now:
            raise Refusal(t("That time has already passed."))
        if slots.taken(context, resource, Slot(max(closure.start, context.now), closure.end)):
            raise Refusal(t("{resource} has since been taken for that time.", resource=resource.name))
        closure.reopened = False


def _find(context: Context, wanted: Reopening) -> tuple[Resource, Closure]:
    resource = managers.find_managed(context, wanted.resource_id)
    found = [one for one in closures.by_managers(context, resource) if wanted.closure_id in (None, one.id)]
    if not found:
        reason = t(
            "{resource} has no such closure to lift. Closed days in Steward's settings are changed there.",
            resource=resource.name,
        )
        raise Refusal(reason)
    if len(found) > 1:
        buttons = [
            Button(bookings.span(context, resource, Slot(one.start, one.end)), _call(one)) for one in found[:LISTED]
        ]
        raise Refusal(t("Which closure of {resource} would you like to lift?", resource=resource.name), buttons=buttons)
    return resource, found[0]


def _call(closure: Closure) -> Call:
    return Call(ReopenResource.name, {"resource_id": closure.resource_id, "closure_id": closure.id})


def _command(context: Context, words: list[str]) -> Notice:
    managers.check_manages_any(context)
    named = managers.find_managed(context, " ".join(words)).id if words else None
    lines = []
    for closure in context.session.exec(closures.STANDING, params={"now": context.now}).all():
        resource = context.session.get_one(Resource, closure.resource_id)
        if named in (None, resource.id) and not resource.retired and managers.may_manage(context, resource):
            text = closures.sentence(context, resource, ClosedTime(Slot(closure.start, closure.end), closure.reason))
            lines.append(Line(text, [Button(t("Reopen"), _call(closure))]))
    if not lines:
        return Notice(t("There are no closures to lift."))
    more = [t("There are more. Name a room to see its closures.")] if len(lines) > LISTED else []
    return Notice(t("Closures:"), lines=lines[:LISTED], small_print=more)


COMMAND = Command("reopen", _command, t("List closures and lift one, if you manage a site"), "[ROOM]")
