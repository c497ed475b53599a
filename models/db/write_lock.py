"""The order in which a process's threads get to write."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext


class _Place(threading.local):
    crowd: AbstractContextManager[object] = nullcontext()
    is_writing = False


class WriteLock:
    """Threads queue here, where SQLite would have them sleep and poll, and hold no connection meanwhile."""

    def __init__(self) -> None:
        self._writer, self._place = threading.Lock(), _Place()
        self._crowds: dict[str, threading.Lock] = {}

    def set_thread_group(self, name: str) -> None:
        """A crowd's threads queue one at a time, so that however many they are, an ack waits behind only one."""
        self._place.crowd = self._crowds.setdefault(name, threading.Lock())

    @contextmanager
    def take(self) -> Iterator[None]:
        if self._place.is_writing:
            raise RuntimeError("a write transaction inside another would wait for itself")
        self._place.is_writing = True
        try:
            with self._place.crowd, self._writer:
                yield
        finally:
            self._place.is_writing = False
