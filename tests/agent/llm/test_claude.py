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


def event(kind, **fields):
    return f"event: {kind}\ndata: {json.dumps({'type': kind} | fields)}\n\n".encode()


def error(kind, message):
    return event("error", error={"type": kind, "message": message})


def block(index, start, *deltas):
    filling = (event("content_block_delta", index=index, delta=delta) for delta in deltas)
    opening = event("content_block_start", index=index, content_block=start)
    return b"".join([opening, *filling, event("content_block_stop", index=index)])


def call(index, *pieces):
    deltas = ({"type": "input_json_delta", "partial_json": piece} for piece in pieces)
    return block(index, {"type": "tool_use", "id": f"toolu_{index}", "name": "list_todos", "input": {}}, *deltas)


def ending(reason):
    return event("message_delta", delta={"stop_reason": reason}, usage={"output_tokens": 20}) + EVENTS[-1]


def streamed(*events):
    return replace(as_stream(SUNNY), body=b"".join(events))


def calls(office):
    with office.steward.read() as tx:
        return tx.session.exec(select(ModelCall)).all()


def ask(url, **config):
    return Claude({"ANTHROPIC_BASE_URL": url}, Config()).reply(
        "Be brief.", [], [{"role": "user", "content": [text_block("how is the sky")]}], Config(**config)
    )


@contextmanager
def trickling(events):
    """Give the address of a server that sends an event every 50 ms, and then stays silent."""
    done = threading.Event()

    def serve():
        with server.accept()[0] as connection, suppress(ConnectionError):
            connection.sendall(b"HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\n")
            connection.sendall(b"content-length: %d\r\n\r\n" % (len(b"".join(events)) + (events[-1] != EVENTS[-1])))
            for part in events:
                done.wait(0.05)
                connection.sendall(part)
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
        streamed(*EVENTS[:3], error("overloaded_error", "Overloaded")),
        streamed(EVENTS[0], b"event: message_delta\ndata: {\n\n"),
        streamed(EVENTS[0], call(0, '{"about": "mil'), ending("tool_use")),
    ],
    ids=["cut-short", "error-event", "garbled", "unfinished-arguments"],
)
def test_a_stream_that_breaks_off_is_paid_for_and_never_shown(office, broken):
    office.say(EMPLOYEE, "how is the sky", broken, "Cloudy.")
    office.advance(seconds=2)
    assert "Sunny." not in office.posts(EMPLOYEE).words
    assert "Cloudy." in office.posts(EMPLOYEE).words
    assert [one.input_tokens for one in calls(office)] == [100_000, 100]


@pytest.mark.parametrize(
    ("refusal", "words"),
    [
        (error("invalid_request_error", "Output blocked by content filtering policy"), "starting afresh"),
        (error("permission_error", "No."), "error 403"),
        (error("billing_error", "No."), "billing or usage limit"),
    ],
)
def test_a_refusal_inside_a_stream_is_not_tried_again(office, refusal, words):
    assert words in office.say(EMPLOYEE, "how is the sky", streamed(*EVENTS[:3], refusal)).words
    office.advance(minutes=5)
    assert len(office.model.requests) == 1


def test_arguments_that_the_token_limit_cut_off_are_not_asked_for_again(office):
    cut = streamed(EVENTS[0], call(0, '{"about": "mil'), ending("max_tokens"))
    assert "grew too long" in office.say(EMPLOYEE, "how is the sky", cut).words


def test_blocks_that_came_in_pieces_are_put_together_exactly():
    thoughts = [{"type": "thinking_delta", "thinking": piece} for piece in ("Let me ", "想想。\n")]
    signature, hidden = {"type": "signature_delta", "signature": "c2ln"}, {"type": "redacted_thinking", "data": "eA=="}
    thinking = block(0, {"type": "thinking", "thinking": "", "signature": ""}, *thoughts, signature)
    uses = call(2, "", '{"about": "\\u72', '5b"}') + call(3, "")
    with trickling([EVENTS[0], thinking, block(1, hidden), uses, *EVENTS[-2:]]) as url:
        reply = ask(url)
    assert reply.content == [
        {"type": "thinking", "thinking": "Let me 想想。\n", "signature": "c2ln"},
        hidden,
        {"type": "tool_use", "id": "toolu_2", "name": "list_todos", "input": {"about": "牛"}},
        {"type": "tool_use", "id": "toolu_3", "name": "list_todos", "input": {}},
    ]


@pytest.mark.parametrize("lost", [hang_up(), failure(504)])
def test_a_request_whose_answer_is_lost_is_charged_by_its_size(office, lost):
    office.say(EMPLOYEE, "how is the sky", lost)
    [charged] = calls(office)
    assert charged.input_tokens == pytest.approx(len(json.dumps(office.model.requests[0])) / 3, rel=0.1)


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
