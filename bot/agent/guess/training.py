"""Trains a classifier on the skills' examples when it is first needed, and keeps it for the life of the process."""

from __future__ import annotations

import logging
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from bot.agent.guess.words import NAME, words_of
from bot.contract.intents import Intent
from bot.locale.text import is_chinese
from bot.runtime import cache

if TYPE_CHECKING:
    from bot.agent.guess.classifier import Classifier

NO_INTENT = ""
WAIT_SECONDS = 10
OTHER_MESSAGES = Path(__file__).with_name("other.txt")
NAME_IN_WORDS = "the Oak room"  # for the embedding model, to which a placeholder means nothing

log = logging.getLogger(__name__)


class Training:
    """The classifiers for one set of intents: one by words alone, and a better one that needs the embedding model."""

    def __init__(self, intents: tuple[Intent, ...], model: str | Path | None) -> None:
        self._model, self._lock = model, threading.Lock()
        self._examples = [(text, intent.tool) for intent in intents for text in intent.examples]
        self._examples += [(text, NO_INTENT) for text in OTHER_MESSAGES.read_text("utf-8").splitlines() if text]
        self._by_words: Classifier | None = None
        self._by_meaning: Future[Classifier | None] | None = None
        self._started = 0.0

    def by_words(self) -> Classifier:
        from bot.agent.guess.classifier import Classifier  # here, so that a process that never guesses loads no numpy

        with self._lock:
            self._by_words = self._by_words or Classifier(self._examples)
            return self._by_words

    def best(self) -> Classifier:
        """Return the better classifier, or the other if it is not ready `WAIT_SECONDS` after its training began."""
        pending = self.start()
        with suppress(TimeoutError):
            if found := pending.result(max(self._started + WAIT_SECONDS - time.monotonic(), 0)):
                return found
        return self.by_words()

    def start(self) -> Future[Classifier | None]:
        """Begin to train the better classifier in a thread of its own, since the model may have to be downloaded."""
        with self._lock:
            if self._by_meaning is None:
                self._by_meaning, self._started = Future(), time.monotonic()
                threading.Thread(target=self._train, args=[self._by_meaning], daemon=True).start()
            return self._by_meaning

    def _train(self, outcome: Future[Classifier | None]) -> None:
        try:
            outcome.set_result(self._with_embeddings(self._model) if self._model else None)
        except Exception as error:  # a missing extra, the hub and the runtime have no common exception class
            log.warning("requests are guessed by their words alone, without %s: %s", self._model, error)
            outcome.set_result(None)

    def _with_embeddings(self, model: str | Path) -> Classifier:
        from bot.agent.guess.classifier import Classifier
        from bot.runtime.embeddings import Vector, load_encoder

        encoder = load_encoder(model)
        readable = [text for text, _ in self._examples if encoder.reads_chinese or not is_chinese(text)]
        folder = cache.folder(f"intents-{cache.fingerprint(str(sorted({label for _, label in self._examples})))}")
        known = encoder.encode_all([text.replace(NAME, NAME_IN_WORDS) for text in readable], folder)

        def embed(text: str) -> Vector | None:
            if (text := text.replace(NAME, NAME_IN_WORDS)) in known:
                return known[text]
            return encoder.encode(text) if encoder.reads_chinese or not is_chinese(text) else None

        return Classifier(self._examples, embed)


@lru_cache(maxsize=4)
def training_for(intents: tuple[Intent, ...], model: str | Path | None) -> Training:
    return Training(intents, model)


@lru_cache(maxsize=32)
def vocabulary(intent: Intent) -> frozenset[str]:
    """Return every word of the intent's examples."""
    return frozenset(word for text in intent.examples for word in words_of(text))
