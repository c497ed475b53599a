import json
import socket
import threading
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import timedelta

import pytest
from sqlmodel import select

from bot.agent.llm.claude import Claude
from bot.agent.llm.model import NO_USAGE, ModelDown, text_block
from bot.config.schema import Config
from bot.playground.loopback import Response
from bot.playground.sample import EMPLOYEE
from bot.testing.model import failure, hang_up
from bot.testing.model_stream import as_stream
from bot.web.server import free_port
from models.conversations import ModelCall

SUNNY = {
    "type": "message",
    "role": "assistant",
    "content": [text_block("Sunny.")],
    "stop_reason": "end_turn",
    "usage": {"input_tokens": 100_000, "output_tokens": 20},
}
EVENTS = [event + b"\n\n" for event in as_stream(SUNNY).body.split(b"\n\n")[:-1]]
PING = b'event: ping\ndata: {"type": "ping"}\n\n'
OVERLOADED = (
    b'event: error\ndata: {"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}}\n\n'
)


def streamed(*events):
    return replace(as_stream(SUNNY), body=b"".join(events))


def calls(office):
    with office.steward.read() as tx:
        return tx.session.exec(select(ModelCall)).all()


def ask(url, **config):
    return Claude({"ANTHROPIC_BASE_URL": url}, Config(**config)).reply(
        "Be brief.", [], [{"role": "user", "content": [text_block("how is the sky")]}]
    )


@contextmanager
def trickling(events):
    """Give the address of a server that sends an event every 50 ms, and then stays silent."""
    done = threading.Event()

    def serve():
        with server.accept()[0] as connection, suppress(ConnectionError):
            connection.sendall(b"HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\n")
            connection.sendall(b"content-length: %d\r\n\r\n" % (len(b"".join(events)) + (events[-1] != EVENTS[-1])))
            for event in events:
                done.wait(0.05)
                connection.sendall(event)
            done.wait()

    with socket.create_server(("127.0.0.1", 0)) as server:
        (thread := threading.Thread(target=serve)).start()
        try:
            yield f"http://127.0.0.1:{server.getsockname()[1]}"
        finally:
            done.set()
            thread.join()


def test_a_reply_that_keeps_coming_may_take_longer_than_the_timeout():
    with trickling([EVENTS[0], *[PING] * 20, *EVENTS[1:]]) as url:
        assert ask(url, model_timeout="1s").content == [text_block("Sunny.")]


def test_silence_ends_a_reply():
    with trickling(EVENTS[:1]) as url, pytest.raises(ModelDown, match="Timeout"):
        ask(url, model_timeout="0.3s")


def test_a_stream_of_pings_ends_at_the_limit_for_a_whole_reply():
    with trickling([EVENTS[0], *[PING] * 100, *EVENTS[1:]]) as url, pytest.raises(ModelDown) as caught:
        ask(url, budget={"reply_time": "0.3s"})
    assert caught.value.usage.output_tokens >= 60  # it may have been thinking all that time


def test_a_server_that_does_not_stream_is_understood(office):
    assert "Sunny." in office.say(EMPLOYEE, "how is the sky", Response.json(SUNNY)).words


@pytest.mark.parametrize(
    "broken",
    [
        streamed(*EVENTS[:3]),
        streamed(*EVENTS[:3], OVERLOADED),
        streamed(EVENTS[0], b"event: message_delta\ndata: {\n\n"),
    ],
    ids=["cut-short", "error-event", "garbled"],
)
def test_a_stream_that_breaks_off_is_paid_for_and_never_shown(office, broken):
    office.say(EMPLOYEE, "how is the sky", broken, "Cloudy.")
    office.advance(seconds=2)
    assert "Sunny." not in office.posts(EMPLOYEE).words
    assert "Cloudy." in office.posts(EMPLOYEE).words
    assert [call.input_tokens for call in calls(office)] == [100_000, 100]


@pytest.mark.parametrize("lost", [hang_up(), failure(504)])
def test_a_request_whose_answer_is_lost_is_charged_by_its_size(office, lost):
    office.say(EMPLOYEE, "how is the sky", lost)
    [call] = calls(office)
    assert call.input_tokens == pytest.approx(len(json.dumps(office.model.requests[0])) / 3, rel=0.1)


def test_a_request_that_is_turned_away_costs_nothing(office):
    office.say(EMPLOYEE, "how is the sky", failure(529))
    assert calls(office) == []


def test_a_request_that_cannot_be_sent_costs_nothing():
    with pytest.raises(ModelDown) as caught:
        ask(f"http://127.0.0.1:{free_port()}")
    assert caught.value.usage == NO_USAGE


@pytest.mark.parametrize(("budget", "tries"), [({"cost_usd": 0.5}, 3), ({"turns": 2}, 2)])
def test_tries_that_keep_breaking_off_end_at_the_budget(office, budget, tries):
    office.open(budget=budget).model.otherwise = streamed(*EVENTS[:3])
    office.say(EMPLOYEE, "how is the sky")
    office.advance(minutes=2, every=timedelta(seconds=15))
    assert len(office.model.requests) == tries
    assert office.posts(EMPLOYEE)[-1].buttons == ["Continue"]
