"""Measures finding a free room and importing bookings, on SQLite with 500 resources."""

import json
import os
import statistics
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.cli.wiring import open_steward
from bot.runtime import people
from bot.workflow import requests

RESOURCES, SEARCHES = 500, 40
FIRST_SLOT = datetime(2040, 1, 2, 10, tzinfo=UTC)
# Each room is booked for one hour in two, and every other room an hour later, so that half are free at any time.
FILL = """
WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < :count),
     slot AS (SELECT i, i / :rooms * 2 + i % 2 AS hour FROM n)
INSERT INTO bookings (id, resource_id, user_id, start, "end", title, status)
SELECT printf('B%09d', i), 'room-' || (i % :rooms), 'U0EMP' || (i % :rooms),
       datetime(:first, hour || ' hours') || '.000000', datetime(:first, (hour + 1) || ' hours') || '.000000',
       'Planning', 'confirmed'
FROM slot
"""


def open_office(folder):
    folder.mkdir()
    rooms = [{"id": f"room-{number}", "capacity": 2 + number % 19} for number in range(RESOURCES)]
    (folder / "steward.yml").write_text(json.dumps({"resources": rooms}))
    return open_steward({"STEWARD_CONFIG": str(folder / "steward.yml")})


def open_filled_office(folder, count):
    steward = open_office(folder)
    with steward.write() as tx:
        tx.session.connection().exec_driver_sql("PRAGMA cache_size = -100000")
        values = {"count": count, "rooms": RESOURCES, "first": f"{FIRST_SLOT:%F %T}"}
        tx.session.connection().exec_driver_sql(FILL, values)
    steward.database.close()  # so that the searches have the usual cache
    return steward


def search_ms(steward, count, number):
    """Return the milliseconds of one search. The searches are spread over all the time that has bookings."""
    start = FIRST_SLOT + timedelta(hours=count // RESOURCES * 2 * number // SEARCHES)
    with steward.read() as tx:
        actor = people.actor(tx, "U0EMP1")
    tool, arguments = steward.registry.tool("search_resources"), {"capacity": 8, "start": start.isoformat()}
    began = time.perf_counter()
    answer = requests.look_up(steward, actor, tool, arguments, requests.Origin("bench"))
    elapsed = time.perf_counter() - began
    assert answer.data["resources"][0]["free"]
    return elapsed * 1000


def measure_import(folder, count):
    """Run the real command on a file of `count` bookings, and return its seconds and peak megabytes."""
    open_office(folder).database.close()
    with (folder / "bookings.csv").open("w") as file:
        file.write("resource,owner,start,end,title\n")
        for number in range(count):
            start = FIRST_SLOT + timedelta(days=number // RESOURCES)
            times = f"{start:%F %R},{start + timedelta(hours=1):%F %R}"
            file.write(f"room-{number % RESOURCES},U0EMP{number % 997},{times},Meeting {number}\n")
    command = [Path(sys.executable).with_name("steward"), "import", "bookings", "bookings.csv"]
    env = {name: value for name, value in os.environ.items() if not name.startswith("STEWARD_")}
    began = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        said = process.stdout.read().decode()
        usage = os.wait4(process.pid, 0)[2]
    assert f"{count:,} bookings added" in said, said
    return time.perf_counter() - began, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def measure(folder):
    # The imports come first, since a child's peak memory starts from its parent's.
    (few_s, _), (many_s, peak_mb) = (measure_import(folder / f"import-{count}", count) for count in (10_000, 100_000))
    offices = {count: open_filled_office(folder / f"search-{count}", count) for count in (100_000, 1_000_000)}
    # In turns, so that whatever else the machine does weighs on both alike.
    turns = [[search_ms(steward, count, number) for count, steward in offices.items()] for number in range(SEARCHES)]
    few_ms, many_ms = map(statistics.median, zip(*turns, strict=True))
    return {
        "search_100k_ms": round(few_ms, 2),
        "search_1m_ms": round(many_ms, 2),
        "search_ratio": round(many_ms / few_ms, 2),
        "import_10k_s": round(few_s, 2),
        "import_100k_s": round(many_s, 2),
        "import_ratio": round(many_s / few_s, 2),
        "import_peak_mb": round(peak_mb),
    }
