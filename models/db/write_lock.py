"""The lock that a process's threads take before they write."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

PAUSE_SECONDS = 0.25
LONGEST_PAUSE_SECONDS = 3


class _ThreadState(threading.local):
    group_locks: Sequence[threading.Lock] = ()
    is_writing = False


class WriteLock:
    """Lets one thread write at a time. The others wait here with no connection, where SQLite would have them poll."""

    def __init__(self) -> None:
        self._lock, self._thread = threading.Lock(), _ThreadState()
        self._group_locks: dict[str, threading.Lock] = {}
        self._paused_since = self._paused_until = 0.0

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

    def pause_groups(self) -> None:
        """Keep every group from writing for a moment. Repeated calls lengthen the pause, but not without end."""
        now = time.monotonic()
        if now > self._paused_until:
            self._paused_since = now
        self._paused_until = now + PAUSE_SECONDS

    def _pause_left(self) -> float:
        return min(self._paused_until, self._paused_since + LONGEST_PAUSE_SECONDS) - time.monotonic()

    @contextmanager
    def take(self) -> Iterator[None]:
        if self._thread.is_writing:
            raise RuntimeError("a write transaction inside another would wait for itself")
        self._thread.is_writing = True
        try:
            with ExitStack() as held:
                for lock in self._thread.group_locks:
                    held.enter_context(lock)
                while self._thread.group_locks and (left := self._pause_left()) > 0:
                    time.sleep(left)
                held.enter_context(self._lock)
                yield
        finally:
            self._thread.is_writing = False
