import threading
from itertools import count
from types import SimpleNamespace

import pytest

from models.db import write_lock
from models.db.write_lock import WriteLock


def test_a_write_inside_another_is_refused_and_does_not_hang():
    lock = WriteLock()
    with lock.take(), pytest.raises(RuntimeError, match="wait for itself"), lock.take():
        pass


def test_one_thread_of_a_group_at_a_time_asks_to_write(monkeypatch):
    lock, asking, most_at_once = WriteLock(), set(), []
    gate, first_has_asked = threading.Lock(), threading.Event()

    class RecordingLock:
        def __enter__(self):
            asking.add(threading.current_thread())
            most_at_once.append(len(asking))
            first_has_asked.set()
            gate.acquire()

        def __exit__(self, *_):
            asking.remove(threading.current_thread())
            gate.release()

    numbers = count()

    def work():
        with lock.group("workers"), lock.group(f"half {next(numbers) % 2}"), lock.take():
            pass

    monkeypatch.setattr(lock, "_lock", RecordingLock())
    group = [threading.Thread(target=work) for _ in range(20)]
    with gate:  # somebody is writing
        for thread in group:
            thread.start()
        first_has_asked.wait()
    for thread in group:
        thread.join()
    assert most_at_once == [1] * 20


def test_a_pause_holds_groups_back_for_a_bounded_time_and_nobody_else(monkeypatch):
    clock = SimpleNamespace(now=100.0, monotonic=lambda: clock.now)

    def sleep_through_a_rush(seconds):
        clock.now += seconds / 2 + 0.001
        lock.pause_groups()

    clock.sleep, lock = sleep_through_a_rush, WriteLock()
    monkeypatch.setattr(write_lock, "time", clock)
    lock.pause_groups()
    with lock.take():
        assert clock.now == 100
    with lock.group("workers"), lock.take():
        assert clock.now == pytest.approx(100 + write_lock.LONGEST_PAUSE_SECONDS, abs=0.01)
