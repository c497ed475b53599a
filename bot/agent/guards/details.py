"""Finds the rooms, days, times and ids that a text names, however they are spelled."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import IntEnum, auto
from functools import lru_cache

from bot.agent.guards.labels import CLOCK_TIME, DATE, MONTH
from bot.agent.guards.numerals import FLAGS, numerals

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
DAYS_AHEAD = {
    "day after tomorrow|[后後]天": 2,
    "tomorrow|明[天日早晚]": 1,
    "today|tonight|this (?:morning|afternoon|evening)|今[天日早晚]": 0,
    "yesterday|昨[天日晚]": -1,
}
PARTS_OF_AN_HOUR = {"half past": 30, "quarter past": 15, "quarter to": -15}
NOON = 12 * 60
LONGEST_PERIOD = 366  # in days

ID = re.compile(r"\b(?!UTF|SHA|ISO|GPT|COVID)[A-Z]{1,5}-\d{3,}\b", re.ASCII)
STAMP = re.compile(r"(?<!\d)\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::[\d.]+)?(?:Z|[+-]\d\d:\d\d)?)?")
RELATIVE_DAY = re.compile("|".join(f"({words})" for words in DAYS_AHEAD), FLAGS)
WEEKDAY = re.compile(
    r"\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?|(?-i:Mon|Tues?|Wed|Thu(?:rs?)?|Fri|Sat|Sun))\b"
    r"|(?P<next>下[个個]?)?(?:星期|[周週]|[礼禮]拜)(?P<han>[一二三四五六日天])(?![天次])",
    FLAGS,
)
ORDINAL_DAY = re.compile(r"\bthe (\d\d?)(?:st|nd|rd|th)\b(?! (?!at\b|from\b|in\b|and\b)[a-z])", FLAGS)
SURELY_A_TIME = re.compile(r":\d\d|[ap]\.?m\b|o'clock|noon|midday|[点點]", FLAGS)
ENDS_A_PHRASE = re.compile(r" ?(?:[^\w\s%]|$|(?:on|in|to|for|today|tomorrow|and|or|instead)\b)", FLAGS)
UNTIL = re.compile(r"(?:\b(?:until|till|before|ends? at)|直到) ?$", FLAGS)
BEFORE = re.compile(" ?(?:[结結]束|[之以]?前)")
SEATS = re.compile(
    r"\b(?:seats|holds|fits|capacity(?: of|:)?) (?:up to )?(\d{1,4})\b|\b(\d{1,4})[ -]seats?\b"
    r"|(?:容[纳納]|坐) ?(\d{1,4})",
    FLAGS,
)


class Kind(IntEnum):
    NAME = auto()
    ID = auto()
    DAY = auto()
    START = auto()
    END = auto()
    SEATS = auto()


Value = tuple[Kind, str | int]


@dataclass(frozen=True)
class Detail:
    """Something that a text names: what it may mean, and what it bears out where the text is a source."""

    kind: Kind
    start: int
    end: int
    meanings: frozenset[Value]  # "at 2" may be 02:00 or 14:00
    implies: frozenset[Value] = frozenset()  # a date also bears out its weekday


class Names:
    """The skills' proper names, such as those of rooms. An alias stands for the name that it is mapped to."""

    def __init__(self, lists: Iterable[Iterable[str]] = ()) -> None:
        self._meant: dict[str, str] = {}
        for names in lists:
            pairs = names.items() if isinstance(names, Mapping) else ((name, name) for name in names)
            self._meant |= _in_lower_case(tuple(pairs))

    def find(self, text: str) -> list[Detail]:
        """Return the names in the text, but none that is part of a longer name or word."""
        found: list[Detail] = []
        lowered = text.replace("İ", "I").lower()  # the one letter that would grow longer
        for name in sorted((name for name in self._meant if name in lowered), key=len, reverse=True):
            for match in re.finditer(rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])", lowered):
                if not any(other.start <= match.start() < other.end for other in found):
                    found.append(_detail(Kind.NAME, match, [self._meant[name]]))
        return found


