"""What `steward doctor` asks of the model's server. It spends no tokens."""

from collections.abc import Iterator, Mapping
from json import JSONDecodeError

import anthropic

from bot.agent.llm.claude import ANTHROPIC_URL
from bot.config.problems import Problem
from bot.config.schema import Config


def model_problems(env: Mapping[str, str], config: Config) -> Iterator[Problem]:
    key, url = env.get("ANTHROPIC_API_KEY"), env.get("ANTHROPIC_BASE_URL")
    if not key and not url:
        yield Problem((), "there is no model, so only the router answers; to add one, set ANTHROPIC_API_KEY", True)
        return
    try:
        with anthropic.Anthropic(
            api_key=key or "none", base_url=url or ANTHROPIC_URL, timeout=10, max_retries=0
        ) as api:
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
