"""Real processes under a model that takes 2 s a reply: acks, clicks, and two workers against one."""

import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx2

from bot.playground.surfaces import BOT_USER
from tests.processes import LiveOffice, calling, obedient, until
from tests.servers import Postgres, Redis

TALKERS, CLICKS, WAITING_AGENTS, BACKLOG = 50, 60, 100, 256
FIRST_WAVE = 64  # as many as two workers take up at once
LOOK = calling("search_resources")  # two replies of the model
TOKEN = "bench-0123456789abcdef"
QUESTION = {"scenario": "publish", "question": "?", "recommendation": "Yes", "reason": "Why not", "impact": "None"}


def open_office(folder, *servers):
    folder.mkdir()
    office = LiveOffice(folder, *servers)
    office.model.otherwise = obedient(delay=2)
    return closing(office)


def answers(office, place=None):
    messages = office.workspace.history(place) if place else office.workspace.messages
    return sum(message.user == BOT_USER for message in messages)


def percentile(seconds, share):
    return round(statistics.quantiles(seconds, n=100, method="inclusive")[share - 1] * 1000)


def responsiveness(folder):
    """On `steward run` with SQLite, while agents wait on the decisions API as well."""
    with open_office(folder / "run") as office, ThreadPoolExecutor(TALKERS + WAITING_AGENTS) as pool:
        agents = {"bench": {"token_env": "BENCH_TOKEN", "scenarios": ["publish"]}}
        office.configure({"BENCH_TOKEN": TOKEN}, agents=agents, scenarios={"publish": {"approvers": "leads"}})
        office.start("run")
        people = office.hire(TALKERS + CLICKS)
        talkers, clickers = people[:TALKERS], people[TALKERS:]
        for day, person in enumerate(clickers, 2):
            office.actions.say(person, f"book Fuji on {office.at('14:00', day):%Y-%m-%d} at 2pm")
        until(lambda: len(office.cards()) == CLICKS, "the cards")
        cards = [office.cards(person)[0] for person in clickers]
        acks, clicks, done = [], [], threading.Event()

        def timed(action, *arguments):
            began = time.perf_counter()
            action(*arguments)
            acks.append(time.perf_counter() - began)
            return began

        def talk(person):
            while not done.is_set():
                before = answers(office, person)
                timed(office.actions.say, person, LOOK)
                while answers(office, person) == before and not done.wait(0.5):
                    pass

        def wait_for_decision():
            while not done.is_set():
                http.get(f"/{decision}", params={"wait": 10}).raise_for_status()

        api = f"http://127.0.0.1:{office.port}/api/decisions"
        headers = {"Authorization": f"Bearer {TOKEN}", "Idempotency-Key": "bench"}
        with httpx2.Client(base_url=api, headers=headers, timeout=30) as http:
            decision = http.post(api, json=QUESTION).json()["id"]
            busy = [pool.submit(wait_for_decision) for _ in range(WAITING_AGENTS)]
            time.sleep(1)  # until they are all connected, and waiting
            busy += [pool.submit(talk, person) for person in talkers]
            try:
                for person, card in zip(clickers, cards, strict=True):
                    time.sleep(0.5)
                    began = timed(office.actions.press, person, card, "decision.approve")
                    while card.buttons and time.perf_counter() < began + 30:
                        time.sleep(0.005)
                    clicks.append(time.perf_counter() - began)
            finally:
                done.set()
            for task in busy:
                task.result()
    return {"acks": len(acks), "ack_p99_ms": percentile(acks, 99), "click_p95_ms": percentile(clicks, 95)}


def requests_per_second(folder, workers):
    """On PostgreSQL and Redis: a backlog of one request for each person. Gives the whole rate, and the steady one."""
    with (
        Postgres() as postgres,
        Redis() as redis,
        open_office(folder / f"workers-{workers}", postgres.create_database(), redis.url) as office,
    ):
        office.start("serve", "beat", *["worker"] * workers)
        began = time.perf_counter()
        for person in office.hire(BACKLOG):
            office.actions.say(person, LOOK)
        answered = until(lambda: (count := answers(office)) >= FIRST_WAVE and count, "the first answers", seconds=300)
        steady_since = time.perf_counter()
        until(lambda: answers(office) == BACKLOG, "every answer", seconds=300)
        ended = time.perf_counter()
    return BACKLOG / (ended - began), (BACKLOG - answered) / (ended - steady_since)


def measure(folder):
    figures = responsiveness(folder)
    rates = zip(*(requests_per_second(folder, workers) for workers in (1, 2)), strict=True)
    for name, (one, two) in zip(("whole", "steady"), rates, strict=True):
        figures[name] = {"one_worker_per_s": round(one, 2), "two_per_s": round(two, 2), "ratio": round(two / one, 2)}
    return figures
