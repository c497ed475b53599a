"""Checks that each number in the model's answer comes from the person, from Steward or from a tool."""

import json
import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import pairwise

from bot.agent.guards.evidence import Evidence, ToolResult
from bot.agent.guards.labels import without_labels
from bot.agent.guards.numerals import NUMBER, Numeral, is_figure_of_speech, numerals
from bot.contract.tools import ReadTool
from bot.locale.text import one_width

FACTORS = {Decimal(factor) for factor in (7, 12, 24, 52, 60, 100, 365, 1000, 1440, 3600)}
STAMP = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d")
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
LOCAL_TIME = re.compile(rf"^Local time: \w+ ({ISO_DATE.pattern}) (\d\d:\d\d)", re.MULTILINE)
RANDOM_ID = re.compile(r"\b[A-Z][A-Z0-9]{9}\b")  # whose digits would bear out a count by chance
AFTERNOON = re.compile(r"(?<![0-9:])(1[3-9]|2[0-3]):[0-5][0-9]")
LIST_ITEM = re.compile(r"^[ \t]*(?:[-*•]|\d+[.)、])\s*\S", re.MULTILINE)
IMPLIED_NUMBERS = {
    r"half an hour|(?<![个個])半[个個]?小[时時]": "30 minutes, 0.5",
    r"\b(?:an?|per|each|every|next|last) (?=hour|day|week|month|year)": "1 ",
    r"(?<!and a )\bhalf\b|\bhalve|半(?=天|年)|一半": "50%, 2",
    r"\b(?:twice|double|couple|pair|both)\b": "2",
    r"\bfortnight": "2 weeks",
}


@dataclass
class Sources:
    """The numbers that a conversation's evidence contains."""

    amounts: set[Decimal] = field(default_factory=set)
    minutes: set[Decimal] = field(default_factory=set)  # each length of time, so that it may be given in any unit
    lengths: set[Decimal] = field(default_factory=set)  # their numbers, which bear out no other unit of time
    # The numbers inside dates, times and ids. They are no source for a measure: 09:00 does not support "9 days".
    labels: set[Decimal] = field(default_factory=set)

    @classmethod
    def of(cls, evidence: Evidence) -> "Sources":
        sources = cls()
        for text in evidence.words:
            sources._add_text(text)
        for result in evidence.results:
            sources._add_result(result)
        sources.minutes.update(_from_now(evidence))
        return sources

    def find_unsourced(self, answer: str) -> list[str]:
        """Return the answer's numbers that have no source, as they are written there."""
        text = without_labels(re.sub(r"\*\*|__|`", "", _normalize(answer)))
        own_items = len(LIST_ITEM.findall(answer))
        unsourced = (
            numeral.written
            for numeral in self._unsupported(text)
            if not is_figure_of_speech(numeral, text)
            and (numeral.is_measure or not (numeral.values & self.labels or own_items in numeral.values))
        )
        return list(dict.fromkeys(unsourced))

    def _unsupported(self, text: str) -> Iterator[Numeral]:
        """Yield the text's numbers that are neither a known length of time nor a rounding of a known amount."""
        unitless, plain = sorted(self.amounts), sorted(self.amounts | self.lengths)
        with_percentages = sorted([*plain, *(amount * 100 for amount in plain if amount < 1)])
        for numeral in numerals(text):
            if numeral.minutes and any(value * numeral.minutes in self.minutes for value in numeral.values):
                continue
            amounts = unitless if numeral.minutes else with_percentages if numeral.is_percent else plain
            pairs = ((amount, value) for value in numeral.values for amount in _neighbours(amounts, value))
            if not any(_rounds_to(amount, value, numeral.scale) for amount, value in pairs):
                yield numeral

    def _add_text(self, text: str) -> None:
        text = RANDOM_ID.sub("…", _normalize(text))
        self.labels.update(Decimal(digits) for digits in re.findall(r"[0-9]+", text))
        self.labels.update(Decimal(int(hour) - 12) for hour in AFTERNOON.findall(text))  # 14:00 is also 2
        self.labels.update(value for numeral in numerals(text) for value in numeral.values)
        for phrase, spelled in IMPLIED_NUMBERS.items():
            text = re.sub(phrase, spelled, text, flags=re.IGNORECASE)
        plain = without_labels(re.sub(r"\*\*|__|`", "", text))
        for numeral in numerals(plain):
            (self.lengths if numeral.minutes else self.amounts).update(numeral.values)
            if numeral.minutes:
                self.minutes.update(value * numeral.minutes for value in numeral.values)
            if numeral.is_percent:
                self.amounts.update(value / 100 for value in numeral.values)
                self.labels.update(1 + sign * value / 100 for value in numeral.values for sign in (1, -1))

    def _add_result(self, result: ToolResult) -> None:
        """Add a tool result's numbers, except any that only echo the model's own arguments."""
        given = [_normalize(str(leaf)) for leaf in _leaves(result.arguments)]
        tool = result.tool
        if isinstance(tool, ReadTool) and tool.computes and (result.failed or not all(map(self._is_grounded, given))):
            return
        found = Sources()
        if isinstance(tool, ReadTool) and tool.computes:  # so that the sum can be shown, with a factor such as 12
            self.labels.update(value for text in given for numeral in numerals(text) for value in numeral.values)
        for leaf in _leaves(result.data):
            if not (isinstance(leaf, str) and _normalize(leaf) in given):
                found._add_text(str(leaf))
        found.amounts.update(map(Decimal, _counts(result.data)))
        if not _has_records(result):
            echo = Sources()
            is_taken_up = result.is_write and not result.failed  # so that an amount in it is what Steward asked for
            echo._add_text(" ; ".join(text for text in given if not (is_taken_up and NUMBER.fullmatch(text))))
            echoed = echo.amounts | echo.lengths
            found = Sources(
                found.amounts - echoed, found.minutes - echo.minutes, found.lengths - echoed, found.labels - echoed
            )
        self.amounts |= found.amounts
        self.lengths |= found.lengths
        self.labels |= found.labels
        self.minutes |= found.minutes | set(_spans(json.dumps([result.arguments, result.data])))

    def _is_grounded(self, expression: str) -> bool:
        """Return whether each operand has a source. A factor such as 24 needs none, nor does the 1 in `1 + rate`."""
        expression = re.sub(r",\s*\d\s*\)", ")", expression)  # the places to round to
        for numeral in self._unsupported(expression):
            before, after = expression[: numeral.start].rstrip(), expression[numeral.end :].lstrip()
            is_factor = before.endswith(tuple("*/×÷")) or after.startswith(tuple("*×"))
            is_whole = before.endswith("(") and after.startswith(tuple("+-"))
            constants = (FACTORS if is_factor else set()) | ({1} if is_whole else set())
            if not any(numeral.values & known for known in (constants | {0}, self.labels, self.minutes)):
                return False
        return True


