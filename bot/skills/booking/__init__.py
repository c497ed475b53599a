"""Rooms, desks, parking and equipment."""

from bot.sdk import Context, Skill, t
from bot.skills.booking import (
    briefing,
    exports,
    forms,
    home,
    leavers,
    phrases,
    resources,
    settings,
    sites,
    stranded,
    upkeep,
)
from bot.skills.booking.calendar import addresses, feeds
from bot.skills.booking.phrases import closing, needs
from bot.skills.booking.reminders import check_in
from bot.skills.booking.tools import close, reopen
from bot.skills.booking.tools.availability import GetAvailability, SearchResources
from bot.skills.booking.tools.best_fit import BookBestFit
from bot.skills.booking.tools.cancel import CancelBooking
from bot.skills.booking.tools.choose import ChooseBooking, ChooseSite
from bot.skills.booking.tools.create import CreateBooking
from bot.skills.booking.tools.end import EndBooking
from bot.skills.booking.tools.listing import GetBooking, ListBookings
from bot.skills.booking.tools.move import MoveBooking
from bot.skills.booking.waitlist import places
from bot.skills.booking.waitlist.tools import WAITING, JoinWaitlist, LeaveWaitlist, ListWaitlist
from bot.skills.booking.waitlist.turns import TakeFreedSlot


def _prepare(context: Context) -> None:
    resources.sync(context)
    stranded.tell_of_retired(context)
    stranded.tell_of_closed(context)


skill = Skill(
    name="booking",
    tools=[
        SearchResources(),
        GetAvailability(),
        GetBooking(),
        ListBookings(),
        CreateBooking(),
        MoveBooking(),
        EndBooking(),
        CancelBooking(),
        ChooseBooking(),
        JoinWaitlist(),
        ListWaitlist(),
        LeaveWaitlist(),
        TakeFreedSlot(),
        check_in.CheckIn(),
        ChooseSite(),
        BookBestFit(),
        close.CloseResource(),
        reopen.ReopenResource(),
    ],
    scenarios=[settings.BOOKING, settings.CANCELLING, settings.CLOSING, WAITING, check_in.CHECKING_IN],
    settings=settings.BookingSettings,
    commands=[sites.COMMAND, close.COMMAND, reopen.COMMAND, leavers.COMMAND, forms.BOOK, addresses.COMMAND],
    phrases=[check_in.understand, places.understand, needs.understand, closing.understand, phrases.understand],
    examples=[
        t("book a room tomorrow 2-3pm"),
        t("what is free tomorrow at 10"),
        t("my bookings"),
        t("move my booking to 3pm"),
        t("cancel my booking"),
    ],
    home=home.sections,
    pages={addresses.FOLDER: feeds.page},
    due=upkeep.due,
    briefing=briefing.today,
    names=resources.names,
    exports={"bookings": exports.booking_rows, "resources": exports.resource_rows},
    check=settings.check,
    prepare=_prepare,
)
