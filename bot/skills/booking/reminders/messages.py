"""What a booking's owner is told around its start."""

from dataclasses import replace
from datetime import datetime

from bot.sdk import Button, Context, Fact, Moment, Notice, OpenForm, t
from bot.skills.booking import bookings
from bot.skills.booking.reminders import check_in
from models.bookings import Booking, Resource


def reminder(context: Context, booking: Booking, resource: Resource) -> Notice:
    when = bookings.span(context, resource, bookings.slot_of(booking))
    return Notice(
        t("Reminder: you have {resource}, {when}.", resource=resource.name, when=when),
        facts=[Fact(t("Title"), bookings.shortened(booking.title))],
        buttons=bookings.buttons(context, booking),
    )


def request_to_check_in(context: Context, booking: Booking, resource: Resource, deadline: datetime) -> Notice:
    plain = reminder(context, booking, resource)
    warning = t("Check in by {when}, or it is released for others.", when=Moment(deadline))
    return replace(plain, warnings=[warning], buttons=[check_in.button(booking), *plain.buttons])


def released(context: Context, booking: Booking, resource: Resource) -> Notice:
    when = bookings.span(context, resource, bookings.slot_of(booking))
    again = {
        "resource_id": resource.id,
        "start": context.now.replace(second=0, microsecond=0).isoformat(),
        "end": booking.end.isoformat(),
        "title": bookings.shortened(booking.title),
    } | ({"private": True} if booking.private else {})
    return Notice(
        t("Your booking of {resource} for {when} is released: nobody checked in.", resource=resource.name, when=when),
        buttons=[Button(t("Book it again"), OpenForm("create_booking", again))],
    )
