"""One approval cycle on SQLite: message, read, write, card, approve, commit. No Slack, and a scripted model."""

import json
import os
import shlex
import statistics
import subprocess
import time
from collections import deque
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import count

from bot.agent.llm.model import Reply, Usage
from bot.agent.slots import ModelSlots
from bot.agent.worker import converse
from bot.cli.wiring import open_steward
from bot.messaging import inbox
from bot.messaging.outbox import Address
from bot.runtime import people
from bot.runtime.steward import Job
from bot.slack.render import blocks
from bot.workflow import requests
from bot.workflow.approval import decisions
from bot.workflow.commit import execute
from bot.workflow.views import cards
from models.runs import State
from tests.statements import statements_run

WARM_UP, CYCLES, ROUNDS = 5, 200, 9
FIRST_SLOT = datetime(2040, 1, 2, 10, tzinfo=UTC)


class ScriptedModel:
    """Looks at the room, asks to book it, and answers."""

    def __init__(self):
        self.ids = count()

    def reply(self, system, tools, messages, config):
        start = datetime.fromisoformat(messages[0]["content"][-1]["text"].split()[-1])
        slot = {"resource_id": "fuji", "start": start.isoformat(), "end": (start + timedelta(hours=1)).isoformat()}
        calls = [("get_availability", slot), ("create_booking", slot | {"title": "Planning", "reason": "Asked for."})]
        if (turn := len(messages) // 2) == len(calls):
            return Reply([{"type": "text", "text": "It is on the card."}], "end_turn", Usage(900, 60))
        name, arguments = calls[turn]
        block = {"type": "tool_use", "id": f"toolu_{next(self.ids)}", "name": name, "input": arguments}
        return Reply([block], "tool_use", Usage(900, 60))


class Cycle:
    def __init__(self, folder):
        config = {
            "router": False,
            "limits": {"requests_per_minute": 10**6},
            "resources": [{"id": "fuji", "name": "Fuji", "kind": "room", "capacity": 6}],
        }
        (folder / "steward.yml").write_text(json.dumps(config))
        self.jobs, self.model, self.slots = deque(), ScriptedModel(), ModelSlots()
        self.steward = open_steward(
            {"STEWARD_CONFIG": str(folder / "steward.yml")}, wake=lambda *job: self.jobs.append(job)
        )
        with self.steward.write() as tx:
            people.record(tx, "U0EMP1").fetched_at = tx.now + timedelta(days=1)

    def run(self, number):
        """Each has a thread of its own, so that every cycle starts a new conversation."""
        steward, start = self.steward, FIRST_SLOT + timedelta(days=number)
        message = {"channel": "C0GENERAL", "ts": f"{number}.0"}
        place = Address("C0GENERAL", message["ts"], "U0EMP1")
        with steward.write() as tx:
            item = inbox.receive(
                tx, f"message:{number}", "U0EMP1", place, text=f"a room at {start:%FT%R%z}", message=message
            )
        self.work()
        with steward.read() as tx:
            run, person = requests.find(tx, f"reply:{item.trace_id}:2:0"), people.actor(tx, "U0EMP1")
            assert blocks.message(people.reader(tx, person), cards.open_card(tx, run))
        with steward.write() as tx:
            decisions.approve(tx, decisions.CardRef.of(run), person)
        self.work()
        return run.key

    def work(self):
        while self.jobs:
            job, key, _ = self.jobs.popleft()
            if job is Job.CONVERSE:
                converse(self.steward, self.model, self.slots, key)
            elif job is Job.EXECUTE:
                execute(self.steward, key)

    def stored_bytes(self):
        with self.steward.database.engine.connect() as connection:
            pages, size = (
                connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("page_count", "page_size")
            )
        return pages * size


def own_round(folder):
    folder.mkdir()
    cycle = Cycle(folder)
    keys = [cycle.run(number) for number in range(WARM_UP)]
    times, stored, cpu = [], cycle.stored_bytes(), time.process_time()
    for number in range(WARM_UP, WARM_UP + CYCLES):
        began = time.perf_counter()
        keys.append(cycle.run(number))
        times.append((time.perf_counter() - began) * 1000)
    cpu = time.process_time() - cpu
    with cycle.steward.read() as tx:
        assert {requests.find(tx, key).state for key in keys} == {State.SUCCEEDED}
    return {
        "median_ms": round(statistics.median(times), 2),
        "p95_ms": round(statistics.quantiles(times, n=20)[-1], 2),
        "cpu_ms": round(cpu * 1000 / CYCLES, 2),
        "bytes_per_cycle": round((cycle.stored_bytes() - stored) / CYCLES),
    }


def work_done(folder):
    """Counts one cycle's commits, and its other SQL statements. Savepoints count as statements."""
    folder.mkdir()
    cycle = Cycle(folder)
    cycle.run(0)
    with closing(cycle.steward.database), statements_run() as statements:
        cycle.run(1)
    commits = sum(sql.startswith("BEGIN") for sql, _ in statements)
    return {"statements": len(statements) - commits, "commits": commits}


def peers_round():
    """`PEER` is a command that prints the same figures as JSON."""
    command = shlex.split(os.environ.get("PEER", ""))
    return (
        {f"peer_{name}": value for name, value in json.loads(subprocess.check_output(command)).items()}
        if command
        else {}
    )


def measure(folder):
    """In turns with the peer, since a machine's speed drifts by more than the two differ."""
    rounds = [own_round(folder / str(number)) | peers_round() for number in range(ROUNDS)]
    figures = {name: statistics.median(one[name] for one in rounds) for name in rounds[0]}
    ratios = sorted(round(one["median_ms"] / one["peer_median_ms"], 2) for one in rounds if "peer_median_ms" in one)
    figures |= work_done(folder / "counted")
    return figures | ({"time_ratios": ratios} if ratios else {})
