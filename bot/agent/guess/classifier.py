"""A classifier of short texts: kernel ridge regression over their words and, with a model, their meaning.

It is trained in about a second, so no weights are stored. It is written on numpy because scikit-learn would add half
again to the memory of every process.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from bot.agent.guess.words import words_of

Embed = Callable[[str], "NDArray[np.float32] | None"]  # None for a text that the model cannot read

RIDGE = 0.2
SHARE_OF_MEANING = 0.6
PIECE = 4  # letters; a word's pieces match its other forms and its misspellings
PAIR_WEIGHT, PIECE_WEIGHT = 0.6, 0.7  # against a word's 1


class Classifier:
    """Scores a text for each label: about 1 if it is just like the label's examples, and 0 if it is like none."""

    def __init__(self, examples: Sequence[tuple[str, str]], embed: Embed = lambda text: None) -> None:
        """Train on pairs of a text and its label."""
        self._count, self._embed = len(examples), embed
        self._labels = sorted({label for _, label in examples})
        features = [_features(text) for text, _ in examples]
        self._frequency = Counter(feature for found in features for feature in found)
        postings = defaultdict(list)
        for row, found in enumerate(features):
            for feature, weight in self._weighted(found).items():
                postings[feature].append((row, weight))
        self._postings = {feature: np.array(rows, dtype=np.float32) for feature, rows in postings.items()}

        vectors = {row: vector for row, (text, _) in enumerate(examples) if (vector := embed(text)) is not None}
        self._embedded, self._vectors = np.array(list(vectors), dtype=int), np.array(list(vectors.values()))
        kernel = np.array([self._likeness(found, vectors.get(row)) for row, found in enumerate(features)])
        kernel[np.diag_indices(self._count)] += RIDGE
        self._weights = np.linalg.solve(kernel, [[label == one for one in self._labels] for _, label in examples])

    def scores(self, text: str) -> list[tuple[str, float]]:
        """Return each label with its score, the best first."""
        scores = self._likeness(_features(text), self._embed(text)) @ self._weights
        return sorted(zip(self._labels, map(float, scores), strict=True), key=lambda pair: -pair[1])

    def _likeness(self, features: Mapping[str, float], vector: NDArray[np.float32] | None) -> NDArray[np.float64]:
        """Return how alike a text and each example are, from 0 to 1."""
        weighted = self._weighted(features)
        shared = [self._postings[one] * (1, weight) for one, weight in weighted.items() if one in self._postings]
        rows, products = np.concatenate([np.zeros((1, 2)), *shared]).T
        likeness = np.bincount(rows.astype(int), products, self._count).astype(float)
        # Texts with a vector are scaled alike on both sides, which keeps the kernel symmetric.
        likeness[self._embedded] *= math.sqrt(1 - SHARE_OF_MEANING)
        if vector is not None and len(self._embedded):
            likeness *= math.sqrt(1 - SHARE_OF_MEANING)
            likeness[self._embedded] += SHARE_OF_MEANING * (self._vectors @ vector) ** 2
        return likeness

    def _weighted(self, features: Mapping[str, float]) -> dict[str, float]:
        """Return the features as a unit vector, rare ones weighing more. Unknown ones lower every likeness."""
        rarity = {one: math.log((1 + self._count) / (1 + self._frequency[one])) for one in features}
        weights = {one: weight * math.sqrt(rarity[one]) for one, weight in features.items()}
        length = math.hypot(*weights.values()) or 1
        return {one: weight / length for one, weight in weights.items()}


def _features(text: str) -> dict[str, float]:
    words = words_of(text)
    pairs = [f"{first} {second}" for first, second in pairwise(["^", *words])]
    padded = [f"<{word}>" for word in words if len(word) >= PIECE]
    pieces = [f"~{word[at : at + PIECE]}" for word in padded for at in range(0, len(word) - PIECE + 1, 2)]
    return dict.fromkeys(words, 1.0) | dict.fromkeys(pairs, PAIR_WEIGHT) | dict.fromkeys(pieces, PIECE_WEIGHT)
