"""Measures a fresh `steward run`: its memory and CPU when idle, and its memory with use. It reads Linux's /proc."""

import os
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from bot.playground.surfaces import BOT_USER
from tests.processes import LiveOffice, add_people, tool_request, wait_until

IDLE_SECONDS, ROUNDS, PEOPLE = 30, 40, 250
SAMPLED_ROUNDS = (4, 20, 40)


def resident_mb(pid):
    return round(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6, 1)


def cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def request(office, number):
    """Return a message. Of every ten, one goes to the model, one makes a run, and the router answers the rest."""
    if number % 10 == 0:
        return tool_request("search_resources")
    if number % 10 == 1:
        return f"to-do: write page {number}"
    return f"is Fuji free on {office.at('14:00', number % 300 + 1):%Y-%m-%d} at 2pm"


def send_round(office, people, round_number):
    messages = office.workspace.messages
    for number, person in enumerate(people):
        office.actions.say(person, request(office, round_number * (PEOPLE + 1) + number))
    wait_until(lambda: len({one.channel for one in messages if one.user == BOT_USER}) == PEOPLE, "the answers")
    for record in (messages, office.model.requests, office.actions.events.sent):
        record.clear()  # or the stand-ins would slow down as they fill up


def measure(folder):
    with closing(LiveOffice(folder)) as office, (log := folder / "log").open("w") as output:
        command = [Path(sys.executable).with_name("steward"), "run"]
        with subprocess.Popen(command, cwd=folder, env=office.env, stderr=output) as process:
            try:
                wait_until(lambda: '"ready"' in log.read_text(), "the start")
                before = cpu_seconds(process.pid)
                time.sleep(IDLE_SECONDS)
                share = (cpu_seconds(process.pid) - before) / IDLE_SECONDS
                figures = {"idle_mb": resident_mb(process.pid), "idle_core_percent": round(share * 100, 1)}
                people = add_people(office, PEOPLE)
                for round_number in range(1, ROUNDS + 1):
                    send_round(office, people, round_number)
                    if round_number in SAMPLED_ROUNDS:
                        figures[f"mb_after_{round_number * PEOPLE}"] = resident_mb(process.pid)
                        print(figures, file=sys.stderr, flush=True)  # it takes minutes
            finally:
                process.terminate()
    return figures
