"""Sees to other things while a thread is blocked for long. A short wait costs no second thread."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache

WATCH_EVERY_SECONDS = 0.25


@dataclass(eq=False)
class _Wait:
    action: Callable[[], None]
    seconds: float
    began: float = field(default_factory=time.monotonic)
    is_over: threading.Event = field(default_factory=threading.Event)
    helper: Future[None] | None = None

    def repeat(self) -> None:
        self.action()
        while not self.is_over.wait(self.seconds):
            self.action()


_unattended: set[_Wait] = set()
_lock = threading.Lock()


@contextmanager
def meanwhile(action: Callable[[], None], *, every_seconds: float) -> Iterator[None]:
    """The block is left only once the action has stopped, and what that raised is raised then."""
    _start_watching()
    with _lock:
        _unattended.add(wait := _Wait(action, every_seconds))
    try:
        yield
    finally:
        with _lock:
            _unattended.discard(wait)
        if wait.helper:
            wait.is_over.set()
            wait.helper.result()


@cache
def _start_watching() -> None:
    def watch() -> None:
        helpers = ThreadPoolExecutor(1000, "meanwhile")  # it starts a thread only when none is idle
        while True:
            time.sleep(WATCH_EVERY_SECONDS)
            with _lock:
                for wait in [wait for wait in _unattended if time.monotonic() - wait.began >= wait.seconds]:
                    _unattended.remove(wait)
                    wait.helper = helpers.submit(wait.repeat)

    threading.Thread(target=watch, name="waits", daemon=True).start()
