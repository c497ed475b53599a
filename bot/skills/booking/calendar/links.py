"""Links that open a calendar's own form, filled in. They need no server of Steward's."""

from datetime import UTC
from urllib.parse import quote, urlencode

from bot.locale import t
from bot.workflow.context import Context
from bot.workflow.notices import Button, Visit
from models.bookings import Booking, Resource

GOOGLE = "https://calendar.google.com/calendar/render"
OUTLOOK = "https://outlook.office.com/calendar/0/deeplink/compose"
# A character takes up to 12 in an address, and Slack allows an address 3,000.
LONGEST_TITLE, LONGEST_PLACE = 120, 80


def add_to_calendar(context: Context, booking: Booking, resource: Resource) -> list[Button]:
    """For one occurrence. A private title stays out of the addresses."""
    place = place_of(resource)[:LONGEST_PLACE]
    title = (resource.name if booking.private else booking.title)[:LONGEST_TITLE]
    start, end = booking.start.astimezone(UTC), booking.end.astimezone(UTC)
    dates = f"{start:%Y%m%dT%H%M%SZ}/{end:%Y%m%dT%H%M%SZ}"
    times = {"startdt": f"{start:%Y-%m-%dT%H:%M:%SZ}", "enddt": f"{end:%Y-%m-%dT%H:%M:%SZ}"}
    return [
        Button(t("Add to Google Calendar"), _visit(GOOGLE, action="TEMPLATE", text=title, dates=dates, location=place)),
        Button(t("Add to Outlook"), _visit(OUTLOOK, rru="addevent", subject=title, location=place, **times)),
    ]


def place_of(resource: Resource) -> str:
    return ", ".join(filter(None, (resource.name, resource.site)))


def _visit(address: str, **query: str) -> Visit:
    return Visit(f"{address}?{urlencode(query, quote_via=quote)}")
