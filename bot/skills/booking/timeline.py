"""One day of some rooms, in fixed-width text that is narrow enough for a phone.

Names stand after the bars, where the width of their script cannot push anything out of line.
"""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from itertools import accumulate, pairwise
from unicodedata import east_asian_width

from bot.sdk import Code, Context, t
from bot.skills.booking import bookings, openings, slots
from bot.skills.booking.slots import Slot
from models.bookings import Booking, Resource

CELLS, CELLS_TO_A_LABEL, NAME_WIDTH = 24, 4, 11
FIRST_HOURS = (8, 6, 10, 12, 4, 2, 0)  # of a half day that holds every booking, in order of preference
FREE, TAKEN, YOURS, CLOSED, NOW = "·", "▒", "█", "×", "▼"
LEGEND = t("█ yours   ▒ taken   × unavailable   · free   ▼ now")


def draw(context: Context, rooms: Sequence[Resource]) -> Code:
    """Today on the reader's clock: twelve hours by the half hour, or else all of it by the hour."""
    midnight = datetime.combine(context.local_now.date(), time(), context.actor.zone)
    day = Slot(midnight, midnight + timedelta(days=1))
    taken = [slots.taken(context, room, day) for room in rooms]
    busy = [Slot(max(one.start, day.start), min(one.end, day.end)) for row in taken for one in row]
    edges = _edges(midnight, busy)
    cells = [Slot(*pair) for pair in pairwise(edges)]
    rows = [
        "".join(f"{edge.hour:<{CELLS_TO_A_LABEL}}" for edge in edges[:-1:CELLS_TO_A_LABEL]).rstrip(),
        "".join(NOW if cell.start <= context.now < cell.end else " " for cell in cells).rstrip(),
    ]
    for room, row in zip(rooms, taken, strict=True):
        free = openings.stretches(context, room, day)
        rows.append("".join(_mark(context, cell, row, free) for cell in cells) + f" {_fitted(room.name)}")
    return Code("\n".join(filter(None, rows)))


def _edges(midnight: datetime, busy: list[Slot]) -> list[datetime]:
    for hour in FIRST_HOURS:
        edges = [midnight + timedelta(hours=hour + cell / 2) for cell in range(CELLS + 1)]
        if all(edges[0] <= slot.start and slot.end <= edges[-1] for slot in busy):
            return edges
    return [midnight + timedelta(hours=cell) for cell in range(CELLS + 1)]


def _mark(context: Context, cell: Slot, row: list[Booking], free: list[Slot]) -> str:
    within = [booking for booking in row if booking.start < cell.end and cell.start < booking.end]
    if any(bookings.is_own(context, booking) for booking in within):
        return YOURS
    if within:
        return TAKEN
    return FREE if any(cell.overlaps(stretch) for stretch in free) else CLOSED


def _fitted(name: str) -> str:
    """A long name loses its middle, since rooms often differ only at the end."""
    name = " ".join(name.split())
    if _fitting(name, NAME_WIDTH) == name:
        return name
    return f"{_fitting(name, NAME_WIDTH - 5).rstrip()}…{_fitting(name[::-1], 4)[::-1].lstrip()}"


def _fitting(text: str, width: int) -> str:
    widths = accumulate(2 if east_asian_width(letter) in "WF" else 1 for letter in text)
    return text[: sum(so_far <= width for so_far in widths)]
