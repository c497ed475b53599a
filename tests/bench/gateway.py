"""Measures the MCP gateway on a real `steward run`: what it adds to a read, and Slack's acks while 200 calls wait."""

import asyncio
import os
import socket
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

from mcp import Client
from mcp.client.oauth import BearerAuth
from mcp.server.mcpserver import MCPServer

from bot.web.server import free_port
from tests.processes import FORKS, LiveOffice, add_people, wait_until

WARM_UP, READS, WAITING_CALLS, MESSAGES = 50, 500, 200, 300
MESSAGES_PER_SECOND = 10  # so that they span several rounds of progress notices
TOKEN = "bench-0123456789abcdef"
PAGE = "Keep the kitchen tidy. " * 90


def serve_wiki(port):
    server = MCPServer("wiki", log_level="WARNING")

    @server.tool()
    async def read_page(page: str) -> str:
        return PAGE

    @server.tool()
    async def add_note(text: str) -> str:
        return "Added."

    server.run("streamable-http", host="127.0.0.1", port=port)


@contextmanager
def wiki():
    """Give the address of an MCP server in a process of its own."""

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    port = free_port()
    process = FORKS.Process(target=serve_wiki, args=(port,), daemon=True)
    process.start()
    try:
        wait_until(is_listening, "the MCP server")
        yield f"http://127.0.0.1:{port}/mcp"
    finally:
        process.kill()


def through_gateway(office):
    return Client(f"http://127.0.0.1:{office.port}/mcp", auth=BearerAuth(TOKEN), read_timeout_seconds=300)


def summary(seconds):
    percentiles = statistics.quantiles(seconds, n=100, method="inclusive")
    return {"median_ms": round(percentiles[49] * 1000, 1), "p99_ms": round(percentiles[98] * 1000, 1)}


async def reads(office, url):
    async def timed(client, tool):
        began = time.perf_counter()
        result = await client.call_tool(tool, {"page": "Kitchen"})
        took = time.perf_counter() - began
        assert result.content[0].text == PAGE, result
        return took

    async with Client(url) as direct, through_gateway(office) as gateway:
        for client in (direct, gateway):
            await client.list_tools()
        turns = [
            (await timed(direct, "read_page"), await timed(gateway, "wiki__read_page")) for _ in range(WARM_UP + READS)
        ]
    straight, gated = map(summary, zip(*turns[WARM_UP:], strict=True))
    return {"direct": straight, "gateway": gated, "added_ms": round(gated["median_ms"] - straight["median_ms"], 1)}


def acks(office, people):
    """Time the ack of a message from each person. They keep to a timetable, so that a slow ack hides no other."""

    def timed(number, person):
        time.sleep(max(first + number / MESSAGES_PER_SECOND - time.perf_counter(), 0))
        began = time.perf_counter()
        office.actions.say(person, "my bookings")
        return time.perf_counter() - began

    first = time.perf_counter()
    with ThreadPoolExecutor(4 * MESSAGES_PER_SECOND) as pool:
        seconds = list(pool.map(timed, range(len(people)), people))
    wait_until(lambda: all(map(office.posts, people)), "the answers")
    return summary(seconds)


async def acks_while_calls_wait(office, people):
    notices = []

    async def hear(progress, total, message):
        notices.append(message)

    async def call(number):
        async with through_gateway(office) as client:
            await client.call_tool("wiki__add_note", {"text": f"Note {number}"}, progress_callback=hear)

    calls = [asyncio.create_task(call(number)) for number in range(WAITING_CALLS)]
    try:
        await asyncio.to_thread(wait_until, lambda: len(office.cards()) == WAITING_CALLS, "the cards")
        notices.clear()
        figures = await asyncio.to_thread(acks, office, people)
        assert not any(one.done() for one in calls), "a call has stopped waiting"
        return figures | {"progress_notices": len(notices)}
    finally:
        for one in calls:
            one.cancel()
        await asyncio.gather(*calls, return_exceptions=True)


def measure(folder):
    with wiki() as url, closing(LiveOffice(folder)) as office:
        office.configure(
            {"BENCH_TOKEN": TOKEN},
            mcp={"wiki": {"url": url, "tools": {"read_page": "read", "add_note": {"scenario": "notes"}}}},
            scenarios={"notes": {"approvers": "leads"}},
            agents={"bench": {"token_env": "BENCH_TOKEN", "mcp": ["wiki"]}},
        ).start("run")
        people = add_people(office, 2 * MESSAGES)
        return {
            "read": asyncio.run(reads(office, url)),
            "acks_with_none": acks(office, people[:MESSAGES]),
            "acks_with_200_waiting": asyncio.run(acks_while_calls_wait(office, people[MESSAGES:])),
            "load_average": round(os.getloadavg()[0], 1),
        }
