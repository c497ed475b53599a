"""Keeps slots for a run while its approver is awaited."""

from sqlmodel import col, delete

from bot.sdk import Context
from models.bookings import Booking, Status


def release(context: Context) -> None:
    held = (col(Booking.run_id) == context.run_id, col(Booking.status) == Status.HELD)
    context.session.exec(delete(Booking).where(*held))
