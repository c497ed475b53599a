"""Limits how many of a process's threads work with the model, so that the others are free for quick answers."""

import threading
from dataclasses import dataclass, field

MODEL_SLOTS = 32


@dataclass
class ModelSlots:
    """The slots, each held by one thread, and the line of conversations that wait for one.

    A conversation in the line holds no thread. Its item stays due in the database, so the line only keeps order.
    """

    size: int = MODEL_SLOTS
    _holders: set[int] = field(default_factory=set)
    _line: dict[str, None] = field(default_factory=dict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def take(self, conversation_id: str) -> bool:
        """Return True if this thread has a slot or gets one. If none is free, put the conversation in the line."""
        with self._lock:
            if threading.get_ident() in self._holders or len(self._holders) < self.size:
                self._holders.add(threading.get_ident())
                self._line.pop(conversation_id, None)
                return True
            self._line[conversation_id] = None
            return False

    def next_in_line(self) -> str | None:
        """Return the conversation that this thread's slot should serve next. If none waits, free the slot."""
        with self._lock:
            if threading.get_ident() in self._holders and self._line:
                del self._line[first := next(iter(self._line))]
                return first
            self._holders.discard(threading.get_ident())
            return None

    def release(self) -> None:
        """Free this thread's slot, if it has one."""
        with self._lock:
            self._holders.discard(threading.get_ident())
