"""Keyword matching: how much of a question a passage covers, with rare words counting for more."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from bot.skills.handbook.passages import Passage
from bot.skills.handbook.words import HAN, terms

ONE_MENTION = 0.8  # of a full match, which takes a heading or many mentions
UNKNOWN_PAIR = 0.35  # two neighbouring Chinese characters that the handbook never joins are mostly not a word


class KeywordIndex:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self._count = len(passages)
        self._matches: dict[str, dict[int, float]] = {}  # by term, then by the passage's place
        for place, passage in enumerate(passages):
            strengths = {term: 1 - (1 - ONE_MENTION) / n for term, n in Counter(terms(passage.prose)).items()}
            for term, strength in (strengths | dict.fromkeys(terms(passage.topic), 1.0)).items():
                self._matches.setdefault(term, {})[place] = strength

    def coverage(self, query: str) -> list[float]:
        """From 0 to 1 for each passage. A word that the handbook lacks counts against them all."""
        covered = [0.0] * self._count
        for term, share in self.shares(query).items():
            for place, strength in self._matches.get(term, {}).items():
                covered[place] += strength * share
        return covered

    def shares(self, query: str) -> dict[str, float]:
        """How much of the question each term is. They add up to less than 1 if all are common, which shows little."""
        weights = {term: self._weight(term) for term in terms(query)}
        whole = max(sum(weights.values()), self._rarity(1))
        return {term: weight / whole for term, weight in weights.items()}

    def _weight(self, term: str) -> float:
        holders = len(self._matches.get(term, ()))
        rarity = self._rarity(max(holders, 1))
        return rarity * UNKNOWN_PAIR if not holders and re.fullmatch(f"[{HAN}]{{2}}", term) else rarity

    def _rarity(self, holders: int) -> float:
        return math.log(1 + (self._count + 1) / holders)
