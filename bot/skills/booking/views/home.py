"""Booking's sections of App Home and of the morning briefing."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta

from bot.sdk import Button, Call, Context, Day, Line, Notice, OpenForm, Part, RunCommand, plural, t
from bot.skills.booking.domain import bookings, resources, sites, store, waitlist
from bot.skills.booking.views import notices, timeline
from models.bookings import Booking, Resource

MAX_BOOKINGS, MAX_ROOMS, MAX_IN_BRIEFING = 5, 20, 10


def sections(context: Context) -> Iterator[Notice]:
    """Yield the sections of App Home: the actor's bookings, their waitlist, and today's rooms."""
    known, mine = resources.in_use(context), store.own(context, context.now, None, limit=MAX_BOOKINGS + 1)
    if known or mine:
        yield _own_bookings(context, mine)
    if waiting := waitlist.own(context):
        yield notices.own_waitlist(context, waiting)
    if rooms := [resource for resource in known if resource.kind == "room"]:
        yield _rooms_today(context, rooms, {resource.id for _, resource in mine})


def briefing(context: Context) -> Iterator[Notice]:
    """Yield the list of the actor's bookings for the rest of today, if they have any."""
    midnight = datetime.combine(context.local_now.date() + timedelta(days=1), time(), context.actor.zone)
    if found := store.own(context, context.now, midnight, limit=MAX_IN_BRIEFING + 1):
        lines = [Line(notices.summary(context, *one)) for one in found[:MAX_IN_BRIEFING]]
        more = [Line(notices.MORE_BOOKINGS)] if len(found) > MAX_IN_BRIEFING else []
        yield Notice(t("Today's bookings"), lines=lines + more)


def _own_bookings(context: Context, mine: list[tuple[Booking, Resource]]) -> Notice:
    buttons = [Button(t("Book"), OpenForm("create_booking"), "primary")]
    if len(mine) > MAX_BOOKINGS:
        buttons.append(Button(t("Show all"), Call("list_bookings")))
    if context.config.public_url:
        buttons.append(Button(t("Calendar feed"), RunCommand("feed")))
    lines = [Line(notices.summary(context, *one), _buttons(context, *one)) for one in mine[:MAX_BOOKINGS]]
    text = "" if mine else t("You have no bookings ahead.")
    # These buttons come first, where they are not taken for the last booking's.
    return Notice(text, title=t("Your bookings"), lines=[Line("", buttons), *lines])


def _buttons(context: Context, booking: Booking, resource: Resource) -> list[Button]:
    arriving = [bookings.check_in_button(booking)] if bookings.needs_check_in(context, booking, resource) else []
    return [*arriving, *bookings.buttons(context, booking)]


def _rooms_today(context: Context, rooms: list[Resource], booked: set[str]) -> Notice:
    """Return the timeline of today's rooms. If there are too many, those in `booked` are among the ones shown."""
    title: Part = t("Rooms today")
    if (site := sites.own(context)) and (here := [room for room in rooms if sites.is_at(room, site)]):
        rooms, title = here, t("Rooms today at {site}", site=site)
    rooms.sort(key=lambda room: (room.site or "", room.name.casefold()))
    chosen = {room.id for room in sorted(rooms, key=lambda room: room.id not in booked)[:MAX_ROOMS]}
    small_print = [timeline.LEGEND]
    if rest := len(rooms) - len(chosen):
        small_print.append(
            plural("{count} more room: ask me what is free.", "{count} more rooms: ask me what is free.", rest)
        )
    return Notice(
        Day(context.local_now.date()),
        title=title,
        lines=[Line(timeline.draw(context, [room for room in rooms if room.id in chosen]))],
        small_print=small_print,
        buttons=[Button(t("Choose my site"), RunCommand("site"))] if len(sites.known(context)) > 1 else [],
    )
