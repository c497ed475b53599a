import threading
from contextlib import closing

import pytest

from bot.playground.sample import EMPLOYEE
from tasks.app import Queue
from tasks.threads import THREADS
from tests.processes import LiveOffice, add_people, wait_until

pytestmark = pytest.mark.slow


def test_a_commit_does_not_wait_for_posts_that_hang(tmp_path, monkeypatch):
    with closing(LiveOffice(tmp_path)) as office:
        office.start("run")
        office.actions.say(EMPLOYEE, "book Fuji tomorrow 2-3pm")
        [card] = wait_until(office.cards, "the card")
        answer, hanging, over = office.slack._server.answer, [], threading.Event()

        def hang(request):
            if request.path.endswith("chat.postMessage"):
                hanging.append(request)
                over.wait()
            return answer(request)

        monkeypatch.setattr(office.slack._server, "answer", hang)
        try:
            for person in add_people(office, 4 * THREADS[Queue.POSTS]):
                office.actions.say(person, "help")
            wait_until(lambda: len(hanging) >= THREADS[Queue.POSTS], "the posts to hang")
            office.actions.press(EMPLOYEE, card, "decision.approve")
            wait_until(office.bookings, "the booking")
            assert len(hanging) < 4 * THREADS[Queue.POSTS]  # so it did not queue behind them
        finally:
            over.set()


def test_a_rate_limited_post_is_sent_without_a_sweep(tmp_path):
    with closing(LiveOffice(tmp_path)) as office:
        office.configure(decisions={"sweep": "1h"}).start("run")
        office.slack.rate_limit("chat.postMessage", retry_after=1)
        office.actions.say(EMPLOYEE, "help")
        assert wait_until(lambda: office.posts(EMPLOYEE), "the answer")
