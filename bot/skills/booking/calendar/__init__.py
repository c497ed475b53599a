"""Bookings in people's own calendars. It goes one way: nothing done in a calendar comes back."""

from bot.skills.booking.calendar.links import add_series, add_to_calendar

__all__ = ["add_series", "add_to_calendar"]
