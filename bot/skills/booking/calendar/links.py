"""Links that open a calendar's own form, filled in. They need no server of Steward's."""

from datetime import UTC
from urllib.parse import quote, urlencode

from bot.locale import t
from bot.workflow.context import Context
from bot.workflow.notices import Button, Visit
from models.bookings import Booking, Resource

GOOGLE = "https://calendar.google.com/calendar/render"
OUTLOOK = "https://outlook.office.com/calendar/0/deeplink/compose"
TITLE_BYTES, PLACE_BYTES = (
    300,
    100,
)  # a byte takes up to three characters of an address, and a button has room for 1,500


def add_to_calendar(context: Context, booking: Booking, resource: Resource) -> list[Button]:
    """For one occurrence. A private title stays out of the addresses."""
    place = _cut(place_of(resource), PLACE_BYTES)
    title = _cut(resource.name if booking.private else booking.title, TITLE_BYTES)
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


def _cut(text: str, size: int) -> str:
    return text.encode()[:size].decode(errors="ignore")
