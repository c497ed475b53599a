"""Searches a handbook as it is now."""

from __future__ import annotations

import logging
import threading
import time
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from bot.skills.handbook.folder import DocumentFolder
from bot.skills.handbook.keywords import KeywordIndex
from bot.skills.handbook.passages import Passage
from bot.skills.handbook.scores import score
from bot.skills.handbook.settings import NO_EXTRA, Handbook

if TYPE_CHECKING:
    from bot.skills.handbook.encoder import Encoder
    from bot.skills.handbook.semantic import SemanticIndex

MOST_HITS = 4
RETRY_SECONDS = 600

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Hit:
    source: str
    text: str
    score: float


@dataclass(frozen=True)
class SearchResult:
    hits: list[Hit]  # best first
    unreadable: dict[str, str]  # why, by file
    keywords_only: str | None  # why, unless config asks for it


class HandbookIndex:
    """Embedding goes on in a thread of its own, so that a search need not wait for a download."""

    def __init__(self, settings: Handbook) -> None:
        self._settings, self._shelf, self._lock = settings, DocumentFolder(settings.path), threading.Lock()
        self._passages: list[Passage] = []
        self._keywords = KeywordIndex([])
        self._meanings: Future[SemanticIndex | str] | None = None  # or why there are none
        self._encoder: Encoder | None = None
        self._embedding = threading.Lock()
        self._started = 0.0
        self._retry_at: float | None = None

    def search(self, query: str, patience: float | None = None) -> SearchResult:
        """Keywords serve alone once embedding has been under way for `patience` seconds."""
        with self._lock:
            self._refresh()
            passages, keywords, pending = self._passages, self._keywords, self._meanings
            unreadable = self._shelf.unreadable
            wait = None if patience is None else max(self._started + patience - time.monotonic(), 0)
        try:
            meanings = pending.result(wait) if pending else None
        except TimeoutError:
            meanings = "the embedding model is still being prepared"
        coverage = keywords.coverage(query)
        closeness: list[float | None] = [None] * len(passages)
        if meanings and not isinstance(meanings, str):
            closeness = meanings.closeness(query)
            coverage = list(map(max, coverage, meanings.coverage(query, keywords.shares(query))))
        scores = map(score, coverage, closeness)
        hits = [Hit(one.source, one.text, value) for one, value in zip(passages, scores, strict=True) if value > 0]
        hits.sort(key=lambda hit: -hit.score)
        return SearchResult(hits[:MOST_HITS], unreadable, meanings if isinstance(meanings, str) else None)

    def _refresh(self) -> None:
        self._shelf.refresh()
        if changed := (passages := self._shelf.passages) != self._passages:
            self._passages, self._keywords = passages, KeywordIndex(passages)
        is_due = changed or (self._retry_at is not None and time.monotonic() > self._retry_at)
        if is_due and (model := self._settings.embeddings):
            self._meanings, self._started, self._retry_at = Future(), time.monotonic(), None
            threading.Thread(target=self._embed, args=(model, passages, self._meanings), daemon=True).start()

    def _embed(self, model: str | Path, passages: list[Passage], outcome: Future[SemanticIndex | str]) -> None:
        try:
            from bot.skills.handbook.encoder import Encoder
            from bot.skills.handbook.semantic import SemanticIndex

            with self._embedding:
                self._encoder = self._encoder or Encoder(model)
                outcome.set_result(SemanticIndex(self._encoder, passages, self._settings.path))
            return
        except ImportError:
            why = NO_EXTRA
        except Exception as error:  # the hub, the tokenizer and the runtime share no class of error
            cause = str(error).strip().partition("\n")[0] or type(error).__name__
            why = f"the embedding model {model} could not be loaded ({cause})"
            self._retry_at = time.monotonic() + RETRY_SECONDS
        log.warning("The handbook is searched by keywords only: %s", why)
        outcome.set_result(why)


@cache
def index_for(settings: Handbook) -> HandbookIndex:
    """One for the process, so that the model is loaded once."""
    return HandbookIndex(settings)
