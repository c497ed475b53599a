"""The parts that a phrase about time can have, and the parser that cuts a phrase into them."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal, TypedDict


class Unclear(Exception):
    """The phrase has no meaning, or more than one."""


@dataclass(frozen=True)
class DayPeriod:
    """A period of the day, such as the evening.

    `window` is the hours that it means on its own. `hours` is those that it may be said with, and is wider, as in "4 in
    the evening".
    """

    window: tuple[int, int]
    hours: range


AM = DayPeriod((0, 12), range(12))
PM = DayPeriod((12, 24), range(12, 24))
SMALL_HOURS = DayPeriod((0, 6), range(7))
MORNING = DayPeriod((6, 12), range(4, 12))
MIDDAY = DayPeriod((12, 14), range(11, 15))
AFTERNOON = DayPeriod((12, 18), range(12, 20))
EVENING = DayPeriod((17, 24), range(16, 24))
NIGHT = DayPeriod((18, 24), range(17, 25))


@dataclass(frozen=True)
class ClockTime:
    hour: int
    minute: int = 0  # below zero for "quarter to"
    period: DayPeriod | None = None
    padded: bool = False  # "07:30" is on the 24-hour clock, "7:30" may not be


class TimeParts(TypedDict, total=False):
    """What a phrase says about a time. The keys are in the order in which it says them."""

    days_ahead: int
    weeks_ahead: int
    months_ahead: int
    years_ahead: int
    weekday: int  # Monday is 0
    which: Literal["this", "next", "coming"]
    year: int
    month: int
    day: int
    period: DayPeriod
    start: ClockTime
    end: ClockTime
    shares_period: bool  # the end's "pm" applies to the start too, as in "2-3pm"
    delay: timedelta
    length: timedelta


Rule = Callable[[re.Match[str]], TimeParts]

# Never cut "14:30", "2-3pm" or a word in two.
INSIDE_A_WORD = re.compile(r"[a-z0-9:./'-]{2}")


class Grammar:
    """A language's patterns for the pieces of a phrase, which may come in any order."""

    def __init__(self, rules: Mapping[str, Rule]) -> None:
        self._rules = [(re.compile(pattern, re.ASCII), rule) for pattern, rule in rules.items()]

    def read(self, text: str) -> TimeParts:
        """Return the parts of the reading of `text` with the fewest pieces. A tie, as in "3 may 4", is `Unclear`."""
        cuts = [at for at in range(1, len(text) + 1) if not INSIDE_A_WORD.match(text, at - 1)]
        readings = list(self._readings(text, cuts, 0, {}, 0))
        fewest = min((pieces for pieces, _ in readings), default=0)
        best = [parts for pieces, parts in readings if pieces == fewest]
        if not best or any(parts != best[0] for parts in best):
            raise Unclear
        return best[0]

    def _readings(
        self, text: str, cuts: list[int], at: int, known: TimeParts, pieces: int
    ) -> Iterator[tuple[int, TimeParts]]:
        """Yield each way to read the text from `at` on without stating a part twice, with its count of pieces."""
        if at == len(text):
            yield pieces, known
            return
        at += text[at] == " "
        for pattern, rule in self._rules:
            if not pattern.match(text, at):
                continue
            for cut in cuts:
                if cut > at and (match := pattern.fullmatch(text, at, cut)):
                    parts = rule(match)
                    if known.keys().isdisjoint(parts):
                        yield from self._readings(text, cuts, cut, known | parts, pieces + 1)


def numeric_date(first: str, second: str, year: str | None) -> TimeParts:
    """Return the date in 25/12 or 12/25. Raise `Unclear` for one like 03/04."""
    month, day = sorted((int(first), int(second)))
    if month != day <= 12:
        raise Unclear
    return calendar_date(year, month, day)


def calendar_date(year: str | None, month: int, day: int) -> TimeParts:
    return {"year": int(year), "month": month, "day": day} if year else {"month": month, "day": day}