@lru_cache(maxsize=16)  # since every answer is checked against the same names, which may be thousands
def _in_lower_case(pairs: tuple[tuple[str, str], ...]) -> Mapping[str, str]:
    return {name.lower(): meant.lower() for name, meant in pairs if len(name) > 1 and not name.isdigit()}


def details(text: str, names: Names, now: datetime) -> list[Detail]:
    """Return the text's details in their order. `now` is in the person's zone, and the text is NFKC-normalized."""
    found = [*names.find(text), *(_detail(Kind.ID, match, [match[0]]) for match in ID.finditer(text.upper()))]
    for match in STAMP.finditer(text):
        if moment := _moment(match[0], now):
            found.append(_day(match, [moment.date()]))
            found += _times(match, [[moment.hour * 60 + moment.minute]]) if len(match[0]) > 10 else []
    text = STAMP.sub(lambda match: "…" * len(match[0]), text)
    found += (_detail(Kind.SEATS, match, [int(match[match.lastindex or 0])]) for match in SEATS.finditer(text))
    found += _days(text, now.date())
    for match in CLOCK_TIME.finditer(DATE.sub(lambda match: "…" * len(match[0]), text)):
        if SURELY_A_TIME.search(match[0]) or ENDS_A_PHRASE.match(text, match.end()):
            found += _times(match, _minutes(match[0]), is_end=_is_an_end(text, match))
    return sorted(found, key=lambda detail: detail.start)


def period(stamps: Iterable[str], now: datetime) -> set[Value]:
    """Return the days and times from the first of these ISO stamps to the last, if there are several."""
    moments = sorted(moment for stamp in stamps if (moment := _moment(stamp, now)))
    if len(moments) < 2:
        return set()
    first, last = moments[0], moments[-1]
    length = min((last.date() - first.date()).days, LONGEST_PERIOD)
    days = {value for ahead in range(length + 1) for value in _ways_to_name(first.date() + timedelta(ahead))}
    if length:
        return days | _between(0, 2 * NOON)
    return days | _between(first.hour * 60 + first.minute, last.hour * 60 + last.minute)


def _detail(kind: Kind, match: re.Match[str], values: Iterable[str | int], implies: Iterable[Value] = ()) -> Detail:
    meanings = frozenset((kind, value) for value in values)
    return Detail(kind, *match.span(), meanings, meanings.union(implies))


def _moment(stamp: str, now: datetime) -> datetime | None:
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(stamp)
        return moment.astimezone(now.tzinfo) if moment.tzinfo else moment.replace(tzinfo=now.tzinfo)
    return None


def _days(text: str, today: date) -> Iterator[Detail]:
    for match in RELATIVE_DAY.finditer(text):
        yield _day(match, [today + timedelta(list(DAYS_AHEAD.values())[(match.lastindex or 1) - 1])])
    for match in WEEKDAY.finditer(text):
        weekday = (
            min("一二三四五六日天".index(match["han"]), 6) if match["han"] else WEEKDAYS.index(match[0][:3].lower())
        )
        if match["next"]:
            yield _day(match, [today + timedelta(7 + weekday - today.weekday())])
        else:
            coming = today + timedelta((weekday - today.weekday()) % 7)
            yield _detail(Kind.DAY, match, [WEEKDAYS[weekday]], _ways_to_name(coming))
    for match in ORDINAL_DAY.finditer(text):
        yield _detail(Kind.DAY, match, [int(match[1])])
    for match in DATE.finditer(text):
        if dates := _dates(match[0], today):
            yield _day(match, dates)


