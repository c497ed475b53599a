"""Links that open a calendar's own form, filled in. They need no server of Steward's."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC
from urllib.parse import quote, urlencode
from zoneinfo import ZoneInfo

from bot.sdk import Button, Visit, t
from bot.skills.booking.series.recurrence import Recurrence
from models.bookings import Booking, Resource

GOOGLE = "https://calendar.google.com/calendar/render"
OUTLOOK = "https://outlook.office.com/calendar/0/deeplink/compose"
# A byte takes up to three characters of an address, and a button has room for 1,500.
TITLE_BYTES, PLACE_BYTES = 250, 80


def add_to_calendar(booking: Booking, resource: Resource) -> list[Button]:
    title, place = _title(booking, resource), _cut(place_of(resource), PLACE_BYTES)
    start, end = booking.start.astimezone(UTC), booking.end.astimezone(UTC)
    dates = f"{start:%Y%m%dT%H%M%SZ}/{end:%Y%m%dT%H%M%SZ}"
    times = {"startdt": f"{start:%Y-%m-%dT%H:%M:%SZ}", "enddt": f"{end:%Y-%m-%dT%H:%M:%SZ}"}
    return [
        _to_google(booking, resource, dates=dates),
        Button(t("Add to Outlook"), _visit(OUTLOOK, rru="addevent", subject=title, location=place, **times)),
    ]


def add_series(series: Sequence[Booking], resource: Resource, rule: Recurrence, zone: ZoneInfo) -> list[Button]:
    """Only Google's link takes a recurrence, and only one without gaps."""
    days, counted = [one.start.astimezone(zone).date() for one in series], replace(rule, count=len(series), until=None)
    if list(counted.days(days[0])) != days:
        return []
    dates = "/".join(f"{moment.astimezone(zone):%Y%m%dT%H%M%S}" for moment in (series[0].start, series[0].end))
    return [_to_google(series[0], resource, dates=dates, ctz=zone.key, recur=f"RRULE:{counted.written}")]


def place_of(resource: Resource) -> str:
    return ", ".join(filter(None, (resource.name, resource.site)))


def _to_google(booking: Booking, resource: Resource, **when: str) -> Button:
    title, place = _title(booking, resource), _cut(place_of(resource), PLACE_BYTES)
    return Button(t("Add to Google Calendar"), _visit(GOOGLE, action="TEMPLATE", text=title, location=place, **when))


def _title(booking: Booking, resource: Resource) -> str:
    """A private title stays out of the addresses."""
    return _cut(resource.name if booking.private else booking.title, TITLE_BYTES)


def _visit(address: str, **query: str) -> Visit:
    return Visit(f"{address}?{urlencode(query, quote_via=quote)}")


def _cut(text: str, size: int) -> str:
    return text.encode()[:size].decode(errors="ignore")
