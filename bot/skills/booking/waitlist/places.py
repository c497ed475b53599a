"""A person's places on the waitlist."""

import re
from collections.abc import Iterator
from typing import Any

from sqlmodel import col, select

from bot.sdk import Button, Call, Context, Line, Notice, t
from bot.sdk.text import bare
from bot.skills.booking import bookings
from bot.skills.booking.slots import Slot
from bot.skills.booking.wishes import Wish
from models.bookings import Booking, Resource
from models.waitlist import WaitlistEntry

MOST_PLACES = 10  # for each person
WANTED = {"resource_id", "start", "end", "title", "attendees", "private"}
LIST = (
    r"(?:(?:show|see|list|leave)(?: me)? )?(?:my |the )?wait(?:ing)? ?lists?"
    r"|(?:查看|退出|取消)?(?:我的)?候[补補](?:名[单單])?"
)


def way_to_join(context: Context, wish: Wish, taken: list[Booking]) -> list[Button]:
    """Only for one new booking of the person's own, which someone else is in the way of."""
    call = wish.call(context)
    is_plain = call.tool == "create_booking" and {name for name, value in call.arguments.items() if value} <= WANTED
    if not is_plain or any(bookings.is_own(context, booking) for booking in taken):
        return []
    arguments = {name: value for name, value in call.arguments.items() if name in WANTED}
    return [Button(t("Join the waitlist"), Call("join_waitlist", arguments))]


def leave_button(place: WaitlistEntry) -> Button:
    return Button(t("Leave the waitlist"), Call("leave_waitlist", {"place_id": place.id}))


def own(context: Context) -> list[WaitlistEntry]:
    mine = select(WaitlistEntry).where(
        col(WaitlistEntry.waiting), WaitlistEntry.end > context.now, WaitlistEntry.user_id == context.actor.id
    )
    return list(context.session.exec(mine.order_by(col(WaitlistEntry.start))))


def slot_of(place: WaitlistEntry) -> Slot:
    return Slot(place.start, place.end)


def number(context: Context, place: WaitlistEntry) -> int:
    """In line among those who want any of the same time."""
    rivals = select(WaitlistEntry.id).where(
        col(WaitlistEntry.waiting), WaitlistEntry.end > max(place.start, context.now)
    )
    rivals = rivals.where(
        WaitlistEntry.resource_id == place.resource_id,
        WaitlistEntry.start < place.end,
        col(WaitlistEntry.id) < place.id,
    )
    return len(context.session.exec(rivals).all()) + 1


def described(context: Context, place: WaitlistEntry) -> dict[str, Any]:
    """For the model."""
    values = {"place_id": place.id, "resource_id": place.resource_id, "number_in_line": number(context, place)}
    return values | slot_of(place).written(context.actor.zone)


def listing(context: Context, mine: list[WaitlistEntry]) -> Notice:
    lines = []
    for place in mine:
        resource = context.session.get_one(Resource, place.resource_id)
        name, when = resource.name, bookings.span(context, resource, slot_of(place))
        text = t("{resource}, {when}: number {number} in line", resource=name, when=when, number=number(context, place))
        lines.append(Line(text, [leave_button(place)]))
    return Notice("", title=t("Your waitlist"), lines=lines) if mine else Notice(t("You are on no waitlist."))


def home(context: Context) -> Iterator[Notice]:
    if mine := own(context):
        yield listing(context, mine)


def understand(context: Context, message: str) -> Call | None:
    return Call("list_waitlist") if re.fullmatch(LIST, bare(message), re.IGNORECASE) else None