def _dates(written: str, today: date) -> list[date]:
    """Return the dates that this may be, each in the year that is nearest. "1/9" may be either way round."""
    numbers = [int(number) for number in re.findall(r"\d+", _in_digits(written)) if int(number) <= 31]
    if month := MONTH.search(written):
        pairs = [(MONTHS.index(month[0][:3].lower()) + 1, day) for day in numbers]
    elif "月" in written:
        pairs = [(numbers[0], day) for day in numbers[1:]]
    elif len(numbers) > 1 and written not in ("24/7", "1/2", "1/3", "2/3", "1/4", "3/4"):
        pairs = [(numbers[0], numbers[1]), (numbers[1], numbers[0])]
    else:
        return []
    dates = []
    for pair in pairs:
        with suppress(ValueError):
            this_year = date(today.year, *pair)
            dates.append(date(today.year - round((this_year - today).days / 365), *pair))
    return dates


def _day(match: re.Match[str], dates: list[date]) -> Detail:
    implied = [value for day in dates for value in _ways_to_name(day)]
    return _detail(Kind.DAY, match, [f"{day:%m-%d}" for day in dates], implied)


def _ways_to_name(day: date) -> list[Value]:
    return [(Kind.DAY, f"{day:%m-%d}"), (Kind.DAY, WEEKDAYS[day.weekday()]), (Kind.DAY, day.day)]


def _minutes(written: str) -> list[list[int]]:
    """Return what each time in a phrase may be, in minutes of the day."""
    digits = re.sub(r" ?[点點时時] ?(?=\d)", ":", _in_digits(re.sub("(?<=[点點])半", "30", written)))
    digits = re.sub("noon|midday", "12", digits.lower())
    if spoken := re.match(rf"({'|'.join(PARTS_OF_AN_HOUR)}) (\d+)", digits):
        hour, minute = divmod(60 * int(spoken[2]) + PARTS_OF_AN_HOUR[spoken[1]], 60)
        digits = f"{hour}:{minute}{digits[spoken.end() :]}"
    times = []
    for hour, minute, half in re.findall(r"(\d\d?)(?:[:. ](\d\d?))?(?::\d\d)? ?([ap](?=\.?m))?", digits):
        if half:
            hours = [int(hour) % 12 + 12 * (half == "p")]
        else:
            hours = [int(hour)] if hour[0] == "0" or int(hour) >= 12 else [int(hour), int(hour) + 12]
        times.append([60 * one + int(minute or 0) for one in hours])
    return times


def _times(match: re.Match[str], times: list[list[int]], *, is_end: bool = False) -> list[Detail]:
    """Return the two ends of a range, or else each time by itself, which as a source may be a start or an end."""
    if len(times) == 2 and not re.search(r" (?:or|and) ", match[0].replace(" and ", " ", "between" in match[0])):
        ranges = [(start, end) for start in times[0] for end in times[1] if start < end]
        start, end = min(ranges, key=lambda pair: (pair[1] - pair[0], pair[0] < 7 * 60), default=(0, 2 * NOON))
        covered = _between(start, end)
        return [_detail(Kind.START, match, times[0], covered), _detail(Kind.END, match, times[1], covered)]
    kind = Kind.END if is_end else Kind.START
    return [_detail(kind, match, one, [(way, at) for way in (Kind.START, Kind.END) for at in one]) for one in times]


def _is_an_end(text: str, time: re.Match[str]) -> bool:
    lead_ins = (text[max(time.start() - 10, 0) : time.start()], time[0].split()[0])
    return any(map(UNTIL.search, lead_ins)) or bool(BEFORE.match(text, time.end()))


def _between(start: int, end: int) -> set[Value]:
    """Return the starts and ends that a range bears out: its own, and each multiple of five minutes inside it."""
    inside = range(start - start % 5 + 5, end, 5)
    return {(Kind.START, at) for at in (start, *inside)} | {(Kind.END, at) for at in (*inside, end)}


def _in_digits(written: str) -> str:
    """Return a date or a time with its number words in digits."""
    pieces = re.split(r"([点點])", written)  # 三点十五 is no decimal here
    for place, piece in enumerate(pieces):
        for numeral in reversed([numeral for numeral in numerals(piece) if not numeral.in_digits]):
            piece = f"{piece[: numeral.start]}{min(numeral.values)}{piece[numeral.end :]}"
        pieces[place] = piece
    return "".join(pieces)
