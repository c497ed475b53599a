import threading

import pytest

from bot.agent.waiting import meanwhile


def test_a_short_wait_does_nothing_else():
    calls = []
    with meanwhile(lambda: calls.append("call"), every_seconds=60):
        pass
    assert calls == []


def test_a_long_wait_ends_only_after_the_action_and_raises_its_error():
    has_begun, may_end = threading.Event(), threading.Event()

    def action():
        has_begun.set()
        may_end.wait()
        raise KeyError

    def wait_long():
        with meanwhile(action, every_seconds=0):
            has_begun.wait()
            may_end.set()

    with pytest.raises(KeyError):
        wait_long()
