"""Matching by meaning. Importing this needs the `embeddings` extra."""

import io
import re
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

import numpy as np

from bot.skills.handbook import cache
from bot.skills.handbook.encoder import Encoder, Vector
from bot.skills.handbook.passages import SENTENCE_END, Passage
from bot.skills.handbook.words import is_chinese

# Each model has its own idea of how alike unrelated texts are. That is measured on these, and taken as zero.
UNRELATED = ("The river froze in January.", "Which chord comes next?", "Boil the lentils.", "A prime has two divisors.")
SHORTEST_SENTENCE = 25


class Meanings:
    """A passage is as close to a question as its whole text and its closest sentence are, on average."""

    def __init__(self, encoder: Encoder, passages: Sequence[Passage], handbook: Path) -> None:
        self._encoder = encoder
        views = [_views(passage) if self.reads(passage.prose) else [] for passage in passages]
        file = cache.cache_file(handbook, f"vectors-{cache.fingerprint(encoder.version)}.npy")
        vectors = _vectors(encoder, [*UNRELATED, *(text for texts in views for text in texts)], file)
        self._zero = float(np.mean([vectors[one] @ vectors[other] for one, other in combinations(UNRELATED, 2)]))
        self._passages = [np.array([vectors[text] for text in texts]) for texts in views]

    def reads(self, text: str) -> bool:
        return self._encoder.reads_chinese or not is_chinese(text)

    def closeness(self, query: str) -> list[float | None]:
        """Up to 1 for each passage, or None where the model cannot read it or the question."""
        if not self.reads(query):
            return [None] * len(self._passages)
        asked = self._encoder.encode(query)
        return [self._closeness(views @ asked) if len(views) else None for views in self._passages]

    def _closeness(self, cosines: Vector) -> float:
        return (float(cosines[0] + cosines.max()) / 2 - self._zero) / (1 - self._zero)


def _views(passage: Passage) -> list[str]:
    lines = re.split(r"\n(?=\W|\d)", passage.prose)  # paragraphs, items and rows
    sentences = [one for line in lines for one in SENTENCE_END.split(line) if len(one) >= SHORTEST_SENTENCE]
    return [f"{passage.topic}: {' '.join(text.split())}" for text in (passage.prose, *sentences)]


def _vectors(encoder: Encoder, texts: Sequence[str], file: Path) -> dict[str, Vector]:
    """Embeds only the texts that the cache lacks, and drops from it those that are gone."""
    try:
        known = {row["key"].decode(): row["vector"] for row in np.load(file)}
    except (OSError, ValueError, EOFError):
        known = {}
    keys = {cache.fingerprint(text): text for text in texts}
    current = {key: known[key] if key in known else encoder.encode(text) for key, text in keys.items()}
    if current.keys() != known.keys():
        width, content = len(next(iter(current.values()))), io.BytesIO()
        np.save(content, np.array(list(current.items()), dtype=[("key", "S32"), ("vector", "f4", width)]))
        cache.store(file, content.getvalue())
    return {text: current[key] for key, text in keys.items()}
