"""Scores the router and the guess on messages that a model wrote and labelled without sight of Steward."""

import json
import os
import statistics
import sys
import time
from contextlib import closing
from pathlib import Path

from bot.agent import router
from bot.agent.guess import reading
from bot.config.terms import DEFAULT_EMBEDDINGS
from bot.playground import sample
from bot.runtime import people
from bot.sdk import Call, Guess, WriteTool
from bot.testing.office import Office
from bot.workflow.context import TransactionContext

MESSAGES = Path(os.environ.get("MESSAGES") or Path(__file__).with_name("wordings.jsonl"))
TOOLS = {
    "book": ("create_booking", "book_best_fit"),
    "availability": ("get_availability", "search_resources"),
    "add_todo": ("add_todo", "set_reminder"),
    "reminder": ("set_reminder",),
    "refund": ("refund_order",),
    "handbook": ("search_handbook",),
    "person": ("open_ticket",),
    "time": ("get_time",),
    "weather": ("get_weather",),
}
RESOURCES = [{"id": "d1", "name": "Desk 1", "kind": "desk"}, {"id": "p1", "name": "Bay 1", "kind": "parking"}]
REQUESTS = {name: {"fields": {"what": "text"}, "fulfil": "admins"} for name in ("purchase", "leave", "access")}


def read(context, text):
    found = router.understand(context, text)
    if not isinstance(found, Call) or context.tx.registry.tools[found.tool].hidden:
        found = router.fall_back(context, text)
    return found if isinstance(found, Call | Guess) else Call("")


def is_right(context, row, found):
    """A request needs its tool and every labelled slot. Any other message must bring no change and no ticket."""
    if row["intent"] == "none":
        return not (found.tool == "open_ticket" or isinstance(context.tx.registry.tools.get(found.tool), WriteTool))
    slots = row.get("slots") or {}
    has_slots = all(
        str(found.arguments.get(name)).startswith(value.removesuffix(".00")) for name, value in slots.items()
    )
    return found.tool in TOOLS.get(row["intent"], [row["intent"]]) and has_slots


def score(office, embeddings):
    handbook = {"path": str(sample.CONFIG.with_name("handbook")), "embeddings": embeddings}
    office.open_shop(embeddings=embeddings, handbook=handbook, weather=office.weather.settings)
    reading.training(office.steward).start().result()
    rows, right, times = [*map(json.loads, MESSAGES.read_text("utf-8").splitlines())], {True: [], False: []}, []
    with office.steward.read() as tx:
        context = TransactionContext(tx, people.actor(tx, sample.EMPLOYEE))
        for row in rows:  # once before the timing, so that all that is loaded on first use is there
            read(context, row["text"])
        for row in rows:
            began = time.perf_counter()
            found = read(context, row["text"])
            times.append((time.perf_counter() - began) * 1000)
            right[row["intent"] != "none"].append(is_right(context, row, found))
            if "MESSAGES" in os.environ and not is_right(context, row, found):
                print(row, found.tool, found.arguments, file=sys.stderr)
    return {
        "taken": f"{sum(right[True])}/{len(right[True])}",
        "left_alone": f"{sum(right[False])}/{len(right[False])}",
        "median_ms": round(statistics.median(times), 1),
        "slowest_ms": round(max(times), 1),
    }


def measure(folder):
    with closing(Office(folder)) as office:
        office.configure(resources=office.config["resources"] + RESOURCES)
        scores = {"with_embeddings": score(office, DEFAULT_EMBEDDINGS), "without": score(office, "off")}
        office.configure(requests=REQUESTS)
        with_requests = {"with_embeddings": score(office, DEFAULT_EMBEDDINGS), "without": score(office, "off")}
        return scores | {f"requests_{name}": found for name, found in with_requests.items()}
