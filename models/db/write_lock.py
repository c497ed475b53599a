"""The lock that a process's threads take before they write."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager


class _ThreadState(threading.local):
    group_locks: Sequence[threading.Lock] = ()
    is_writing = False


class WriteLock:
    """Lets one thread write at a time. The others wait here with no connection, where SQLite would have them poll."""

    def __init__(self) -> None:
        self._lock, self._thread = threading.Lock(), _ThreadState()
        self._group_locks: dict[str, threading.Lock] = {}

    @contextmanager
    def group(self, name: str) -> Iterator[None]:
        """Put this thread in a group until the block ends. Only one member of a group waits for the lock at a time.

        However large a group is, others then wait behind only one of it. A group inside another counts as one member
        of that, so it gets fewer turns when writes are scarce, and is never shut out.
        """
        outer = self._thread.group_locks
        self._thread.group_locks = [self._group_locks.setdefault(name, threading.Lock()), *outer]
        try:
            yield
        finally:
            self._thread.group_locks = outer

    @contextmanager
    def take(self) -> Iterator[None]:
        if self._thread.is_writing:
            raise RuntimeError("a write transaction inside another would wait for itself")
        self._thread.is_writing = True
        try:
            with ExitStack() as held:
                for lock in (*self._thread.group_locks, self._lock):
                    held.enter_context(lock)
                yield
        finally:
            self._thread.is_writing = False
