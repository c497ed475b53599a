"""One day of some rooms, in fixed-width text that is narrow enough for a phone.

Names come after the bars, where the width of their script cannot push anything out of line.
"""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from itertools import accumulate, pairwise
from unicodedata import east_asian_width

from bot.sdk import Code, Context, t
from bot.skills.booking.domain import bookings
from bot.skills.booking.domain.schedule import Schedule
from bot.skills.booking.domain.slots import Slot
from models.bookings import Booking, Resource

CELLS, CELLS_TO_A_LABEL, NAME_WIDTH = 24, 4, 11
FIRST_HOURS = (8, 6, 10, 12, 4, 2, 0)  # of a half day that holds every booking, in order of preference
FREE, TAKEN, YOURS, CLOSED, NOW = "·", "▒", "█", "×", "▼"
LEGEND = t("█ yours   ▒ taken   × unavailable   · free   ▼ now")


def draw(context: Context, rooms: Sequence[Resource]) -> Code:
    """Return today in the reader's time zone: twelve hours by the half hour if all bookings fit, or else the whole day
    by the hour."""
    midnight = datetime.combine(context.local_now.date(), time(), context.actor.zone)
    day = Slot(midnight, midnight + timedelta(days=1))
    schedules = [Schedule(context, room, [day]) for room in rooms]
    busy = [Slot(max(one.start, day.start), min(one.end, day.end)) for row in schedules for one in row.taken(day)]
    edges = _edges(midnight, busy)
    cells = [Slot(*pair) for pair in pairwise(edges)]
    rows = [
        "".join(f"{edge.hour:<{CELLS_TO_A_LABEL}}" for edge in edges[:-1:CELLS_TO_A_LABEL]).rstrip(),
        "".join(NOW if cell.start <= context.now < cell.end else " " for cell in cells).rstrip(),
    ]
    for schedule in schedules:
        free = schedule.free_within(day)
        marks = "".join(_mark(context, cell, schedule.taken(cell), free) for cell in cells)
        rows.append(f"{marks} {_shortened(schedule.resource.name)}")
    return Code("\n".join(filter(None, rows)))


def _edges(midnight: datetime, busy: list[Slot]) -> list[datetime]:
    for hour in FIRST_HOURS:
        edges = [midnight + timedelta(hours=hour + cell / 2) for cell in range(CELLS + 1)]
        if all(edges[0] <= slot.start and slot.end <= edges[-1] for slot in busy):
            return edges
    return [midnight + timedelta(hours=cell) for cell in range(CELLS + 1)]


def _mark(context: Context, cell: Slot, taken: list[Booking], free: list[Slot]) -> str:
    if any(bookings.is_own(context, booking) for booking in taken):
        return YOURS
    if taken:
        return TAKEN
    return FREE if any(cell.overlaps(stretch) for stretch in free) else CLOSED


def _shortened(name: str) -> str:
    """Return the name on one line. A long one loses its middle, since rooms often differ only at the end."""
    name = " ".join(name.split())
    if _cut_to_width(name, NAME_WIDTH) == name:
        return name
    return f"{_cut_to_width(name, NAME_WIDTH - 5).rstrip()}…{_cut_to_width(name[::-1], 4)[::-1].lstrip()}"


def _cut_to_width(text: str, width: int) -> str:
    widths = accumulate(2 if east_asian_width(letter) in "WF" else 1 for letter in text)
    return text[: sum(so_far <= width for so_far in widths)]
