"""Reads files in a child process with limits on its memory and time, so that no file can stop Steward.

A small file can make a parser take gigabytes, loop or crash, in more ways than can be checked for beforehand. The child
is a new interpreter, since forking is unsafe beside threads. It takes a second to start, so it is kept for a while.
"""

import atexit
import os
import pickle
import resource
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from multiprocessing.connection import Connection, Pipe
from typing import Any, TypeVar

import psutil

from bot.runtime.files import Unreadable

MEGABYTE = 1_000_000
MAX_MEMORY = 380 * MEGABYTE  # so that a command and its child stay under 500 MB together
MAX_RESULT = 100 * MEGABYTE  # pickled
KEPT_UNDER = 150 * MEGABYTE  # a child that has grown past this is not used again
WATCH_SECONDS, IDLE_SECONDS = 0.005, 30
WAIT_FACTOR = 4  # a reader that hangs without computing is stopped after this many times its seconds
BATCH = 500

Item = TypeVar("Item")


class ReaderStopped(Unreadable):
    """The child ended for no known reason, which may not be the file's fault."""


class Child:
    """The process that reads, as its parent sees it."""

    def __init__(self) -> None:
        self._connection, theirs = Pipe()
        # It must find the same code. NumPy, which openpyxl loads, would set memory aside for each core.
        env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", f"from {__name__} import serve; serve({theirs.fileno()})"],
                stdin=subprocess.PIPE,  # never written to: its end tells the child that this process is gone
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env=env,
                start_new_session=True,  # or Ctrl-C would print its traceback too
            )
        self._usage = psutil.Process(self._process.pid)

    @property
    def is_reusable(self) -> bool:
        return self._process.poll() is None and self._memory() < KEPT_UNDER

    def call(self, reader: Callable[..., Iterable[Any]], arguments: tuple[Any, ...], seconds: float) -> list[bytes]:
        """Return the reader's items in pickled batches. Stop the child if it does not get to their end."""
        batches: list[bytes] = []
        try:
            sent, received = self._send((reader, arguments), seconds), 0
            while self._memory() + sent + received <= MAX_MEMORY and received <= MAX_RESULT:
                if self._connection.poll(WATCH_SECONDS):
                    if not (batch := self._connection.recv_bytes()):
                        return batches
                    batches.append(batch)
                    received += len(batch)
            raise _too_large()
        except (EOFError, OSError):
            if -self.stop() in (signal.SIGPROF, signal.SIGALRM):
                raise Unreadable(f"it takes over {seconds:.0f} seconds to read; split it, or simplify it") from None
            raise ReaderStopped("the program that reads it crashed or was stopped; save it again") from None
        except BaseException:
            self.stop()
            raise

    def stop(self) -> int:
        self._process.kill()
        self._connection.close()
        with self._process:  # which closes the pipe
            return self._process.wait()

    def _send(self, call: object, seconds: float) -> int:
        self._connection.send(seconds)
        self._connection.send_bytes(pickled := pickle.dumps(call))
        return len(pickled)

    def _memory(self) -> int:
        try:
            return self._usage.memory_info().rss
        except psutil.Error:  # it has just ended
            return 0


class SharedChild:
    """Lends one child to one caller at a time. It starts the child when needed, and stops it when it is idle."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._child: Child | None = None
        self._idle: threading.Timer | None = None
        atexit.register(self._stop)

    @contextmanager
    def borrowed(self) -> Iterator[Child]:
        with self._lock:
            if self._idle:
                self._idle.cancel()
            if not (self._child and self._child.is_reusable):
                self._stop()
                self._child = Child()
            try:
                yield self._child
            finally:
                if not self._child.is_reusable:
                    self._stop()
                self._idle = threading.Timer(IDLE_SECONDS, self._stop_when_free)
                self._idle.daemon = True
                self._idle.start()

    def _stop_when_free(self) -> None:
        with self._lock:
            self._stop()

    def _stop(self) -> None:
        if self._child:
            self._child.stop()


_shared = SharedChild()


def read_isolated(reader: Callable[..., Iterable[Item]], *arguments: Any, seconds: float) -> list[Item]:
    """Return the items of `reader(*arguments)`, or raise what it raises, or `Unreadable` if it passes a limit.

    The reader is a module's function. Its arguments and items are pickled, and paths among them must be absolute.
    `seconds` counts processor time, so that a busy machine refuses no more files than an idle one. It starts
    again with each batch of items.
    """
    with _shared.borrowed() as child:
        batches = child.call(reader, arguments, seconds)
    items: list[Item] = []
    while batches:
        if isinstance(batch := pickle.loads(batches.pop(0)), Exception):
            raise batch
        items += batch
    return items


def _too_large() -> Unreadable:
    return Unreadable(f"it takes over {MAX_MEMORY // MEGABYTE} MB of memory to read; split it, or simplify it")


def serve(descriptor: int) -> None:
    """Be the child: answer calls until the parent is gone."""
    # The parent watches the memory, as macOS enforces no limit. On Linux this one holds between two of its looks.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY + 50 * MEGABYTE,) * 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with Connection(descriptor) as parent, suppress(EOFError, ConnectionError):
        while True:
            _answer(parent, seconds=parent.recv())


def _end_with_parent() -> None:
    """End this process as soon as the parent has ended, even in the middle of a file."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _answer(parent: Connection, seconds: float) -> None:
    reader, arguments = parent.recv()
    _end_after(seconds)
    try:
        items = iter(reader(*arguments))
        while batch := list(islice(items, BATCH)):
            parent.send(batch)
            _end_after(seconds)
    except Exception as error:
        if isinstance(error.__context__ or error, MemoryError):
            parent.send(_too_large())
        else:
            error.add_note("".join(traceback.format_tb(error.__traceback__)))
            parent.send(error)
    _end_after(0)
    parent.send_bytes(b"")


def _end_after(seconds: float) -> None:
    """Have the system end this process after that long, or with 0 never. It does so even in a parser's C code."""
    signal.setitimer(signal.ITIMER_PROF, seconds)
    signal.setitimer(signal.ITIMER_REAL, seconds * WAIT_FACTOR)
