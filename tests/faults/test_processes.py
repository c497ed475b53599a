import os
import signal
import threading
from contextlib import closing, suppress

from bot.agent import retries
from bot.playground.events import NotAcknowledged
from bot.playground.sample import ADMIN, COLLEAGUE, EMPLOYEE
from bot.skills.calculator.tool import Calculate
from tests.faults.patches import short_leases
from tests.processes import LiveOffice, calling, obedient, until
from tests.servers import Postgres, Redis


class HeldModel:
    """Answers each request only when it is let go."""

    def __init__(self):
        self.asked, self.let_go = threading.Semaphore(0), threading.Semaphore(0)

    def __call__(self, body):
        self.asked.release()
        self.let_go.acquire(timeout=60)
        return "Here is my answer."


def test_sigterm_finishes_the_work_in_hand(live):
    model = live.model.otherwise = HeldModel()
    [steward] = live.start("run")
    live.actions.say(EMPLOYEE, "tell me a story")
    assert model.asked.acquire(timeout=60)
    steward.signal(signal.SIGTERM)
    until(lambda: "finishing the work in hand" in steward.said, "it to begin stopping")
    model.let_go.release()
    assert steward.wait() == 0

    live.start("run")
    until(lambda: "Here is my answer." in live.posts(EMPLOYEE).words, "the answer")
    assert len(live.model.requests) == 1


def test_a_database_outage_uses_up_no_attempts_and_ends_no_process(tmp_path):
    with (
        Postgres(durable=False) as postgres,
        Redis() as redis,
        closing(LiveOffice(tmp_path, postgres.create_database(), redis.url)) as live,
    ):
        model = live.model.otherwise = HeldModel()
        live.patches = [short_leases, _two_attempts]
        children = live.configure(decisions={"sweep": "0.5s"}).start("serve", "worker", "beat")
        live.actions.say(EMPLOYEE, "tell me a story")
        for outage in (1, 2):
            assert model.asked.acquire(timeout=60)
            until(lambda: any(message.reactions for message in live.workspace.messages), "the working mark")
            postgres.kill()
            model.let_go.release()
            until(lambda outage=outage: children[1].said.count("a message waits") >= outage, "the worker to meet it")
            postgres.start()
        model.let_go.release()
        assert until(lambda: live.posts(EMPLOYEE).words, "an answer") == "Here is my answer."
        assert all(child.is_alive for child in children)


def test_a_message_that_kills_every_worker_is_set_aside_and_reported_and_takes_no_other_with_it(live):
    live.patches = [short_leases, _two_attempts, _deadly_calculator]
    live.configure(decisions={"sweep": "0.5s"})
    [steward] = live.start("run")
    live.model.otherwise = lambda body: obedient(delay=2 if "long story" in str(body["messages"]) else 0)
    live.actions.say(COLLEAGUE, "tell me a long story")
    until(lambda: live.model.requests, "the colleague's message to be in hand")
    with suppress(NotAcknowledged):  # the process may die before its ack is out
        live.actions.say(EMPLOYEE, calling("calculate", expression="1 + 1"))
    assert steward.wait() == -signal.SIGKILL
    assert live.spawn("run").wait() == -signal.SIGKILL

    live.start("run")
    assert "set it aside" in until(lambda: live.posts(EMPLOYEE).words, "a word")
    assert until(lambda: live.posts(COLLEAGUE).words, "the colleague's answer") == "OK."
    live.actions.say(EMPLOYEE, "tell me a story")
    until(lambda: "OK." in live.posts(EMPLOYEE).words, "the next answer")
    assert "set it aside" in until(lambda: live.posts(ADMIN).words, "the report")


def _two_attempts():
    retries.MOST_ATTEMPTS = 2


def _deadly_calculator():
    Calculate.read = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
