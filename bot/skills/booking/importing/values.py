"""Parses numbers, flags, durations and time zones as people write them."""

import re
from datetime import timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.runtime.importing.report import RowError, quoted
from bot.sdk.text import normalized

NOTHING = {"", "-", "–", "—", "n/a", "na", "nan", "none", "null"}
YES = {"true", "yes", "y", "1", "x", "private", "wahr", "ja", "vrai", "verdadero", "是"}
NO = {"false", "no", "n", "0", "public", "falsch", "nein", "faux", "falso", "否"}

MAX_PEOPLE = 100_000
HEADCOUNT = re.compile(r"(\d{1,3}(?:[,.' ]\d{3})+|\d{1,6})(?:[.,]00?)? ?(?:seats?|people|persons?|pax|人)?")
SCIENTIFIC = re.compile(r"\d(?:[.,]\d{1,15})?e\+0\d")  # as Excel saves a cell in that format
AMOUNT = re.compile(r"(\d{1,6}(?:[.,]\d+)?) ?([^\W\d]*)(?:,? and |,? )?")
UNITS = {
    unit: timedelta(minutes=minutes)
    for minutes, units in {
        1: "m min mins minute minutes 分钟 分鐘",
        60: "h hr hrs hour hours std 小时 小時",
        1440: "d day days 天",
        10080: "w week weeks",
    }.items()
    for unit in units.split()
}
SURELY_MINUTES = 10  # a smaller number with no unit may well be hours


def folded(text: str) -> str:
    """Return the text for comparing: in lower case, with one width of letters and single spaces."""
    return normalized(text).casefold()


def headcount(name: str, text: str) -> int | None:
    """Return the number of people, or None for an empty cell and for 0, which MRBS writes where none is set."""
    if (written := folded(text)) in NOTHING:
        return None
    if SCIENTIFIC.fullmatch(written) and (number := float(written.replace(",", "."))).is_integer():
        written = str(int(number))
    match = HEADCOUNT.fullmatch(written)
    if not match or (count := int(re.sub(r"\D", "", match[1]))) > MAX_PEOPLE:
        raise RowError(f"{name} {quoted(text)} is no whole number up to {MAX_PEOPLE:,}")
    return count or None


def flag(name: str, text: str) -> bool:
    if (written := folded(text)) not in YES and written not in NO and written not in NOTHING:
        raise RowError(f"{name} {quoted(text)} is neither yes nor no")
    return written in YES


def length(text: str, unit: str = "") -> timedelta:
    """Return a duration such as "1:30", "90 min" or "1 hours 30 minutes". `unit` is the column's own, if it has one."""
    written = re.sub(r"^pt|(?<=\d)h(?=\d\d$)", lambda found: ":" if found.start() else "", folded(text))
    if clock := re.fullmatch(r"(\d{1,4}):([0-5]\d)(?::00)?", written):
        return timedelta(hours=int(clock[1]), minutes=int(clock[2]))
    amounts = [(float(number.replace(",", ".")), own or unit) for number, own in AMOUNT.findall(written)]
    if len(amounts) == 1 and not amounts[0][1] and amounts[0][0] >= SURELY_MINUTES:
        amounts = [(amounts[0][0], "minutes")]
    if not amounts or AMOUNT.sub("", written) or any(own not in UNITS for _, own in amounts):
        raise RowError(f"duration {quoted(text)} cannot be read; write it with its unit, as in 90 min or 1.5 hours")
    return timedelta(minutes=round(sum(number * UNITS[own].total_seconds() for number, own in amounts) / 60))


def zone(text: str) -> ZoneInfo:
    """Return the time zone with this IANA or Windows name, in any letter case."""
    if not (name := _zone_names().get(folded(text))):
        raise RowError(f"time zone {quoted(text)} is unknown; write its IANA name, such as Europe/Berlin")
    return ZoneInfo(name)


@cache
def _zone_names() -> dict[str, str]:
    from babel.core import get_global

    names = {name: name for name in available_timezones()} | dict(get_global("windows_zone_mapping"), UTC="UTC")
    return {folded(written): name for written, name in names.items()}
