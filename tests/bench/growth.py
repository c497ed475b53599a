"""Measures what must not slow down as an office grows: a message among many resources, and the export of many runs."""

import statistics
import time
from collections import deque
from contextlib import closing

from bot.cli.commands.export import run_rows
from bot.playground.sample import EMPLOYEE
from bot.testing.office import Office
from bot.workflow.context import stewards_context
from tests.bench.sweeps import multiply, open_office
from tests.workflow.steps import ask_for

ROUNDS = 15


def office_with(folder, resources):
    folder.mkdir()
    rooms = [{"id": f"room-{number}", "name": f"Sample {number}", "capacity": 4} for number in range(resources)]
    return closing(Office(folder).open(resources=rooms, limits={"requests_per_minute": 10**6}))


def message_ms(office, number):
    """Return the mean time of three messages: a booking, a sum, and one for the model."""
    began = time.perf_counter()
    for text in (f"book Sample 1 on {office.at('14:00', number + 1):%F} at 2pm", "what is 6 * 7", "How are you today?"):
        office.actions.say(EMPLOYEE, text)
        office.work()
    return (time.perf_counter() - began) * 1000 / 3


def export_seconds(folder, count):
    with open_office(folder) as office:
        office.confirm(ask_for(office))
        multiply(office, office.runs()[0].id, count - 1)
        began = time.perf_counter()
        with office.steward.read() as tx:
            deque(run_rows(stewards_context(tx)), maxlen=0)
        return time.perf_counter() - began


def measure(folder):
    with office_with(folder / "few", 5) as few, office_with(folder / "many", 5_000) as many:
        turns = [(message_ms(few, number), message_ms(many, number)) for number in range(ROUNDS)]
    few_ms, many_ms = map(statistics.median, zip(*turns, strict=True))
    few_s, many_s = (export_seconds(folder / str(count), count) for count in (20_000, 200_000))
    return {
        "message_5_resources_ms": round(few_ms, 1),
        "message_5000_resources_ms": round(many_ms, 1),
        "export_20k_s": round(few_s, 1),
        "export_200k_s": round(many_s, 1),
    }
