"""Booking's part of App Home: the person's bookings and waitlist, and today's rooms."""

from collections.abc import Iterator

from bot.sdk import Button, Call, Context, Day, Line, Notice, OpenForm, Part, RunCommand, plural, t
from bot.skills.booking import bookings, resources, sites, slots, timeline
from bot.skills.booking.reminders import check_in
from bot.skills.booking.tools.listing import worded
from bot.skills.booking.waitlist import places
from models.bookings import Booking, Resource

BOOKINGS, ROOMS = 5, 20


def sections(context: Context) -> Iterator[Notice]:
    known, mine = resources.in_use(context), slots.own(context, context.now, None, limit=BOOKINGS + 1)
    if known or mine:
        yield _own_bookings(context, mine)
    yield from places.home(context)
    if rooms := [resource for resource in known if resource.kind == "room"]:
        yield _rooms_today(context, rooms, {resource.id for _, resource in mine})


def _own_bookings(context: Context, mine: list[tuple[Booking, Resource]]) -> Notice:
    buttons = [Button(t("Book"), OpenForm("create_booking"), "primary")]
    if len(mine) > BOOKINGS:
        buttons.append(Button(t("Show all"), Call("list_bookings")))
    if context.config.public_url:
        buttons.append(Button(t("Calendar feed"), RunCommand("feed")))
    lines = [Line(worded(context, *one), _buttons(context, *one)) for one in mine[:BOOKINGS]]
    text = "" if mine else t("You have no bookings ahead.")
    # These buttons come first, where they are not taken for the last booking's.
    return Notice(text, title=t("Your bookings"), lines=[Line("", buttons), *lines])


def _buttons(context: Context, booking: Booking, resource: Resource) -> list[Button]:
    arriving = [check_in.button(booking)] if check_in.is_wanted(context, booking, resource) else []
    return [*arriving, *bookings.buttons(context, booking)]


def _rooms_today(context: Context, rooms: list[Resource], booked: set[str]) -> Notice:
    """Where there are too many, those that the person has booked are among the ones shown."""
    title: Part = t("Rooms today")
    if (site := sites.own(context)) and (here := [room for room in rooms if sites.is_at(room, site)]):
        rooms, title = here, t("Rooms today at {site}", site=site)
    rooms.sort(key=lambda room: (room.site or "", room.name.casefold()))
    chosen = {room.id for room in sorted(rooms, key=lambda room: room.id not in booked)[:ROOMS]}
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
