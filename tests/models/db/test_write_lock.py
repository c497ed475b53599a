import threading

import pytest

from models.db.write_lock import WriteLock


def test_a_write_inside_another_is_refused_and_does_not_hang():
    turns = WriteLock()
    with turns.take(), pytest.raises(RuntimeError, match="wait for itself"), turns.take():
        pass


def test_of_a_whole_crowd_one_thread_at_a_time_asks_to_write():
    turns, asking, most_at_once = WriteLock(), set(), []
    gate, first_has_asked = threading.Lock(), threading.Event()

    class Writer:
        def __enter__(self):
            asking.add(threading.current_thread())
            most_at_once.append(len(asking))
            first_has_asked.set()
            gate.acquire()

        def __exit__(self, *_):
            asking.remove(threading.current_thread())
            gate.release()

    def work():
        turns.set_thread_group("model")
        with turns.take():
            pass

    turns._writer = Writer()
    crowd = [threading.Thread(target=work) for _ in range(20)]
    with gate:  # somebody is writing
        for thread in crowd:
            thread.start()
        first_has_asked.wait()
    for thread in crowd:
        thread.join()
    assert most_at_once == [1] * 20
