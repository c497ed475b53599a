"""Finds the day that a phrase names."""

from datetime import date, timedelta

from bot.locale.times.grammar import TimeParts, Unclear

SUNDAY = 6
DAY_PARTS = {"days_ahead", "weeks_ahead", "months_ahead", "years_ahead", "weekday", "year", "month", "day"}
# A date this recent is more likely a mistake than a plan for next year.
RECENT_PAST = timedelta(days=7)


def named_day(parts: TimeParts, today: date) -> date | None:
    """Return the day that the parts name, if any. Raise `Unclear` if they name it in ways that disagree."""
    if DAY_PARTS.isdisjoint(parts):
        return None
    days = set()
    if "days_ahead" in parts:
        days.add(today + timedelta(days=parts["days_ahead"]))
    if parts.keys() & {"day", "months_ahead", "years_ahead"}:
        days.add(_by_date(parts, today))
    if "weeks_ahead" in parts:
        days.add(_by_week(parts, today))
    elif not days:
        days.add(_by_weekday(parts, today))
    day = days.pop()
    if days or day < today or parts.get("weekday", day.weekday()) != day.weekday():
        raise Unclear
    if "which" in parts and (day - today).days > (13 if parts["which"] == "next" else 7):
        raise Unclear
    return day


def _by_date(parts: TimeParts, today: date) -> date:
    if "day" not in parts:
        raise Unclear
    day = parts["day"]
    if "month" not in parts:
        if "years_ahead" in parts:
            raise Unclear
        years, month = divmod(today.month - 1 + parts.get("months_ahead", day < today.day), 12)
        return _date(today.year + years, month + 1, day)
    if "months_ahead" in parts or parts.keys() >= {"year", "years_ahead"}:
        raise Unclear
    month = parts["month"]
    if parts.keys() & {"year", "years_ahead"}:
        return _date(parts.get("year", today.year + parts.get("years_ahead", 0)), month, day)
    earliest = today - RECENT_PAST
    return _date(earliest.year + ((month, day) < (earliest.month, earliest.day)), month, day)


def _date(year: int, month: int, day: int) -> date:
    try:
        return date(year, month, day)
    except ValueError:
        raise Unclear from None


def _by_week(parts: TimeParts, today: date) -> date:
    # On a Sunday, people disagree on whether the new week has begun.
    if "weekday" not in parts or (today.weekday() == SUNDAY and parts["weeks_ahead"]):
        raise Unclear
    return today + timedelta(weeks=parts["weeks_ahead"], days=parts["weekday"] - today.weekday())


def _by_weekday(parts: TimeParts, today: date) -> date:
    ahead = parts["weekday"] - today.weekday()
    match parts.get("which"):
        case "this":
            return today + timedelta(days=ahead % 7 if today.weekday() == SUNDAY else ahead)
        case "next" if ahead == 0 or (ahead < 0 and today.weekday() != SUNDAY):
            # Only here are "the next one to come" and "the one in next week" the same day.
            return today + timedelta(days=ahead + 7)
        case "coming" | None if ahead:
            return today + timedelta(days=ahead % 7)
    raise Unclear
