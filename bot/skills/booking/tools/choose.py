"""The next question, when a click has not yet settled both the resource and the start."""

from dataclasses import replace
from datetime import timedelta

from pydantic import Field

from bot.sdk import Answer, Arguments, Call, Context, LocalTime, ReadTool
from bot.skills.booking import offers, resources, rules, sites
from bot.skills.booking.settings import Headcount, Kind
from bot.skills.booking.slots import USUAL_LENGTH
from bot.skills.booking.tools.arguments import ResourceId, Title
from bot.skills.booking.wishes import Wish


class SoFar(Arguments):
    resource_id: ResourceId | None = None
    kind: Kind = "room"
    start: LocalTime | None = None
    end: LocalTime | None = None
    minutes: int | None = Field(None, ge=1, le=1_000_000)  # with it, start and end only bound the search for a slot
    title: Title | None = None
    attendees: Headcount | None = None
    features: tuple[str, ...] = ()
    site: str | None = None


class ChooseBooking(ReadTool[SoFar]):
    """Ask for what a request to book still lacks."""

    name = "choose_booking"
    arguments = SoFar
    untrusted = False
    hidden = True

    def read(self, context: Context, arguments: SoFar) -> Answer:
        time = rules.slot_between(arguments.start, arguments.end) if arguments.start and arguments.end else None
        slot, window = (None, time) if arguments.minutes else (time, None)
        if slot:
            rules.check_ahead(context, slot)
        resource = resources.find(context, arguments.resource_id) if arguments.resource_id else None
        length = timedelta(minutes=arguments.minutes) if arguments.minutes else USUAL_LENGTH
        wish = Wish(resource, arguments.kind, slot, window, length, arguments.title, arguments.attendees)
        return Answer({}, offers.ask(context, replace(wish, features=arguments.features, site=arguments.site)))


class SiteChoice(Arguments):
    site: str
    then: Call


class ChooseSite(ReadTool[SiteChoice]):
    """Remember where the person works, and go on with the request that raised the question."""

    name = "choose_site"
    arguments = SiteChoice
    untrusted = False
    hidden = True

    def read(self, context: Context, arguments: SiteChoice) -> Answer:
        with context.write() as writing:
            notice = sites.remember(writing, arguments.site)
            writing.offer(context.actor.id, arguments.then, f"site:{context.actor.id}:{context.local_now.timestamp()}")
        return Answer({}, notice)
