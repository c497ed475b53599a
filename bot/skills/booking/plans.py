"""Works out exactly what a request to book would book, and checks that again when the time comes."""

from dataclasses import dataclass, field, replace
from datetime import date
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from bot.sdk import Arguments, Button, Call, Context, Refusal, t
from bot.skills.booking import bookings, forms, offers, owners, placements, resources, rules
from bot.skills.booking.series import occurrences, wording
from bot.skills.booking.series.recurrence import Recurrence
from bot.skills.booking.settings import Headcount
from bot.skills.booking.slots import Slot
from bot.skills.booking.tools.arguments import End, Owner, ResourceId, Start, Title
from bot.skills.booking.wishes import Wish
from models.bookings import Resource

REPEAT = "For a series: a daily, weekly or monthly RRULE, such as FREQ=WEEKLY;COUNT=4 or FREQ=MONTHLY;BYDAY=2TU."


class NewBooking(Arguments):
    resource_id: ResourceId
    start: Start
    end: End
    title: Title
    attendees: Headcount | None = Field(None, description="How many people are coming, only if the person said.")
    repeat: Annotated[str | None, Field(max_length=140, description=REPEAT)] = None
    until: date | None = Field(None, description="The last day of a series, which is included.")
    private: bool = Field(False, description="Only if the person asks. The title is then kept from everyone else.")
    owner: Owner = None
    slots: SkipJsonSchema[tuple[Slot, ...]] = ()  # what the card showed; `plan` sets it, whatever it is given


@dataclass(frozen=True)
class Plan:
    wanted: NewBooking
    resource: Resource
    verdict: rules.Verdict  # what it calls broken is skipped
    series: tuple[Recurrence, ZoneInfo] | None = None


@dataclass(frozen=True)
class FullWish(Wish):
    """Its alternatives keep the booking private, and for the same owner."""

    more: dict[str, Any] = field(default_factory=dict)

    @property
    def is_left_to_steward(self) -> bool:
        """Asking the person to choose would lose the rest of what they said."""
        return not self.resource

    def call(self, context: Context) -> Call:
        call = super().call(context)
        return Call(call.tool, {**call.arguments, **self.more})


def plan(context: Context, given: NewBooking) -> Plan:
    first = rules.slot_between(given.start, given.end)
    rules.check_ahead(context, first)
    resource = resources.find(context, given.resource_id)
    if owner := owners.named(context, given.owner):
        owners.check_may_book_for_others(context, resource)
        owners.check_served(context.acting_for(owner, refresh=True).actor)
    wanted = given.model_copy(update={"resource_id": resource.id, "owner": owner, "slots": (first,)})
    if given.repeat and given.repeat != forms.ONCE:
        return _plan_series(context, resource, wanted, given.repeat)
    if given.until:
        raise Refusal(t("A last day is only for a series. Choose how it repeats, or clear this."), field="until")
    wanted = wanted.model_copy(update={"repeat": None})
    return Plan(wanted, resource, _check_single(context, resource, wanted))


def recheck(context: Context, wanted: NewBooking) -> Resource:
    """All that was shown can be booked, or it refuses."""
    resource = resources.find(context, wanted.resource_id)
    if resource.id != wanted.resource_id:  # the one that was shown has gone, and another answers to its id
        raise Refusal(t("{resource} can no longer be booked.", resource=wanted.resource_id))
    if wanted.owner:
        owners.check_may_book_for_others(context, resource)
    if not wanted.repeat:
        _check_single(context, resource, wanted)
    elif broken := placements.judge(context, resource, wanted.slots, wanted.owner or context.actor.id).broken:
        dates, why = next(wording.by_reason(broken, occurrences.clock(context, resource, wanted.start)))
        again = wanted.model_dump(mode="json", exclude={"slots"}, exclude_defaults=True)
        call = Call("create_booking", again | {"title": bookings.shortened(wanted.title)})
        reason = t("Since the card was shown, this has become impossible for {dates}. {why}", dates=dates, why=why)
        raise Refusal(reason, field="start", buttons=[Button(t("Book the other dates"), call)])
    return resource


def _check_single(context: Context, resource: Resource, wanted: NewBooking) -> rules.Verdict:
    owner = wanted.owner or context.actor.id
    verdict = rules.check(context, resource, wanted.slots, owner=owner)
    verdict.enforce()
    more = wanted.model_dump(include={"private", "owner"}, exclude_defaults=True)
    wish = FullWish(title=wanted.title, attendees=wanted.attendees, more=more)
    offers.check_free(context, resource, wanted.slots[0], wish, owner=owner)
    return verdict


def _plan_series(context: Context, resource: Resource, wanted: NewBooking, repeat: str) -> Plan:
    zone = occurrences.clock(context, resource, wanted.start)
    rule = Recurrence.read(repeat, wanted.start.astimezone(zone))
    rule = replace(rule, until=min(filter(None, (rule.until, wanted.until)), default=None))
    every = occurrences.expand(rule, wanted.slots[0], zone)
    verdict = placements.judge(context, resource, every, wanted.owner or context.actor.id)
    if not (free := tuple(slot for slot in every if slot not in verdict.broken)):
        reason = t("No date of this series can be booked. {why}", why=verdict.broken[every[0]])
        raise Refusal(reason, field="start")
    # The last day stands apart from the rule, so that the form can offer each by itself.
    settled = {"repeat": replace(rule, until=None).written, "until": rule.until, "slots": free}
    return Plan(wanted.model_copy(update=settled), resource, verdict, (rule, zone))
