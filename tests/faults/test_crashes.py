"""What real processes do on SIGTERM, in a database outage, and with a message that kills its worker."""

import signal
import threading
from contextlib import closing, suppress

import pytest

from bot.playground.events import NotAcknowledged
from bot.playground.sample import ADMIN, COLLEAGUE, EMPLOYEE
from tests.faults.patches import calculator_kills_the_process, short_leases, two_attempts
from tests.processes import LiveOffice, obedient_model, tool_request, wait_until
from tests.servers import Postgres, Redis


class BlockingModel:
    """A model step that answers one request for each release of `may_answer`."""

    def __init__(self):
        self.asked, self.may_answer = threading.Semaphore(0), threading.Semaphore(0)

    def __call__(self, body):
        self.asked.release()
        self.may_answer.acquire(timeout=60)
        return "Here is my answer."


def test_sigterm_finishes_the_work_in_hand(live):
    model = live.model.otherwise = BlockingModel()
    [steward] = live.start("run")
    live.actions.say(EMPLOYEE, "tell me a story")
    assert model.asked.acquire(timeout=60)
    steward.signal(signal.SIGTERM)
    wait_until(lambda: "finishing the work in hand" in steward.output, "it to begin stopping")
    model.may_answer.release()
    assert steward.wait() == 0

    live.start("run")
    wait_until(lambda: "Here is my answer." in live.posts(EMPLOYEE).words, "the answer")
    assert len(live.model.requests) == 1


@pytest.mark.slow
def test_a_database_outage_uses_up_no_attempts_and_ends_no_process(tmp_path):
    with (
        Postgres(durable=False) as postgres,
        Redis() as redis,
        closing(LiveOffice(tmp_path, postgres.create_database(), redis.url)) as live,
    ):
        model = live.model.otherwise = BlockingModel()
        live.patches = [short_leases, two_attempts]
        _, worker, _ = live.configure(decisions={"sweep": "0.5s"}).start("serve", "worker", "beat")
        live.actions.say(EMPLOYEE, "tell me a story")
        for outage in (1, 2):
            assert model.asked.acquire(timeout=60)
            wait_until(lambda: any(message.reactions for message in live.workspace.messages), "the working mark")
            postgres.kill()
            model.may_answer.release()
            wait_until(lambda outage=outage: worker.output.count("a message waits") >= outage, "the worker to notice")
            postgres.start()
        model.may_answer.release()
        assert wait_until(lambda: live.posts(EMPLOYEE).words, "an answer") == "Here is my answer."
        assert all(process.is_alive for process in live.processes)


def test_a_message_that_kills_every_worker_is_set_aside_and_reported_and_takes_no_other_with_it(live):
    live.patches = [short_leases, two_attempts, calculator_kills_the_process]
    live.configure(decisions={"sweep": "0.5s"})
    [steward] = live.start("run")
    live.model.otherwise = lambda body: obedient_model(delay=2 if "long story" in str(body["messages"]) else 0)
    live.actions.say(COLLEAGUE, "tell me a long story")
    wait_until(lambda: live.model.requests, "the colleague's message to be in hand")
    with suppress(NotAcknowledged):  # the process may die before its ack is out
        live.actions.say(EMPLOYEE, tool_request("calculate", expression="1 + 1"))
    assert steward.wait() == -signal.SIGKILL
    assert live.spawn("run").wait() == -signal.SIGKILL

    live.start("run")
    assert "set it aside" in wait_until(lambda: live.posts(EMPLOYEE).words, "a word")
    assert wait_until(lambda: live.posts(COLLEAGUE).words, "the colleague's answer") == "OK."
    live.actions.say(EMPLOYEE, "tell me a story")
    wait_until(lambda: "OK." in live.posts(EMPLOYEE).words, "the next answer")
    assert "set it aside" in wait_until(lambda: live.posts(ADMIN).words, "the report")
