"""Injects faults: crashes of Steward's processes and servers, and bad answers from every other system."""

import asyncio
import random
import threading
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from unittest import mock

from bot.playground.loopback import HangUp, Request, Response
from bot.skills.booking.providers.base import TIMEOUT_SECONDS
from bot.skills.refunds.providers.base import ANSWER_SECONDS
from bot.slack import client

DOWN_SECONDS = 1.5
TRIGGER_WAIT_SECONDS = 30
MODEL_TIMEOUT_SECONDS = 10
# For each stand-in: the share of calls that get a bad answer, and how long Steward waits for an answer.
SERVICES = {
    "Slack": (0.02, client.TIMEOUT_SECONDS),
    "model": (0.05, MODEL_TIMEOUT_SECONDS),
    "Stripe": (0.08, ANSWER_SECONDS),
    "calendars": (0.05, TIMEOUT_SECONDS),
}
BAD_ANSWERS = {"time-outs": 1, "rate limits": 2, "server errors": 2, "lost replies": 3}  # with their weights
BAD_MAIL_ANSWERS = {None: 92, "refusals": 4, "lost replies": 4}
FORGOTTEN_KEYS = 0.5  # of the payments whose reply is lost, beside all those that the workers are killed in
MAIL = Request("DATA", "mail", "", {}, b"")  # stands for a mail, where a trigger tests a request


class FaultInjector:
    def __init__(self, office, postgres, redis, seed, linked=None, stripe=None):
        self.office, self.postgres, self.redis, self.seed = office, postgres, redis, seed
        self.calendars = list(linked.services.values()) if linked else []
        self.stripe = stripe
        self.counts = Counter()
        self.rng = random.Random(seed)
        self.running = []
        self.stopped = threading.Event()  # once set, every answer is good again
        self._trigger = None  # a test for the call at which the workers are to be killed, and the event that says so

    @contextmanager
    def started(self):
        """Start Steward's processes, and give them bad answers until `stopped` is set or the block ends."""
        self.running = self.office.start("serve", "worker", "worker", "beat")  # together, on an empty database
        stand_ins = {"Slack": self.office.slack, "model": self.office.model, "Stripe": self.stripe}
        with ExitStack() as stack:
            for name, stand_in in (*stand_ins.items(), *(("calendars", one) for one in self.calendars)):
                answer = partial(self._answer, name, random.Random(f"{self.seed} {name}"), stand_in._server.answer)
                stack.enter_context(mock.patch.object(stand_in._server, "answer", answer))
            mailbox = self.office.mailbox
            take = partial(self._take_mail, random.Random(f"{self.seed} mail"), mailbox.handle_DATA)
            stack.enter_context(mock.patch.object(mailbox, "handle_DATA", take))
            stack.callback(self.stopped.set)
            yield self

    def kill_a_worker(self):
        self.kill_and_restart([self.rng.choice(self._running("worker"))])

    def kill_both_workers_in_mid_payment(self):
        self._kill_workers_at(_is_payment, "payment")

    def kill_both_workers_in_mid_mail(self):
        self._kill_workers_at(lambda request: request is MAIL, "mail")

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
            self._forget_keys_after(request)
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
        if _is_payment(request) and rng.random() < FORGOTTEN_KEYS:
            self._forget_keys_after(request)
        if fault == "time-outs":
            self.stopped.wait(timeout + 1)
        raise HangUp

    def _forget_keys_after(self, request):
        """If this is a payment, let its repeat find Stripe as it would after a day's outage."""
        if _is_payment(request):
            self.stripe.forget_keys()
            self.counts["Stripe: keys forgotten"] += 1

    async def _take_mail(self, rng, take, connection, session, envelope):
        if (trigger := self._trigger) and trigger[0](MAIL):
            await take(connection, session, envelope)
            trigger[1].set()
            await asyncio.sleep(DOWN_SECONDS)
            connection.transport.abort()
            return "250 OK"
        [fault] = [None] if self.stopped.is_set() else rng.choices(list(BAD_MAIL_ANSWERS), BAD_MAIL_ANSWERS.values())
        if fault:
            self.counts[f"mail: {fault}"] += 1
        if fault == "refusals":
            return "451 Try again later"
        self.office.mailbox.lose_replies = int(fault == "lost replies")
        return await take(connection, session, envelope)


def _is_payment(request):
    return request.method == "POST" and request.path.endswith(("/v1/refunds", "/balance_transactions"))


CRASHES = (
    FaultInjector.kill_both_workers_in_mid_payment,
    FaultInjector.kill_both_workers_in_mid_mail,
    FaultInjector.kill_both_workers_in_mid_event,
    FaultInjector.crash_postgres,
    FaultInjector.kill_the_listener,
    FaultInjector.empty_redis,
    FaultInjector.kill_a_worker,
    FaultInjector.kill_beat,
    FaultInjector.crash_redis,
    FaultInjector.kill_both_workers_in_mid_post,
)
