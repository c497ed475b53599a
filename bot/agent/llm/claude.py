"""The client for the Messages API. Replies are streamed, so a slow one goes on for as long as it keeps coming."""

import json
import math
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from http import HTTPStatus
from typing import Any, cast

import anthropic
import httpx2
from anthropic.lib.streaming import MessageStream
from anthropic.types import Message

from bot.agent.llm.errors import failure_of
from bot.agent.llm.model import NO_USAGE, NORMAL_STOPS, Block, ModelDown, ModelRefused, Reply, Usage, of_type
from bot.agent.llm.providers import client_for, extra_body, timeout_of
from bot.config.schema import Config

CACHED = {"cache_control": {"type": "ephemeral"}}
USAGE_COUNTS = ("input_tokens", "output_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
# For the cost of a try that broke off. Both err on the dear side.
BYTES_PER_TOKEN = 3
TOKENS_PER_SECOND = 200
TOKENS_PER_IMAGE = 5000


class Claude:
    """A `Model` that calls the Messages API, at Anthropic, in a cloud or on a compatible server. It never retries."""

    def __init__(self, env: Mapping[str, str], config: Config) -> None:
        self._client = client_for(env, config, _longest_silence(config))

    def reply(self, system: str, tools: Sequence[Block], messages: Sequence[Block], config: Config) -> Reply:
        request, started = self._request(system, tools, messages, config), time.monotonic()
        stream: MessageStream | None = None
        begun: Message | None = None

        def used() -> Usage:
            return _estimate(request, begun, time.monotonic() - started)

        try:
            with self._client.messages.stream(**request, timeout=timeout_of(_longest_silence(config))) as stream:
                _cut_off(stream.response, at=started + config.budget.reply_time.total_seconds())
                if "json" in stream.response.headers.get("content-type", ""):  # a server that does not stream
                    return _reply_of(Message.construct(**json.loads(stream.response.read())))
                begun = _first_event(stream)
                return _reply_of(_read_to_end(stream))
        except anthropic.APIStatusError as error:
            was_at_work = begun or error.status_code == HTTPStatus.GATEWAY_TIMEOUT
            raise failure_of(error, used() if was_at_work else NO_USAGE) from error
        except (anthropic.APIConnectionError, httpx2.RequestError) as error:
            was_sent = isinstance(error, httpx2.RequestError) or _was_sent(error)
            raise ModelDown(type(error).__name__, usage=used() if was_sent else NO_USAGE) from error
        except Exception as error:
            if is_about_credentials(error):
                raise ModelRefused(HTTPStatus.UNAUTHORIZED) from error
            if stream is None:
                raise
            # The SDK validates nothing, so a proxy's page or a broken stream can raise any error.
            raise ModelDown("the reply was not the Messages API's", usage=used() if begun else NO_USAGE) from error

    def _request(
        self, system: str, tools: Sequence[Block], messages: Sequence[Block], config: Config
    ) -> dict[str, Any]:
        """Return a request with two caches: the system prompt's, which all conversations share, and this one's."""
        request = {
            "model": config.model,
            "max_tokens": config.budget.reply_tokens,
            "system": [{"type": "text", "text": system} | CACHED],
            "tools": tools,
            "messages": messages,
            "extra_body": extra_body(config),
        }
        if config.model_provider == "anthropic":
            return request | CACHED
        *earlier, last = messages  # the clouds take the mark only on a block
        *blocks, final = last["content"]
        return request | {"messages": [*earlier, last | {"content": [*blocks, final | CACHED]}]}


def _longest_silence(config: Config) -> float:
    return min(config.model_timeout, config.budget.reply_time).total_seconds()


def is_about_credentials(error: Exception) -> bool:
    """Return whether a cloud's library found no credentials, or had them refused. The SDK passes those errors on."""
    library = type(error).__module__
    return library in ("botocore.exceptions", "google.auth.exceptions") or "AWS credentials" in str(error)


def _was_sent(error: anthropic.APIConnectionError) -> bool:
    """Return whether the request may have reached the model. Failing to connect, or to get a token, costs nothing."""
    unsent = httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.PoolTimeout | httpx2.ProxyError
    return isinstance(error.__cause__, httpx2.RequestError) and not isinstance(error.__cause__, unsent)


def _cut_off(response: httpx2.Response, at: float) -> None:
    """Have reading fail from that time on. It goes by bytes, as the SDK hides the pings that keep a stream open."""
    body = cast(httpx2.SyncByteStream, response.stream)

    class Limited(httpx2.SyncByteStream):
        def __iter__(self) -> Iterator[bytes]:
            for chunk in body:
                if time.monotonic() > at:
                    raise httpx2.ReadTimeout("the reply took too long")
                yield chunk

        def close(self) -> None:
            body.close()

    response.stream = Limited()


def _first_event(stream: MessageStream) -> Message:
    """Wait until the reply begins, and return the message that the rest of the stream fills in."""
    next(event for event in stream if event.type == "message_start")
    return stream.current_message_snapshot


def _read_to_end(stream: MessageStream) -> Message:
    """Return the whole message. Raise if a call's arguments are unfinished: the SDK would drop the last of them."""
    arguments: dict[int, str] = defaultdict(str)
    for event in stream:
        if event.type == "content_block_delta" and event.delta.type == "input_json_delta":
            arguments[event.index] += event.delta.partial_json
    message = stream.get_final_message()
    if message.stop_reason in NORMAL_STOPS:
        for written in filter(str.strip, arguments.values()):
            json.loads(written)
    return message


def _reply_of(message: Message) -> Reply:
    if not message.stop_reason:
        raise ValueError("the reply has no end")
    return Reply([block.to_dict(mode="json") for block in message.content], message.stop_reason, _usage_of(message))


def _usage_of(message: Message) -> Usage:
    return Usage(*(getattr(message.usage, count, None) or 0 for count in USAGE_COUNTS))


def _estimate(request: Mapping[str, Any], begun: Message | None, seconds: float) -> Usage:
    """Return what a try that broke off may have used. Thinking is paid for and not shown, so time counts as output."""
    usage = _usage_of(begun) if begun else Usage(input_tokens=_input_tokens(request))
    shown = _tokens_in([block.to_dict(mode="json", warnings=False) for block in begun.content or ()]) if begun else 0
    written = max(usage.output_tokens, shown, math.ceil(seconds * TOKENS_PER_SECOND))
    return replace(usage, output_tokens=min(written, request["max_tokens"]))


def _input_tokens(request: Mapping[str, Any]) -> int:
    """Return the request's tokens. An image is paid for by its area, and not by its bytes."""
    contents = [message["content"] for message in request["messages"] if isinstance(message["content"], list)]
    images = [image for content in contents for image in of_type(content, "image")]
    return _tokens_in(request) + sum(TOKENS_PER_IMAGE - _tokens_in(image) for image in images)


def _tokens_in(value: object) -> int:
    return len(json.dumps(value, ensure_ascii=False).encode(errors="replace")) // BYTES_PER_TOKEN
