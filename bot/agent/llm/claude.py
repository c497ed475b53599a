"""The client for Anthropic's Messages API, and its check for `steward doctor`."""

from collections.abc import Iterator, Mapping, Sequence
from json import JSONDecodeError
from typing import Any, cast

import anthropic
from anthropic.types import Message

from bot.agent.llm.model import Block, ModelDown, ModelRefused, Reply, Usage
from bot.config.problems import Problem
from bot.config.schema import Config

ANTHROPIC_URL = "https://api.anthropic.com"
TIMEOUT = anthropic.Timeout(90, connect=5)
RETRYABLE_STATUSES = (408, 409, 429)
USAGE_COUNTS = ("input_tokens", "output_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")


class Claude:
    """A `Model` that calls the Messages API, at Anthropic or on a compatible server. It never retries."""

    def __init__(self, model: str, key: str | None, url: str | None, max_tokens: int) -> None:
        self._model, self._max_tokens = model, max_tokens
        self._client = _client(key, url, TIMEOUT)

    def reply(self, system: str, tools: Sequence[Block], messages: Sequence[Block]) -> Reply:
        try:
            message: object = self._client.messages.create(
                model=self._model,
                max_tokens=self._max_tokens,
                # The system prompt's cache is shared by all conversations. The second cache is this conversation's.
                system=[{"type": "text", "text": system, "cache_control": {"type": "ephemeral"}}],
                cache_control={"type": "ephemeral"},
                tools=cast(Any, tools),
                messages=cast(Any, messages),
            )
        except anthropic.APIStatusError as error:
            if 400 <= error.status_code < 500 and error.status_code not in RETRYABLE_STATUSES:
                raise ModelRefused(error.status_code) from error
            wait = error.response.headers.get("retry-after", "")
            raise ModelDown(f"HTTP {error.status_code}", int(wait) if wait.isdecimal() else 0) from error
        except (anthropic.APIError, JSONDecodeError) as error:
            raise ModelDown(type(error).__name__) from error
        # The SDK validates nothing, so a proxy's page or some other JSON can come back as a success.
        if not isinstance(message, Message) or not isinstance(cast(object, message.content), list):
            raise ModelDown("the reply was not the Messages API's")
        blocks = [block.to_dict(mode="json") for block in message.content]
        usage = Usage(*(getattr(message.usage, count, None) or 0 for count in USAGE_COUNTS))
        return Reply(blocks, message.stop_reason or "", usage)


def _client(key: str | None, url: str | None, timeout: float | anthropic.Timeout) -> anthropic.Anthropic:
    # Both are always given, or the SDK would look in the process's environment. A local server needs no key.
    return anthropic.Anthropic(api_key=key or "none", base_url=url or ANTHROPIC_URL, timeout=timeout, max_retries=0)


def model_problems(env: Mapping[str, str], config: Config) -> Iterator[Problem]:
    """Yield any problem with the key, the server or the model's name. It spends no tokens."""
    key, url = env.get("ANTHROPIC_API_KEY"), env.get("ANTHROPIC_BASE_URL")
    if not key and not url:
        yield Problem((), "there is no model, so only the router answers; to add one, set ANTHROPIC_API_KEY", True)
        return
    try:
        with _client(key, url, timeout=10) as api:
            found: object = api.models.retrieve(config.model)
    except (anthropic.AuthenticationError, anthropic.PermissionDeniedError):
        yield Problem((), "ANTHROPIC_API_KEY was refused; make a new key in the Claude Console")
    except anthropic.NotFoundError:
        # Another server may answer messages and yet list no models.
        yield Problem(("model",), f"the server lists no model `{config.model}`; check the name", warning=bool(url))
    except (anthropic.APIError, JSONDecodeError) as error:
        cause = type(error).__name__
        yield Problem((), f"the model did not answer ({cause}); check the network, and ANTHROPIC_BASE_URL if it is set")
    else:
        if not isinstance(found, anthropic.types.ModelInfo):
            yield Problem((), "what answered is not the Anthropic API; check ANTHROPIC_BASE_URL and any proxy")
