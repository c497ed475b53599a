import asyncio
import select
import socket

import httpx2
import pytest
from fastapi import FastAPI

from bot.web import server
from bot.web.app import build_web_app

LIMIT = 0.2
PATIENCE = 4  # below Uvicorn's own limit on an idle connection
HEAD = b"POST /slack/events HTTP/1.1\r\nHost: steward\r\n"


@pytest.fixture(autouse=True)
def short_limit(monkeypatch):
    monkeypatch.setattr(server, "REQUEST_SECONDS", LIMIT)


@pytest.fixture
def client(office):
    port = server.free_port()
    with (
        server.serving(build_web_app(office.steward, office.process.receive), "127.0.0.1", port),
        socket.create_connection(("127.0.0.1", port), timeout=PATIENCE) as connection,
    ):
        yield connection


@pytest.mark.parametrize("sent", [b"", HEAD, HEAD + b"Content-Length: 100\r\n\r\n{"], ids=["nothing", "head", "body"])
def test_a_half_sent_request_is_dropped_and_is_no_error(client, sent, caplog):
    client.sendall(sent)
    assert client.recv(1) == b""
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []


def test_a_second_request_on_a_connection_has_the_limit_too(client):
    client.sendall(b"GET /nothing HTTP/1.1\r\nHost: steward\r\n\r\n" + HEAD)
    with client.makefile("rb") as answers:
        assert answers.read().count(b"HTTP/1.1") == 1


def test_a_drip_wins_no_more_time(client):
    client.sendall(HEAD)
    drops = 0
    while not select.select([client], [], [], LIMIT / 10)[0] and drops < 100:
        drops += client.send(b"x")
    assert drops < 100


def test_an_answer_may_take_longer_than_the_limit():
    app, port = FastAPI(), server.free_port()

    @app.get("/")
    async def long_poll():
        await asyncio.sleep(2 * LIMIT)
        return "decided"

    with server.serving(app, "127.0.0.1", port):
        assert httpx2.get(f"http://127.0.0.1:{port}", trust_env=False).json() == "decided"
