"""`python -m tests.bench [NAME…]`: runs the benchmarks, and prints one line of JSON for each."""

import importlib
import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

BENCHMARKS = (
    "cycle",
    "sweeps",
    "load",
    "gateway",
    "memory",
    "booking",
    "calendars",
    "growth",
    "admin",
    "guess",
    "handbook",
    "posts",
    "calls",
)


def run(name):
    print(f"{name}…", file=sys.stderr, flush=True)
    # In the checkout, since the system's temporary folder may be in memory, where syncing to disk is free.
    with TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        figures = importlib.import_module(f"tests.bench.{name}").measure(Path(folder).absolute())
    print(json.dumps({"benchmark": name, **figures}), flush=True)


names = sys.argv[1:] or BENCHMARKS
if unknown := set(names) - set(BENCHMARKS):
    sys.exit(f"There is no benchmark {', '.join(unknown)}. Choose from {', '.join(BENCHMARKS)}.")
if len(names) == 1:
    run(names[0])
else:
    for name in names:  # each in a process of its own, or the memory that one took would count in the next
        subprocess.run([sys.executable, "-m", "tests.bench", name], check=True)
