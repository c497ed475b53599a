"""Reads a time whose day is known from elsewhere, as in "move it to 3pm"."""

from datetime import date, datetime, time, timedelta

from bot.sdk.text import When, read_when


def read_on(day: date, text: str, now: datetime) -> When | None:
    return read_when(f"{day} {text}", now)


def names_no_day(text: str, now: datetime) -> bool:
    """A phrase that names a day can't be read on two different ones."""
    return all(read_on(now.date() + timedelta(days=ahead), text, now) for ahead in (2, 3))


def whole_day(when: When | None, now: datetime) -> date | None:
    """The day, if the phrase named one and nothing more."""
    if not (when and when.day and when.window) or when.length:
        return None
    opens, closes = when.window
    return when.day if closes.time() == time() and (opens.time() == time() or opens == now) else None
