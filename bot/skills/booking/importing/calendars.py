"""Bookings from a calendar file: one for each occurrence and room."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo

import recurring_ical_events
from icalendar import Calendar, Component

from bot.skills.booking.importing import limits, recurrence
from bot.skills.booking.importing.catalogue import Catalogue
from bot.skills.booking.importing.entries import Entry
from bot.skills.booking.importing.files import File
from bot.skills.booking.importing.options import Options
from bot.skills.booking.importing.recurrence import LAST_DAY, listed, time_of
from bot.skills.booking.importing.report import Fault, Place, Refused, Report, quoted

FIRST_DAY = date(1900, 1, 1)
TIMES = ("DTSTART", "DTEND", "DURATION", "RRULE", "RDATE", "EXDATE", "RECURRENCE-ID")
TRAILING_SPACE = re.compile(rf"(?im)^((?:BEGIN|END|{'|'.join(TIMES)}).*\S)[ \t]+$(?!\n[ \t])")
UNREADABLE = (ValueError, TypeError, KeyError, AttributeError, IndexError, OverflowError, OSError)


@dataclass(frozen=True)
class Series:
    """The events that share a UID. Most series are one event that does not repeat."""

    place: Place
    calendar: Component
    events: list[Component]

    @property
    def repeats(self) -> bool:
        return any(name in event for event in self.events for name in ("RRULE", "RDATE", "RECURRENCE-ID"))


def entries(file: File, options: Options, catalogue: Catalogue, today: date, report: Report) -> Iterator[Entry]:
    sound, total = [], 0
    for series in _series(file):
        with report.checking(series.place), _reading():
            for event in series.events:
                _check(event)
            horizon = recurrence.horizon(series.events, max(today, options.since or today))
            total += recurrence.size(series.events, horizon or LAST_DAY)
            sound.append((series, horizon))
        if total > limits.ROWS:
            raise Refused(f"{file.name} has more than the limit of {limits.ROWS:,} occurrences; split it")
    for series, horizon in sound:
        if horizon:
            report.note(f"The series of {series.place} has no end in sight, and was taken up to {horizon}.")
        with report.checking(series.place), _reading():
            for occurrence in _occurrences(series, horizon or LAST_DAY, report):
                yield from _entries(series, occurrence, options, catalogue, report)


def _series(file: File) -> Iterator[Series]:
    if file.text.upper().count("BEGIN:VEVENT") > limits.EVENTS:
        raise Refused(f"{file.name} has more than the limit of {limits.EVENTS:,} events; split it")
    text = TRAILING_SPACE.sub(r"\1", re.sub(r"\r+\n?", "\n", file.text))
    warnings.filterwarnings("ignore", module="icalendar")
    try:
        calendars = Calendar.from_ical(text.strip().encode(), multiple=True)
    except UNREADABLE as error:
        raise Refused(f"{file.name} is no calendar that can be read: {quoted(str(error))}") from error
    if len(calendars) < text.upper().count("\nBEGIN:VCALENDAR") + 1:
        raise Refused(f"{file.name} is cut short, with no END:VCALENDAR; export it again")
    number = 0
    for calendar in calendars:
        by_uid: defaultdict[object, list[tuple[int, Component]]] = defaultdict(list)
        for event in calendar.walk("VEVENT"):
            number += 1
            by_uid[_text(event, "UID") or number].append((number, event))
        for numbered in by_uid.values():
            at, first = numbered[0]
            place = Place(at, f"event {at} {quoted(_text(first, 'SUMMARY'))}")
            yield Series(place, calendar, [event for _, event in numbered])


def _check(event: Component) -> None:
    """Refuses what the libraries would pass over, or mend by a guess."""
    for name, error in event.errors:
        if name in TIMES:
            raise Fault(f"its {name} cannot be read: {quoted(error)}")
    if "DTSTART" not in event:
        raise Fault("it has no DTSTART")
    for written in (*listed(event, "DTSTART"), *listed(event, "DTEND")):
        if isinstance(written.dt, datetime) and not written.dt.tzinfo and (zone := written.params.get("TZID")):
            raise Fault(f"its time zone {quoted(zone)} is unknown, and the file does not define it")
    start, end = (time_of(event, name if name in event else "DTSTART") for name in ("DTSTART", "DTEND"))
    zone = getattr(start, "tzinfo", None) or UTC
    if _moment(end, zone) < _moment(start, zone):
        raise Fault(f"its end, {end}, is before its start, {start}")


def _occurrences(series: Series, last_day: date, report: Report) -> list[Component]:
    alone = Calendar(series.calendar)  # its properties, such as the zone of floating times, and no events
    alone.subcomponents = series.events
    for _ in [event for event in series.events if "RECURRENCE-ID" not in event][1:]:
        report.leave_out(series.place, "another version of an event with the same UID")
    found = recurring_ical_events.of(alone).between(FIRST_DAY, last_day + timedelta(days=1))
    if not found:
        report.leave_out(series.place, "a series with no dates left")
    return list(found)


def _entries(
    series: Series, event: Component, options: Options, catalogue: Catalogue, report: Report
) -> Iterator[Entry]:
    start, end = time_of(event, "DTSTART"), time_of(event, "DTEND")
    if not isinstance(start, datetime) and start == end:  # some programs end a whole day on that day
        end += timedelta(days=1)
    if _text(event, "STATUS").upper() == "CANCELLED" or _text(series.calendar, "METHOD").upper() == "CANCEL":
        report.leave_out(series.place, "cancelled")
    elif start == end:
        report.leave_out(series.place, "takes no time")
    elif options.since and _moment(end, UTC).date() < options.since - timedelta(days=1):
        report.leave_out(series.place, f"before --since {options.since}")  # whose room may be long gone
    elif not (rooms := _rooms(series, event, options, catalogue)):
        report.leave_out(series.place, "declined by the room")
    else:
        uid, original = _text(event, "UID"), _moment(time_of(event, "RECURRENCE-ID"), UTC).astimezone(UTC)
        organizer = _text(event, "ORGANIZER") or _inherited(series, "ORGANIZER")
        secrecy = _text(event, "CLASS") or _inherited(series, "CLASS")
        for room in rooms:
            yield Entry(
                series.place,
                room,
                options.owner or organizer,
                _moment(start, catalogue.zones[room]),
                _moment(end, catalogue.zones[room]),
                _text(event, "SUMMARY") or _inherited(series, "SUMMARY"),
                key=f"{uid} {original}" if uid and series.repeats else uid,
                series_key=(uid or f"{series.place} {time_of(series.events[0], 'DTSTART')}") if series.repeats else "",
                private=secrecy.upper() in ("PRIVATE", "CONFIDENTIAL"),
            )


def _rooms(series: Series, event: Component, options: Options, catalogue: Catalogue) -> list[str]:
    """Those invited, or else those in its location, or else the one whose calendar this is; less any that declined."""
    answers = {}
    for guest in listed(event, "ATTENDEE"):
        if guest.params.get("CUTYPE", "").upper() in ("ROOM", "RESOURCE"):
            found = catalogue.matching(guest.params.get("CN", "")) or catalogue.matching(guest.email)
            if len(found) == 1:
                answers[found[0].id] = guest.params.get("PARTSTAT", "").upper()
    location = _text(event, "LOCATION") or _inherited(series, "LOCATION")
    if options.resource or answers:
        rooms = [options.resource] if options.resource else list(answers)
    else:
        names = [location] if catalogue.matching(location) else re.split("[;,]", location)
        names = [name for name in names if catalogue.matching(name)]
        if not names and catalogue.matching(own := _text(series.calendar, "X-WR-CALNAME")):
            names = [own]
        rooms = list(dict.fromkeys(catalogue.find(name).id for name in names or [location]))
    return [room for room in rooms if answers.get(room) != "DECLINED"]


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except UNREADABLE as error:
        raise Fault(f"its dates cannot be read: {quoted(str(error))}") from error


def _inherited(series: Series, name: str) -> str:
    """Outlook leaves out of a changed occurrence what has not changed."""
    return next((_text(event, name) for event in series.events if "RECURRENCE-ID" not in event), "")


def _text(component: Component, name: str) -> str:
    return next((str(value).strip() for value in listed(component, name)), "")


def _moment(when: date, zone: tzinfo) -> datetime:
    """A whole day, and a time with no zone, are on the resource's clock."""
    moment = when if isinstance(when, datetime) else datetime.combine(when, time.min)
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)
