"""What a calendar finds at a secret address. A resource's feed says who has it, and never what for."""

import re
from datetime import UTC, timedelta
from typing import TYPE_CHECKING

from bot.sdk import Context, Page, mention, t
from bot.skills.booking import bookings, slots
from bot.skills.booking.calendar.links import place_of
from bot.skills.booking.slots import Slot
from models.bookings import Booking, Resource, Status
from models.feeds import Feed

if TYPE_CHECKING:
    from icalendar import Event

BACK, AHEAD = timedelta(days=14), timedelta(days=180)
MOST_EVENTS = 3000
CONTROL = re.compile(r"[\x00-\x1f\x7f]+")  # which iCalendar's text may not hold


def page(context: Context, name: str) -> Page | None:
    match = re.fullmatch(r"([0-9a-f]+)\.ics", name)
    feed = context.session.get(Feed, match[1]) if match and context.config.public_url else None
    if feed is None or not (theirs := context.acting_for(feed.user_id, refresh=True)).actor.is_served:
        return None
    return Page("text/calendar; charset=utf-8", _calendar(theirs, feed))


def _calendar(context: Context, feed: Feed) -> bytes:
    from icalendar import Calendar

    window = Slot(context.now - BACK, context.now + AHEAD)
    if feed.resource_id:
        resource = context.session.get_one(Resource, feed.resource_id)
        name, found = resource.name, [(one, resource) for one in slots.taken(context, resource, window)[:MOST_EVENTS]]
    else:
        name, found = (
            context.render(t("Your bookings")),
            slots.own(context, window.start, window.end, limit=MOST_EVENTS),
        )
    calendar = Calendar()
    for key, value in {"prodid": "-//Steward//Bookings//EN", "version": "2.0", "x-wr-calname": _line(name)}.items():
        calendar.add(key, value)
    for booking, place in found:
        calendar.add_component(_event(context, feed, booking, place))
    return bytes(calendar.to_ical())


def _event(context: Context, feed: Feed, booking: Booking, resource: Resource) -> "Event":
    from icalendar import Event

    summary = t("Booked by {who}", who=mention(booking.user_id)) if feed.resource_id else None
    values = {
        "uid": f"{booking.id}{'.resource' if feed.resource_id else ''}@steward",  # one calendar may show both feeds
        "dtstamp": context.now.astimezone(UTC),
        "dtstart": booking.start.astimezone(UTC),
        "dtend": booking.end.astimezone(UTC),
        "summary": _line(context.render(summary or bookings.shortened(booking.title))),
        "location": _line(place_of(resource)),
        "status": "TENTATIVE" if booking.status == Status.HELD else "CONFIRMED",
    }
    if booking.private and not feed.resource_id:
        values["class"] = "PRIVATE"
    event = Event()
    for key, value in values.items():
        event.add(key, value)
    return event


def _line(text: str) -> str:
    return CONTROL.sub(" ", text)
