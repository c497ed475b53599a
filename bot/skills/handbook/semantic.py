"""Matching by meaning. Importing this needs the `embeddings` extra."""

import io
import re
from collections.abc import Mapping, Sequence
from itertools import chain, combinations
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bot.skills.handbook import cache
from bot.skills.handbook.encoder import Encoder, Vector
from bot.skills.handbook.passages import SENTENCE_END, Passage
from bot.skills.handbook.words import english_words, is_chinese, stem

# Each model has its own idea of how alike unrelated texts are. That is measured on these, and taken as zero.
UNRELATED = ("The river froze in January.", "Which chord comes next?", "Boil the lentils.", "A prime has two divisors.")
SHORTEST_SENTENCE = 25
USUAL_SHARE = 0.5
FEW_PASSAGES = 10  # so few say little of what is usual, and are counted with as many unrelated ones


class SemanticIndex:
    def __init__(self, encoder: Encoder, passages: Sequence[Passage], handbook: Path) -> None:
        self._encoder = encoder
        views = [_views(passage) if self.reads(passage.prose) else [] for passage in passages]
        words = [_words(texts[0]) if texts else [] for texts in views]
        file = cache.cache_file(handbook, f"vectors-{cache.fingerprint(encoder.version)}.npy")
        vectors = _vectors(encoder, [*UNRELATED, *chain(*views, *words)], file)
        self._zero = float(np.mean([vectors[one] @ vectors[other] for one, other in combinations(UNRELATED, 2)]))
        self._passages = [np.array([vectors[text] for text in texts]) for texts in views]
        rows = {word: row for row, word in enumerate(dict.fromkeys(chain(*words)))}
        self._vocabulary = np.array([vectors[word] for word in rows])
        self._word_rows = [[rows[word] for word in held] for held in words]

    def reads(self, text: str) -> bool:
        return self._encoder.reads_chinese or not is_chinese(text)

    def closeness(self, query: str) -> list[float | None]:
        """Up to 1 for each passage, or None where the model cannot read it or the question.

        It is the mean for the whole text and its closest sentence, less part of what is usual for this question:
        anything about work is somewhat like every page of a handbook.
        """
        if not self.reads(query):
            return [None] * len(self._passages)
        asked = self._encoder.encode(query)
        likeness = [self._likeness(views, asked) if len(views) else None for views in self._passages]
        wholes = [float(views[0]) for views in likeness if views is not None]
        discount = USUAL_SHARE * sum(wholes) / (len(wholes) + FEW_PASSAGES)
        return [None if views is None else float(views[0] + views.max()) / 2 - discount for views in likeness]

    def coverage(self, query: str, shares: Mapping[str, float]) -> list[float]:
        """As for keywords, but each of the question's words is matched by the passage's word that is most like it."""
        covered = np.zeros(len(self._passages))
        if self.reads(query) and len(self._vocabulary):
            for term, word in {stem(word): word for word in _words(query)}.items():
                likeness = self._likeness(self._vocabulary, self._encoder.encode(word))
                covered += [shares[term] * likeness[rows].max(initial=0) for rows in self._word_rows]
        return [float(share) for share in covered]

    def _likeness(self, vectors: NDArray[np.float32], asked: Vector) -> Vector:
        return np.asarray((vectors @ asked - self._zero) / (1 - self._zero))


def _words(text: str) -> list[str]:
    """Numbers and codes are left to keywords, since one that is nearly the same is simply another."""
    return [word for word in dict.fromkeys(english_words(text)) if word.isalpha()]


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
