"""The facts that a phrase can state, and how a language's rules cut a phrase into them."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal, TypedDict


class Unclear(Exception):
    """The phrase has no reading, or more than one."""


@dataclass(frozen=True)
class Part:
    """A part of the day. People stretch one when they add an hour: "5 in the evening" lies outside its window."""

    window: tuple[int, int]
    hours: range


AM = Part((0, 12), range(12))
PM = Part((12, 24), range(12, 24))
SMALL_HOURS = Part((0, 6), range(7))
MORNING = Part((6, 12), range(4, 12))
MIDDAY = Part((12, 14), range(11, 15))
AFTERNOON = Part((12, 18), range(12, 20))
EVENING = Part((17, 24), range(16, 24))
NIGHT = Part((18, 24), range(17, 25))


@dataclass(frozen=True)
class Clock:
    hour: int
    minute: int = 0  # below zero for "quarter to"
    part: Part | None = None
    padded: bool = False  # "07:30" is on the 24-hour clock, "7:30" may not be


class Facts(TypedDict, total=False):
    """What a phrase says, in the order that it says it."""

    days_ahead: int
    weeks_ahead: int
    months_ahead: int
    years_ahead: int
    weekday: int  # Monday is 0
    which: Literal["this", "next", "coming"]
    year: int
    month: int
    day: int
    part: Part
    start: Clock
    end: Clock
    shares_part: bool  # the end's "pm" speaks for the start too, as in "2-3pm"
    delay: timedelta
    length: timedelta


Rule = Callable[[re.Match[str]], Facts]

# Never cut "14:30", "2-3pm" or a word in two.
INSIDE_A_WORD = re.compile(r"[a-z0-9:./'-]{2}")


class Grammar:
    """Patterns for the pieces of a phrase, which may come in any order."""

    def __init__(self, rules: Mapping[str, Rule]) -> None:
        self._rules = [(re.compile(pattern, re.ASCII), rule) for pattern, rule in rules.items()]

    def read(self, text: str) -> Facts:
        """Cut all of `text` into the fewest pieces. A tie ("3 may 4") is unclear, whatever the calendar says."""
        cuts = [at for at in range(1, len(text) + 1) if not INSIDE_A_WORD.match(text, at - 1)]
        readings = list(self._readings(text, cuts, 0, {}, 0))
        fewest = min((pieces for pieces, _ in readings), default=0)
        best = [facts for pieces, facts in readings if pieces == fewest]
        if not best or any(facts != best[0] for facts in best):
            raise Unclear
        return best[0]

    def _readings(self, text: str, cuts: list[int], at: int, known: Facts, pieces: int) -> Iterator[tuple[int, Facts]]:
        if at == len(text):
            yield pieces, known
            return
        at += text[at] == " "
        for pattern, rule in self._rules:
            if not pattern.match(text, at):
                continue
            for cut in cuts:
                if cut > at and (match := pattern.fullmatch(text, at, cut)):
                    facts = rule(match)
                    if known.keys().isdisjoint(facts):
                        yield from self._readings(text, cuts, cut, known | facts, pieces + 1)


def numeric_date(first: str, second: str, year: str | None) -> Facts:
    """Read 25/12 or 12/25, but not 03/04."""
    month, day = sorted((int(first), int(second)))
    if month != day <= 12:
        raise Unclear
    return calendar_date(year, month, day)


def calendar_date(year: str | None, month: int, day: int) -> Facts:
    return {"year": int(year), "month": month, "day": day} if year else {"month": month, "day": day}
