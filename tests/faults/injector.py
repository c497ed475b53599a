"""Injects faults: crashes of Steward's processes and servers, and bad answers from every other system."""

import random
import threading
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from unittest import mock

from bot.playground.loopback import HangUp, Response
from bot.skills.booking.providers import base
from bot.skills.refunds.providers import base as payments
from bot.slack import client

DOWN_SECONDS = 1.5
TRIGGER_WAIT_SECONDS = 30
MODEL_TIMEOUT_SECONDS = 10
# For each stand-in: the share of calls that get a bad answer, and how long Steward waits for an answer.
SERVICES = {
    "Slack": (0.02, client.TIMEOUT_SECONDS),
    "model": (0.05, MODEL_TIMEOUT_SECONDS),
    "shop": (0.08, payments.ANSWER_SECONDS),
    "calendars": (0.05, base.TIMEOUT_SECONDS),
}
BAD_ANSWERS = {"time-outs": 1, "rate limits": 2, "server errors": 2, "lost replies": 3}  # with their weights


class FaultInjector:
    def __init__(self, office, postgres, redis, seed, linked=None):
        self.office, self.postgres, self.redis, self.seed = office, postgres, redis, seed
        self.calendars = list(linked.services.values()) if linked else []
        self.counts = Counter()
        self.rng = random.Random(seed)
        self.running = []
        self.stopped = threading.Event()  # once set, every answer is good again
        self._trigger = None  # a test for the call at which the workers are to be killed, and the event that says so

    @contextmanager
    def started(self):
        """Start Steward's processes, and give them bad answers until `stopped` is set or the block ends."""
        self.running = self.office.start("serve", "worker", "worker", "beat")  # together, on an empty database
        stand_ins = {"Slack": self.office.slack, "model": self.office.model, "shop": self.office.shop}
        with ExitStack() as stack:
            for name, stand_in in (*stand_ins.items(), *(("calendars", one) for one in self.calendars)):
                answer = partial(self._answer, name, random.Random(f"{self.seed} {name}"), stand_in._server.answer)
                stack.enter_context(mock.patch.object(stand_in._server, "answer", answer))
            stack.callback(self.stopped.set)
            yield self

    def kill_a_worker(self):
        self.kill_and_restart([self.rng.choice(self._running("worker"))])

    def kill_both_workers_in_mid_payment(self):
        self._kill_workers_at(lambda request: request.path in ("/credits", "/refunds"), "payment")

    def kill_both_workers_in_mid_post(self):
        self._kill_workers_at(lambda request: request.path == "/api/chat.postMessage", "post")

    def kill_both_workers_in_mid_event(self):
        self._kill_workers_at(lambda request: any(one._is_write(request) for one in self.calendars), "event")

    def kill_beat(self):
        self.kill_and_restart(self._running("beat"))

    def kill_the_listener(self):
        self.kill_and_restart(self._running("serve"))

    def empty_redis(self):
        self.redis.empty()
        self.counts["Redis emptied"] += 1

    def crash_redis(self):
        self._crash(self.redis, "Redis")

    def crash_postgres(self):
        self._crash(self.postgres, "PostgreSQL")

    def _running(self, command):
        return [process for process in self.running if process.command == command]

    def _crash(self, server, name):
        server.kill()
        time.sleep(DOWN_SECONDS)
        server.start()
        self.counts[f"{name} crashes"] += 1

    def kill_and_restart(self, processes):
        for process in processes:
            process.check_alive()
            process.kill()
            self.running.remove(process)
            self.counts[f"kills of {process.command}"] += 1
        self._trigger = None
        for process in processes:
            self.running += self._start(process.command)

    def _start(self, command):
        """Start a process, and try again as a supervisor would: a listener exits if Slack fails it at its start."""
        for _ in range(3):
            with suppress(ChildProcessError):
                return self.office.start(command)
        return self.office.start(command)

    def _kill_workers_at(self, is_target, what):
        """Kill the workers when such a call has taken effect, but has not yet been answered."""
        reached = threading.Event()
        self._trigger = is_target, reached
        self.counts[f"ambushes in mid-{what}"] += reached.wait(TRIGGER_WAIT_SECONDS)
        self.kill_and_restart(self._running("worker"))

    def _answer(self, name, rng, answer, request):
        if (trigger := self._trigger) and trigger[0](request):
            answer(request)
            trigger[1].set()
            time.sleep(DOWN_SECONDS)
            raise HangUp
        share, timeout = SERVICES[name]
        if self.stopped.is_set() or rng.random() >= share:
            return answer(request)
        [fault] = rng.choices(list(BAD_ANSWERS), BAD_ANSWERS.values())
        self.counts[f"{name}: {fault}"] += 1
        if fault == "rate limits":
            return Response.json({"ok": False, "error": "ratelimited"}, 429, {"Retry-After": "1"})
        if fault == "server errors":
            return Response(b"<html>Server error</html>", 503, "text/html")
        answer(request)
        if fault == "time-outs":
            self.stopped.wait(timeout + 1)
        raise HangUp


CRASHES = (
    FaultInjector.kill_both_workers_in_mid_payment,
    FaultInjector.kill_both_workers_in_mid_event,
    FaultInjector.crash_postgres,
    FaultInjector.kill_the_listener,
    FaultInjector.empty_redis,
    FaultInjector.kill_a_worker,
    FaultInjector.kill_beat,
    FaultInjector.crash_redis,
    FaultInjector.kill_both_workers_in_mid_post,
)
