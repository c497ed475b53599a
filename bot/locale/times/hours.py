"""Decides whether a clock time is in the morning or the afternoon. Times are minutes after the named day's start."""

from bot.locale.times.grammar import AM, NIGHT, ClockTime, DayPeriod, TimeParts, Unclear

HOUR = 60
HALF_DAY = 12 * HOUR
DAY = 24 * HOUR
OFFICE_HOURS = range(7, 19)


def start_minute(parts: TimeParts) -> int:
    start, end, period = parts["start"], parts.get("end"), parts.get("period")
    hours = _hours(start, period)
    if end and end.period and parts.get("shares_period") and not start.period and 1 <= start.hour <= 12:
        minute = _start_before(start, end)
        if (minute - start.minute) // HOUR not in hours:
            raise Unclear
        return minute
    if len(hours) > 1:
        if end and end.hour > 12 and start.hour < OFFICE_HOURS.start:  # "5:00-18:00"
            raise Unclear
        hours = [hour for hour in hours if hour in OFFICE_HOURS]
    if not hours or (start.hour == 12 and hours[0] == 0 and start.minute <= 0):  # which end of the day is "12am"?
        raise Unclear
    return hours[0] * HOUR + start.minute


def end_minute(start: int, end: ClockTime) -> int:
    """Return the first time after `start` at which the clock shows `end`. Raise `Unclear` if it is implausible."""
    hours = _hours(end)
    waits = [(hour * HOUR + end.minute - start) % DAY for hour in hours]
    if not waits or 0 in waits:
        raise Unclear
    minute = start + min(waits)
    if len(hours) > 1:
        # "10pm to 1" runs over midnight, "5 to 3" does not.
        late = start >= (19 if minute == DAY else 21) * HOUR and minute <= DAY + 3 * HOUR
        plausible = late or (minute < DAY and min(waits) <= 11 * HOUR)
    elif end.hour == 12 and end.period == AM:  # in "10am-12am" it is often meant as noon
        plausible = start >= HALF_DAY
    else:
        plausible = minute <= DAY or min(waits) <= HALF_DAY
    if not plausible:
        raise Unclear
    return minute


def _start_before(start: ClockTime, end: ClockTime) -> int:
    """Return the start of "2-3pm", "11-1pm" or "11-1am", as the nearest such time before the end."""
    ends = _hours(end)
    if not ends or (end.hour == 12 and end.period == AM):
        raise Unclear
    last = ends[0] * HOUR + end.minute
    wait = (last - start.hour * HOUR - start.minute) % HALF_DAY
    minute = (last - wait) % DAY
    crosses_twelve = wait > last % HALF_DAY
    starts_early = minute % HALF_DAY < OFFICE_HOURS.start * HOUR
    ends_late = 6 * HOUR < last < HALF_DAY
    if minute < HOUR or (crosses_twelve and (starts_early or ends_late)):  # "4-3pm" and "10-9am" are mistakes
        raise Unclear
    return minute


def _hours(clock: ClockTime, period: DayPeriod | None = None) -> list[int]:
    """Return the hours of the day that a clock time may mean."""
    if clock.hour > 24 or clock.minute >= HOUR or (clock.hour == 24 and clock.minute > 0):
        return []
    periods = [one for one in (clock.period, period) if one]
    if clock.hour in (0, 12) and NIGHT in periods:
        return [24] if all(one in (NIGHT, AM) for one in periods) else []
    on_24_hour_clock = not 1 <= clock.hour <= 12 or (clock.padded and not periods)
    hours = [clock.hour] if on_24_hour_clock else [clock.hour % 12, clock.hour % 12 + 12]
    return [hour for hour in hours if all(hour in one.hours for one in periods)]
