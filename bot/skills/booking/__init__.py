"""Rooms, desks, parking and equipment."""

from bot.locale import t
from bot.skills.booking import briefing, exports, forms, phrases, resources, settings
from bot.skills.booking.tools.availability import GetAvailability, SearchResources
from bot.skills.booking.tools.cancel import CancelBooking
from bot.skills.booking.tools.choose import ChooseBooking
from bot.skills.booking.tools.create import CreateBooking
from bot.skills.booking.tools.end import EndBooking
from bot.skills.booking.tools.listing import GetBooking, ListBookings
from bot.skills.booking.tools.move import MoveBooking
from bot.workflow.contract import Skill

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
    ],
    scenarios=[settings.BOOKING, settings.CANCELLING],
    settings=settings.BookingSettings,
    commands=[forms.BOOK],
    phrases=[phrases.understand],
    examples=[
        t("book a room tomorrow 2-3pm"),
        t("what is free tomorrow at 10"),
        t("my bookings"),
        t("move my booking to 3pm"),
        t("cancel my booking"),
    ],
    briefing=briefing.today,
    names=resources.names,
    exports={"bookings": exports.booking_rows, "resources": exports.resource_rows},
    check=settings.check,
    prepare=resources.sync,
)