def _has_records(result: ToolResult) -> bool:
    """Return whether a look-up listed records. Their numbers are sources even if the model searched for them."""
    lists = isinstance(result.data, list) or any(_counts(result.data))
    return isinstance(result.tool, ReadTool) and not result.failed and lists


def _neighbours(ordered: list[Decimal], value: Decimal) -> list[Decimal]:
    """Return the nearest number on each side of the value."""
    at = bisect(ordered, value)
    return ordered[max(at - 1, 0) : at + 1]


def _rounds_to(amount: Decimal, value: Decimal, scale: int) -> bool:
    """Return whether `value` is a fair rounding of `amount`, as 33.33 is of 33.333, and 1.2k of 1,234."""
    written = value if scale == 1 else (value / scale).normalize()
    half_step = Decimal(scale).scaleb(min(int(written.as_tuple().exponent), 0)) / 2
    return abs(amount - value) <= min(half_step, amount / 20)


def _leaves(data: object) -> Iterator[object]:
    if isinstance(data, dict | list):
        for inner in data.values() if isinstance(data, dict) else data:
            yield from _leaves(inner)
    elif data is not None and not isinstance(data, bool):
        yield data


def _counts(data: object) -> Iterator[int]:
    """Yield the length of each list in the data, and how many of its items share each value."""
    if isinstance(data, list):
        yield len(data)
        pairs = Counter((key, str(value)) for item in data if isinstance(item, dict) for key, value in item.items())
        yield from pairs.values()
    if isinstance(data, dict | list):
        for inner in data.values() if isinstance(data, dict) else data:
            yield from _counts(inner)


def _spans(text: str) -> Iterator[Decimal]:
    """Yield the minutes between each timestamp in the text and the next."""
    for start, end in pairwise(STAMP.findall(text)):
        with suppress(ValueError):
            yield Decimal(abs(datetime.fromisoformat(end) - datetime.fromisoformat(start)) // timedelta(minutes=1))


def _from_now(evidence: Evidence) -> Iterator[Decimal]:
    """Yield the minutes from the clock to each time in a tool's result, and from today to each date."""
    for today, time in LOCAL_TIME.findall("\n".join(evidence.words))[-1:]:
        found = json.dumps([result.data for result in evidence.results])
        for day in ISO_DATE.findall(found):
            yield from _spans(f"{today}T00:00 {day}T00:00")
        for stamp in STAMP.findall(found):
            yield from _spans(f"{today}T{time} {stamp}")


def _normalize(text: str) -> str:
    return one_width(text).strip()
