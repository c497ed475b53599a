import itertools
import operator
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.runtime import isolation
from bot.runtime.files import Unreadable
from bot.runtime.isolation import MEGABYTE, ReaderStopped, read_isolated


def test_threads_each_get_their_own_items():
    with ThreadPoolExecutor(4) as threads:
        found = threads.map(lambda count: read_isolated(range, count, seconds=5), range(1200, 1208))
    assert list(found) == [list(range(count)) for count in range(1200, 1208)]


def test_a_readers_error_is_raised_in_the_caller(tmp_path):
    with pytest.raises(FileNotFoundError):
        read_isolated(os.listdir, tmp_path / "none", seconds=5)


@pytest.mark.parametrize(
    ("reader", "arguments", "seconds", "cause"),
    [
        (operator.mul, (b"x", 10_000 * MEGABYTE), 20, "380 MB of memory"),
        (itertools.repeat, (b"x" * MEGABYTE,), 20, "380 MB of memory"),
        (sum, (range(10**15),), 0.1, "seconds to read"),
        (signal.pause, (), 0.05, "seconds to read"),
        (os.abort, (), 20, "crashed"),
    ],
    ids=["one large block", "endless items", "a loop in C", "a hang", "a crash"],
)
def test_a_reader_that_passes_a_limit_is_refused_and_the_next_one_works(reader, arguments, seconds, cause):
    with pytest.raises(Unreadable, match=cause):
        read_isolated(reader, *arguments, seconds=seconds)
    assert read_isolated(range, 2, seconds=5) == [0, 1]


def test_memory_is_watched_where_the_system_sets_no_limit(monkeypatch):
    monkeypatch.setattr(isolation, "MAX_MEMORY", 100 * MEGABYTE)  # the child's own limit stays as it is
    with pytest.raises(Unreadable, match="100 MB of memory"):
        read_isolated(sorted, range(5_000_000), seconds=20)


def test_a_crash_is_told_from_a_fault_of_the_file():
    with pytest.raises(ReaderStopped):
        read_isolated(signal.raise_signal, signal.SIGTERM, seconds=5)


def test_a_busy_child_ends_when_its_parent_is_killed():
    reader = "import os, signal; os.kill(os.getppid(), signal.SIGKILL); signal.pause()"
    program = f"from bot.runtime.isolation import read_isolated; read_isolated(exec, {reader!r}, seconds=15)"
    # The child shares standard error, so this returns only when both have ended.
    done = subprocess.run([sys.executable, "-c", program], stderr=subprocess.PIPE, timeout=45, check=False)
    assert done.returncode == -signal.SIGKILL
