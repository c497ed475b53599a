"""Times the acks of 300 messages, and of 300 clicks, that come at one instant while every core is busy."""

import asyncio
import os
import time
from contextlib import closing, contextmanager
from datetime import timedelta

from bot.playground.actions import Actions
from tests.processes import FORKS, LiveOffice, obedient_model, tool_request, wait_until

PEOPLE = 300
SLACK_ALLOWS_SECONDS = 3


def spin():
    while True:
        pass


@contextmanager
def busy_cores():
    spinners = [FORKS.Process(target=spin, daemon=True) for _ in os.sched_getaffinity(0)]
    for spinner in spinners:
        spinner.start()
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()


async def post(port, body, headers):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    headers = {**headers, "Host": "steward", "Content-Length": len(body.encode()), "Connection": "close"}
    head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    with closing(writer):
        writer.write(f"POST /slack/events HTTP/1.1\r\n{head}\r\n{body}".encode())
        status = await reader.readline()
    assert b" 200 " in status, status
    return time.perf_counter()


def burst(office, act, is_done):
    """Gather the requests that `act` makes, send them together, and time each from that instant."""
    requests = []
    act(Actions(office.slack, lambda *request: requests.append(request) or (200, "")))

    async def send_all():
        return await asyncio.gather(*(post(office.port, *request) for request in requests))

    with busy_cores():
        began = time.perf_counter()
        acks = [at - began for at in asyncio.run(send_all())]
    wait_until(lambda: time.sleep(1) or is_done(), "the end of the burst's work")
    return {
        "slowest_ack_ms": round(max(acks) * 1000),
        "late": sum(ack > SLACK_ALLOWS_SECONDS for ack in acks),
        "all_done_s": round(time.perf_counter() - began, 1),
    }


def measure(folder):
    (folder := folder / "burst").mkdir()
    with closing(LiveOffice(folder)) as office:
        office.model.otherwise = obedient_model(delay=2)
        office.start("run")
        people = office.add_people(PEOPLE)

        def ask(actions):
            """Every other request goes to the model."""
            for number, person in enumerate(people):
                start = office.at(f"{10 + number % 6}:00", 2 + number // 6)
                period = {"start": start.isoformat(), "end": (start + timedelta(hours=1)).isoformat()}
                to_model = tool_request(
                    "create_booking", resource_id="fuji", title="Sample", reason="Asked for", **period
                )
                actions.say(person, to_model if number % 2 else f"book Fuji on {start:%Y-%m-%d at %H:%M}")

        def approve(actions):
            for person in people:
                actions.press(person, office.cards(person)[0], "decision.approve")

        return {
            "messages": burst(office, ask, lambda: len(office.cards()) == PEOPLE),
            "clicks": burst(office, approve, lambda: not office.cards()),
        }
