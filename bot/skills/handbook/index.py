"""Searches the handbook by keywords and by meaning, and keeps the index in step with the files."""

from __future__ import annotations

import logging
import threading
import time
from concurrent.futures import Future
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from bot.sdk.text import is_chinese
from bot.skills.handbook.folder import folder_at
from bot.skills.handbook.keywords import KeywordIndex
from bot.skills.handbook.passages import Passage
from bot.skills.handbook.settings import NO_EXTRA, Handbook

if TYPE_CHECKING:
    from bot.skills.handbook.semantic import SemanticIndex

MAX_HITS = 4
RETRY_SECONDS = 600
COVERAGE_SHARE = 0.2
# Piecewise linear curves that put both kinds of search on one scale, on which 0.68 means "this answers it".
BLENDED = ((0.0, 0.0), (0.25, 0.35), (0.365, 0.68), (0.6, 0.9), (1.0, 1.0))
KEYWORDS_ALONE = ((0.0, 0.0), (0.46, 0.68), (1.0, 1.0))

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Hit:
    """A passage that matches a question, with a score from 0 to 1."""

    source: str
    text: str
    score: float


@dataclass(frozen=True)
class SearchResult:
    hits: list[Hit]  # best first
    unreadable: dict[str, str]  # the reason, by file name
    keywords_only: str | None  # why embeddings were not used, unless config turned them off


class HandbookIndex:
    """The search index of one handbook. It embeds in a thread of its own, so a search need not wait for a download."""

    def __init__(self, settings: Handbook) -> None:
        self._settings, self._folder, self._lock = settings, folder_at(settings.path), threading.Lock()
        self._passages: list[Passage] = []
        self._keywords = KeywordIndex([])
        self._semantic: Future[SemanticIndex | str] | None = None  # a string says why it could not be built
        self._embedding_lock = threading.Lock()
        self._started = 0.0
        self._retry_at: float | None = None

    def search(self, query: str, wait_seconds: float | None = None) -> SearchResult:
        """Return the best passages.

        Do without the files that are still being read `wait_seconds` after that began, and likewise without embeddings.
        """
        self._folder.refresh(wait_seconds)
        with self._lock:
            self._refresh()
            passages, keywords, pending = self._passages, self._keywords, self._semantic
            unreadable = self._folder.unreadable
            wait = None if wait_seconds is None else max(self._started + wait_seconds - time.monotonic(), 0)
        try:
            semantic = pending.result(wait) if pending else None
        except TimeoutError:
            semantic = "the embedding model is still being prepared"
        coverage, in_chinese = keywords.coverage(query), keywords.in_chinese
        similarity: list[float | None] = [None] * len(passages)
        if semantic and not isinstance(semantic, str):
            similarity = semantic.similarity(query)
            coverage = list(map(max, coverage, semantic.coverage(query, keywords.shares(query))))
        scores = map(partial(_score, is_chinese(query)), in_chinese, coverage, similarity)
        hits = [Hit(one.source, one.text, value) for one, value in zip(passages, scores, strict=True) if value > 0]
        hits.sort(key=lambda hit: -hit.score)
        return SearchResult(hits[:MAX_HITS], unreadable, semantic if isinstance(semantic, str) else None)

    def _refresh(self) -> None:
        """Index the passages if they have changed, and start embedding if they have or a failed try is due again."""
        if changed := (passages := self._folder.passages) != self._passages:
            self._passages, self._keywords = passages, KeywordIndex(passages)
        is_due = changed or (self._retry_at is not None and time.monotonic() > self._retry_at)
        if is_due and (model := self._settings.embeddings):
            self._semantic, self._started, self._retry_at = Future(), time.monotonic(), None
            threading.Thread(target=self._embed, args=(model, passages, self._semantic), daemon=True).start()

    def _embed(self, model: str | Path, passages: list[Passage], outcome: Future[SemanticIndex | str]) -> None:
        try:
            from bot.sdk.embeddings import load_encoder
            from bot.skills.handbook.semantic import SemanticIndex

            with self._embedding_lock:
                outcome.set_result(SemanticIndex(load_encoder(model), passages, self._settings.path))
            return
        except ImportError:
            why = NO_EXTRA
        except Exception as error:  # the hub, the tokenizer and the runtime have no common exception class
            cause = str(error).strip().partition("\n")[0] or type(error).__name__
            why = f"the embedding model {model} could not be loaded ({cause})"
            self._retry_at = time.monotonic() + RETRY_SECONDS
        log.warning("The handbook is searched by keywords only: %s", why)
        outcome.set_result(why)


@lru_cache(maxsize=2)  # an index for settings that have been replaced is soon dropped
def index_for(settings: Handbook) -> HandbookIndex:
    """Return the process's one index of this handbook, so that the embedding model is loaded once."""
    return HandbookIndex(settings)


def _score(asked_in_chinese: bool, written_in_chinese: bool, coverage: float, similarity: float | None) -> float:
    by_keywords = _interpolate(KEYWORDS_ALONE, coverage)
    if similarity is None:
        return by_keywords
    if asked_in_chinese != written_in_chinese:  # they can share no word, so meaning stands in for some
        coverage = max(coverage, similarity / 2)
    blended = _interpolate(BLENDED, COVERAGE_SHARE * coverage + (1 - COVERAGE_SHARE) * max(similarity, 0))
    # A multilingual model knows few Chinese terms of office life, such as 補休, which keywords find.
    return max(blended, by_keywords) if asked_in_chinese and written_in_chinese else blended


def _interpolate(curve: tuple[tuple[float, float], ...], value: float) -> float:
    for (start, low), (end, high) in pairwise(curve):
        if value <= end:
            return round(low + (high - low) * (value - start) / (end - start), 3)
    return 1.0
