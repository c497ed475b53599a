"""Scores passages by meaning. Importing this needs the `embeddings` extra."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, combinations, groupby
from operator import attrgetter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bot.sdk.embeddings import Encoder, Vector
from bot.sdk.text import is_chinese
from bot.skills.handbook.folder import cache_of
from bot.skills.handbook.keywords import english_words, stem
from bot.skills.handbook.passages import Passage

MAX_VECTORS = 40_000  # for one file, whose other passages are left to keywords: each takes 5 kB at the peak

# Models differ in how similar they find unrelated texts. That is measured on these sentences, and taken as zero.
UNRELATED = ("The river froze in January.", "Which chord comes next?", "Boil the lentils.", "A prime has two divisors.")
BASELINE_SHARE = 0.5  # how much of a question's mean similarity to the handbook is subtracted
BASELINE_PADDING = 10  # zeros added to that mean, as a small handbook's own mean says little


class SemanticIndex:
    """The embeddings of each passage, and of its sentences and words."""

    def __init__(self, encoder: Encoder, passages: Sequence[Passage], handbook: Path) -> None:
        self._encoder = encoder
        embedded = list(self._texts(passages))
        words = [_words(texts[0]) if texts else [] for texts in embedded]
        vectors = encoder.encode_all([*UNRELATED, *chain(*embedded, *words)], cache_of(handbook))
        self._zero = float(np.mean([vectors[one] @ vectors[other] for one, other in combinations(UNRELATED, 2)]))
        self._passages = [np.array([vectors[text] for text in texts]) for texts in embedded]
        rows = {word: row for row, word in enumerate(dict.fromkeys(chain(*words)))}
        self._vocabulary = np.array([vectors[word] for word in rows])
        self._word_rows = [[rows[word] for word in held] for held in words]

    def _texts(self, passages: Sequence[Passage]) -> Iterator[list[str]]:
        """Yield each passage's texts to embed: none if the model cannot read it, or its file has used its share."""
        for _, in_one_file in groupby(passages, key=attrgetter("file")):
            taken: set[str] = set()
            for passage in in_one_file:
                texts = _texts_to_embed(passage) if len(taken) < MAX_VECTORS and self.can_read(passage.prose) else []
                taken.update(texts, *map(_words, texts[:1]))
                yield texts

    def can_read(self, text: str) -> bool:
        return self._encoder.reads_chinese or not is_chinese(text)

    def similarity(self, query: str) -> list[float | None]:
        """Return a score up to 1 for each passage, or None where the model cannot read it or the question.

        The score is the mean for the whole passage and its closest sentence. Part of the question's mean similarity to
        all passages is subtracted, because anything about work is somewhat like every page of a handbook.
        """
        if not self.can_read(query):
            return [None] * len(self._passages)
        asked = self._encoder.encode(query)
        cosines = [self._cosine(embedded, asked) if len(embedded) else None for embedded in self._passages]
        whole_texts = [float(embedded[0]) for embedded in cosines if embedded is not None]
        discount = BASELINE_SHARE * sum(whole_texts) / (len(whole_texts) + BASELINE_PADDING)
        return [
            None if embedded is None else float(embedded[0] + embedded.max()) / 2 - discount for embedded in cosines
        ]

    def coverage(self, query: str, shares: Mapping[str, float]) -> list[float]:
        """Return scores like `KeywordIndex.coverage`, matching each word by the passage's most similar word."""
        covered = np.zeros(len(self._passages))
        if self.can_read(query) and len(self._vocabulary):
            for term, word in {stem(word): word for word in _words(query)}.items():
                cosines = self._cosine(self._vocabulary, self._encoder.encode(word))
                covered += [shares[term] * cosines[rows].max(initial=0) for rows in self._word_rows]
        return [float(share) for share in covered]

    def _cosine(self, vectors: NDArray[np.float32], asked: Vector) -> Vector:
        return np.asarray((vectors @ asked - self._zero) / (1 - self._zero))


def _words(text: str) -> list[str]:
    """Return the words to embed. Numbers and codes are left to keywords, as a similar number is a wrong one."""
    return [word for word in dict.fromkeys(english_words(text)) if word.isalpha()]


def _texts_to_embed(passage: Passage) -> list[str]:
    """Return the whole passage and then each of its sentences, each prefixed with its topic."""
    return [f"{passage.topic}: {' '.join(text.split())}" for text in (passage.prose, *passage.sentences)]
