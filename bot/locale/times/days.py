"""Finds the day that a phrase names."""

from datetime import date, timedelta

from bot.locale.times.grammar import Facts, Unclear

SUNDAY = 6
DAY_FACTS = {"days_ahead", "weeks_ahead", "months_ahead", "years_ahead", "weekday", "year", "month", "day"}
# A date this recent is more likely a slip than a plan for next year.
JUST_GONE = timedelta(days=7)


def named_day(facts: Facts, today: date) -> date | None:
    """Return the day, or None where the phrase names none. Where it names one in several ways, they must agree."""
    if DAY_FACTS.isdisjoint(facts):
        return None
    days = set()
    if "days_ahead" in facts:
        days.add(today + timedelta(days=facts["days_ahead"]))
    if facts.keys() & {"day", "months_ahead", "years_ahead"}:
        days.add(_by_date(facts, today))
    if "weeks_ahead" in facts:
        days.add(_by_week(facts, today))
    elif not days:
        days.add(_by_weekday(facts, today))
    day = days.pop()
    if days or day < today or facts.get("weekday", day.weekday()) != day.weekday():
        raise Unclear
    if "which" in facts and (day - today).days > (13 if facts["which"] == "next" else 7):
        raise Unclear
    return day


def _by_date(facts: Facts, today: date) -> date:
    if "day" not in facts:
        raise Unclear
    day = facts["day"]
    if "month" not in facts:
        if "years_ahead" in facts:
            raise Unclear
        years, month = divmod(today.month - 1 + facts.get("months_ahead", day < today.day), 12)
        return _date(today.year + years, month + 1, day)
    if "months_ahead" in facts or facts.keys() >= {"year", "years_ahead"}:
        raise Unclear
    month = facts["month"]
    if facts.keys() & {"year", "years_ahead"}:
        return _date(facts.get("year", today.year + facts.get("years_ahead", 0)), month, day)
    earliest = today - JUST_GONE
    return _date(earliest.year + ((month, day) < (earliest.month, earliest.day)), month, day)


def _date(year: int, month: int, day: int) -> date:
    try:
        return date(year, month, day)
    except ValueError:
        raise Unclear from None


def _by_week(facts: Facts, today: date) -> date:
    # On a Sunday, people disagree on whether the new week has begun.
    if "weekday" not in facts or (today.weekday() == SUNDAY and facts["weeks_ahead"]):
        raise Unclear
    return today + timedelta(weeks=facts["weeks_ahead"], days=facts["weekday"] - today.weekday())


def _by_weekday(facts: Facts, today: date) -> date:
    ahead = facts["weekday"] - today.weekday()
    match facts.get("which"):
        case "this":
            return today + timedelta(days=ahead % 7 if today.weekday() == SUNDAY else ahead)
        case "next" if ahead == 0 or (ahead < 0 and today.weekday() != SUNDAY):
            # Only here are "the next one to come" and "the one in next week" the same day.
            return today + timedelta(days=ahead + 7)
        case "coming" | None if ahead:
            return today + timedelta(days=ahead % 7)
    raise Unclear
