"""Measures real processes with a model that takes 2 s a reply: acks, clicks, a burst, and two workers against one."""

import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx2

from bot.playground.surfaces import BOT_USER
from tests.bench import burst
from tests.processes import LiveOffice, add_people, obedient_model, tool_request, wait_until
from tests.servers import Postgres, Redis

CHATTERS, CLICKS, WAITING_AGENTS, BACKLOG = 50, 150, 100, 400
CLICKS_PER_SECOND = 5
FIRST_WAVE = 64  # as many as two workers take up at once
REQUEST = tool_request("search_resources")  # takes two replies of the model
TOKEN = "bench-0123456789abcdef"
QUESTION = {"scenario": "publish", "question": "?", "recommendation": "Yes", "reason": "Why not", "impact": "None"}


def open_office(folder, *servers):
    folder.mkdir()
    office = LiveOffice(folder, *servers)
    office.model.otherwise = obedient_model(delay=2)
    return closing(office)


def answer_count(office, place=None):
    messages = office.workspace.history(place) if place else office.workspace.messages
    return sum(message.user == BOT_USER for message in messages)


def percentile(seconds, share):
    return round(statistics.quantiles(seconds, n=100, method="inclusive")[share - 1] * 1000)


def responsiveness(folder):
    """Time acks and clicks on `steward run` with SQLite, while people chat and agents wait on the decisions API."""
    with open_office(folder / "run") as office, ThreadPoolExecutor(CHATTERS + WAITING_AGENTS + CLICKS) as pool:
        agents = {"bench": {"token_env": "BENCH_TOKEN", "scenarios": ["publish"]}}
        office.configure({"BENCH_TOKEN": TOKEN}, agents=agents, scenarios={"publish": {"approvers": "leads"}})
        office.start("run")
        people = add_people(office, CHATTERS + CLICKS)
        chatters, clickers = people[:CHATTERS], people[CHATTERS:]
        for day, person in enumerate(clickers, 2):
            office.actions.say(person, f"book Fuji on {office.at('14:00', day):%Y-%m-%d} at 2pm")
        wait_until(lambda: len(office.cards()) == CLICKS, "the cards")
        cards = [office.cards(person)[0] for person in clickers]
        acks, done = [], threading.Event()

        def timed(action, *arguments):
            began = time.perf_counter()
            action(*arguments)
            acks.append(time.perf_counter() - began)
            return began

        def chat(person):
            while not done.is_set():
                before = answer_count(office, person)
                timed(office.actions.say, person, REQUEST)
                while answer_count(office, person) == before and not done.wait(0.25):
                    pass

        def click(person, card, at):
            """Keep to the timetable, so that a slow answer delays no later click."""
            time.sleep(max(at - time.perf_counter(), 0))
            began = timed(office.actions.press, person, card, "decision.approve")
            while "decision.approve" in card.action_ids and time.perf_counter() < began + 30:
                time.sleep(0.01)
            return time.perf_counter() - began

        def wait_for_decision():
            while not done.is_set():
                http.get(f"/{decision}", params={"wait": 10}).raise_for_status()

        api = f"http://127.0.0.1:{office.port}/api/decisions"
        headers = {"Authorization": f"Bearer {TOKEN}", "Idempotency-Key": "bench"}
        with httpx2.Client(base_url=api, headers=headers, timeout=30) as http:
            decision = http.post(api, json=QUESTION).json()["id"]
            busy = [pool.submit(wait_for_decision) for _ in range(WAITING_AGENTS)]
            time.sleep(1)  # until they are all connected, and waiting
            busy += [pool.submit(chat, person) for person in chatters]
            try:
                first = time.perf_counter()
                timetable = [first + number / CLICKS_PER_SECOND for number in range(CLICKS)]
                clicks = list(pool.map(click, clickers, cards, timetable))
            finally:
                done.set()
            for task in busy:
                task.result()
    return {"acks": len(acks), "ack_p99_ms": percentile(acks, 99), "click_p95_ms": percentile(clicks, 95)}


def requests_per_second(folder, workers):
    """Work off a backlog on PostgreSQL and Redis. Return the rate from the start, and that after the first wave."""
    with (
        Postgres() as postgres,
        Redis() as redis,
        open_office(folder / f"workers-{workers}", postgres.create_database(), redis.url) as office,
    ):
        office.start("serve", "beat", *["worker"] * workers)
        began = time.perf_counter()
        for person in add_people(office, BACKLOG):
            office.actions.say(person, REQUEST)
        wait_until(lambda: answer_count(office) >= FIRST_WAVE, "the first answers", seconds=300)
        answered, steady_since = answer_count(office), time.perf_counter()
        wait_until(lambda: answer_count(office) == BACKLOG, "every answer", seconds=300)
        ended = time.perf_counter()
    return BACKLOG / (ended - began), (BACKLOG - answered) / (ended - steady_since)


def measure(folder):
    figures = responsiveness(folder) | {"burst": burst.measure(folder)}
    rates = zip(*(requests_per_second(folder, workers) for workers in (1, 2)), strict=True)
    for name, (one, two) in zip(("whole", "steady"), rates, strict=True):
        figures[name] = {"one_worker_per_s": round(one, 2), "two_per_s": round(two, 2), "ratio": round(two / one, 2)}
    return figures
