"""What goes wrong: strikes on the processes and servers, and bad answers from Slack, the model and the shop."""

import random
import threading
import time
from collections import Counter
from contextlib import suppress
from functools import partial

from bot.playground.loopback import HangUp, Response
from bot.skills.refunds import order_system
from bot.slack import client
from tests.faults.patches import MODEL_TIMEOUT_SECONDS

DOWN_SECONDS = 1.5
AMBUSH_SECONDS = 30
# The share of calls that meet a fault, and how long Steward waits for an answer.
SERVICES = {
    "Slack": (0.02, client.TIMEOUT_SECONDS),
    "model": (0.05, MODEL_TIMEOUT_SECONDS),
    "shop": (0.08, order_system.ANSWER_SECONDS),
}
FAULTS = {"time-outs": 1, "rate limits": 2, "server errors": 2, "lost replies": 3}


class Havoc:
    def __init__(self, office, postgres, redis, seed):
        self.office, self.postgres, self.redis = office, postgres, redis
        self.tally = Counter()
        self.dice = random.Random(seed)
        self.running = office.start("serve", "worker", "worker", "beat")  # together, on an empty database
        self.calm = threading.Event()
        self._ambush = None
        for name, stand_in in (("Slack", office.slack), ("model", office.model), ("shop", office.shop)):
            server = stand_in._server
            server.answer = partial(self._answer, name, random.Random(f"{seed} {name}"), server.answer)

    def kill_a_worker(self):
        self._replace([self.dice.choice(self._all("worker"))])

    def kill_both_workers_in_mid_payment(self):
        self._kill_workers_at(("/credits", "/refunds"), "payment")

    def kill_both_workers_in_mid_post(self):
        self._kill_workers_at(("/api/chat.postMessage",), "post")

    def kill_beat(self):
        self._replace(self._all("beat"))

    def kill_the_listener(self):
        self._replace(self._all("serve"))

    def empty_redis(self):
        self.redis.empty()
        self.tally["Redis emptied"] += 1

    def crash_redis(self):
        self._crash(self.redis, "Redis")

    def crash_postgres(self):
        self._crash(self.postgres, "PostgreSQL")

    def _all(self, command):
        return [child for child in self.running if child.command == command]

    def _crash(self, server, name):
        server.kill()
        time.sleep(DOWN_SECONDS)
        server.start()
        self.tally[f"{name} crashes"] += 1

    def _replace(self, children):
        for child in children:
            if not child.is_alive:
                raise ChildProcessError(f"steward {child.command} ended by itself:\n{child.said[-3000:]}")
            child.kill()
            self.running.remove(child)
            self.tally[f"kills of {child.command}"] += 1
        self._ambush = None
        for child in children:
            self.running += self._start(child.command)

    def _start(self, command):
        """As a supervisor would, since a listener that Slack does not answer at its start exits."""
        for _ in range(3):
            with suppress(ChildProcessError):
                return self.office.start(command)
        return self.office.start(command)

    def _kill_workers_at(self, paths, what):
        """At the worst moment: the other side has acted, and its answer is not yet on its way."""
        sprung = threading.Event()
        self._ambush = paths, sprung
        self.tally[f"ambushes in mid-{what}"] += sprung.wait(AMBUSH_SECONDS)
        self._replace(self._all("worker"))

    def _answer(self, name, dice, answer, request):
        if (ambush := self._ambush) and request.path in ambush[0]:
            answer(request)
            ambush[1].set()
            time.sleep(DOWN_SECONDS)
            raise HangUp
        share, patience = SERVICES[name]
        if self.calm.is_set() or dice.random() >= share:
            return answer(request)
        [fault] = dice.choices(list(FAULTS), FAULTS.values())
        self.tally[f"{name}: {fault}"] += 1
        if fault == "rate limits":
            return Response.json({"ok": False, "error": "ratelimited"}, 429, {"Retry-After": "1"})
        if fault == "server errors":
            return Response(b"<html>Server error</html>", 503, "text/html")
        answer(request)
        if fault == "time-outs":
            self.calm.wait(patience + 1)
        raise HangUp


STRIKES = (
    Havoc.kill_both_workers_in_mid_payment,
    Havoc.crash_postgres,
    Havoc.kill_the_listener,
    Havoc.empty_redis,
    Havoc.kill_a_worker,
    Havoc.kill_beat,
    Havoc.crash_redis,
    Havoc.kill_both_workers_in_mid_post,
)
