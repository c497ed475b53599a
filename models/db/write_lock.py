"""The lock that a process's threads take before they write."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext


class _ThreadState(threading.local):
    group_lock: AbstractContextManager[object] = nullcontext()
    is_writing = False


class WriteLock:
    """Lets one thread write at a time. The others wait here with no connection, where SQLite would have them poll."""

    def __init__(self) -> None:
        self._lock, self._thread = threading.Lock(), _ThreadState()
        self._group_locks: dict[str, threading.Lock] = {}

    def set_thread_group(self, name: str) -> None:
        """Put this thread in a group, of which only one member waits for the lock at a time.

        However many workers want to write, a listener then waits behind only one from each group.
        """
        self._thread.group_lock = self._group_locks.setdefault(name, threading.Lock())

    @contextmanager
    def take(self) -> Iterator[None]:
        if self._thread.is_writing:
            raise RuntimeError("a write transaction inside another would wait for itself")
        self._thread.is_writing = True
        try:
            with self._thread.group_lock, self._lock:
                yield
        finally:
            self._thread.is_writing = False
