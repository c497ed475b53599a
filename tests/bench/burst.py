"""Times the acks of 300 messages, and of 300 clicks, that come at one instant while every core is busy."""

import asyncio
import os
import time
from contextlib import closing, contextmanager, nullcontext
from datetime import timedelta

from bot.playground.actions import Actions
from tests.faults.socket_mode import SocketMode, envelope_of
from tests.processes import FORKS, LiveOffice, add_people, obedient_model, tool_request, wait_until

PEOPLE = 300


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


def over_http(office):
    """Return a function that sends requests together, and returns when all are acknowledged."""

    async def send_all(requests):
        await asyncio.gather(*(post(office.port, *request) for request in requests))

    return nullcontext(lambda requests: asyncio.run(send_all(requests)))


@contextmanager
def over_socket(office):
    with closing(SocketMode(office)) as socket:
        yield lambda requests: socket.deliver(*(envelope_of(*request) for request in requests))


def burst(office, send, act, is_done):
    """Gather the requests that `act` makes, send them together, and time the last ack and the end of the work."""
    requests = []
    act(Actions(office.slack, lambda *request: requests.append(request) or (200, "")))
    with busy_cores():
        began = time.perf_counter()
        send(requests)
        last_ack = time.perf_counter() - began
    wait_until(lambda: time.sleep(1) or is_done(), "the end of the burst's work")
    return {"last_ack_ms": round(last_ack * 1000), "all_done_s": round(time.perf_counter() - began)}


def bursts(folder, connect):
    folder.mkdir()
    with closing(LiveOffice(folder)) as office, connect(office) as send:
        office.model.otherwise = obedient_model(delay=2)
        office.start("run")
        people = add_people(office, PEOPLE)

        def ask(actions):
            """Every other request goes to the model."""
            for number, person in enumerate(people):
                start = office.at(f"{10 + number % 6}:00", 2 + number // 6)
                period = {"start": start.isoformat(), "end": (start + timedelta(hours=1)).isoformat()}
                to_model = tool_request("create_booking", resource_id="fuji", title="Sample", reason="Asked", **period)
                actions.say(person, to_model if number % 2 else f"book Fuji on {start:%Y-%m-%d at %H:%M}")

        def approve(actions):
            for person in people:
                actions.press(person, office.cards(person)[0], "decision.approve")

        return {
            "messages": burst(office, send, ask, lambda: len(office.cards()) == PEOPLE),
            "clicks": burst(office, send, approve, lambda: not office.cards()),
        }


def measure(folder):
    return {connect.__name__: bursts(folder / connect.__name__, connect) for connect in (over_http, over_socket)}
