"""A scripted Messages API on loopback, for the real Anthropic SDK.

model.script(use("get_availability", resource_id="fuji", ...), "Fuji is free.")
"""

import json
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from bot.playground.loopback import HangUp, Loopback, Request, Response
from bot.playground.surfaces import Json
from bot.testing.model_rules import objection, signature
from bot.testing.model_stream import as_stream


@dataclass(frozen=True)
class Reply:
    """A scripted reply of the model."""

    blocks: tuple[Json, ...]
    stop_reason: str
    usage: dict[str, int | None] = field(default_factory=dict)

    def stopped(self, reason: str) -> "Reply":
        return replace(self, stop_reason=reason)

    def costing(self, **usage: int | None) -> "Reply":
        """Return this reply with token counts, such as `output_tokens=50_000`, in place of 100 in and 20 out."""
        return replace(self, usage=usage)


Step = Reply | Response | str | type[HangUp] | Callable[[Json], "Step"]
"""One answer. A string is plain text; a function gets the request's body and returns the step."""


def use(tool: str, /, **arguments: Any) -> Reply:
    """Return a reply that calls a tool."""
    return Reply(({"type": "tool_use", "name": tool, "input": arguments},), "tool_use")


def text(words: str) -> Reply:
    return Reply(({"type": "text", "text": words},), "end_turn")


def together(*replies: Reply) -> Reply:
    """Join replies into one: parallel calls, or text and then a call."""
    return Reply(tuple(block for reply in replies for block in reply.blocks), replies[-1].stop_reason)


def failure(status: int = 529, message: str = "Scripted failure", retry_after: int | None = None) -> Response:
    kinds = {400: "invalid_request", 401: "authentication", 404: "not_found", 429: "rate_limit", 529: "overloaded"}
    body = {"type": "error", "error": {"type": f"{kinds.get(status, 'api')}_error", "message": message}}
    return Response.json(body, status, {} if retry_after is None else {"retry-after": str(retry_after)})


def hang_up() -> Step:
    return HangUp


def html_page() -> Response:
    """Return a 200 that is not the API's, as from a proxy."""
    return Response(b"<html><body>Please sign in</body></html>", content_type="text/html")


class Model:
    """A stand-in for Claude that plays its script. Use `Anthropic(api_key=model.api_key, base_url=model.url)`."""

    api_key = "sk-ant-stand-in"

    def __init__(self) -> None:
        self.steps: deque[Step] = deque()
        self.otherwise: Step = "OK."  # the answer once the script has run out
        self.requests: list[Json] = []
        self.refusals: list[str] = []  # why the real API would have answered 400
        self._lock = threading.Lock()
        self._server = Loopback(self._answer)
        self.url = self._server.url

    def close(self) -> None:
        self._server.close()

    def script(self, *steps: Step) -> None:
        self.steps.extend(steps)

    def results(self) -> list[Json]:
        """Return the `tool_result` blocks in the latest request, oldest first."""
        contents = [message["content"] for message in self.requests[-1]["messages"]]
        blocks = [block for content in contents if isinstance(content, list) for block in content]
        return [block for block in blocks if block["type"] == "tool_result"]

    def _answer(self, request: Request) -> Response:
        if self.api_key not in (
            request.headers.get("x-api-key"),
            request.headers.get("authorization", "").removeprefix("Bearer "),
        ):
            return failure(401, "invalid API key")
        if request.method == "GET" and request.path.startswith("/v1/models/"):
            name = request.path.rpartition("/")[2]
            return Response.json({"type": "model", "id": name, "display_name": name})
        if request.path != "/v1/messages":
            return failure(404, "Not found")
        body = json.loads(request.body)
        with self._lock:
            self.requests.append(body)
            number = len(self.requests)
            if reason := objection(body):
                self.refusals.append(reason)
                return failure(400, reason)
            step = self.steps.popleft() if self.steps else self.otherwise
        return _play(step, body, number)


def _play(step: Step, body: Json, number: int) -> Response:
    if isinstance(step, type):
        raise step
    if isinstance(step, Response):
        return step
    if callable(step):
        return _play(step(body), body, number)
    reply = text(step) if isinstance(step, str) else step
    thinking = {"type": "thinking", "thinking": "", "signature": signature(body, len(body["messages"]))}
    blocks = [
        block | {"id": f"toolu_{number:04d}_{position}"} if block["type"] == "tool_use" else block
        for position, block in enumerate(reply.blocks)
    ]
    uncached = {"cache_creation_input_tokens": None, "cache_read_input_tokens": None}
    return (as_stream if body.get("stream") else Response.json)(
        {
            "type": "message",
            "id": f"msg_{number:04d}",
            "role": "assistant",
            "model": body["model"],
            "content": [thinking, *blocks],
            "stop_reason": reply.stop_reason,
            "stop_sequence": None,
            "usage": {"input_tokens": 100, "output_tokens": 20, **uncached, **reply.usage},
        }
    )
