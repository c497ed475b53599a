"""The check that `steward doctor` makes of the model. It spends no tokens."""

from collections.abc import Iterator, Mapping
from json import JSONDecodeError

import anthropic

from bot.agent.llm import prices
from bot.agent.llm.claude import is_about_credentials
from bot.agent.llm.connect import has_model
from bot.agent.llm.errors import failure_of
from bot.agent.llm.model import NO_USAGE, Cause, ModelRefused
from bot.agent.llm.providers import Client, client_for
from bot.config.problems import Problem
from bot.config.schema import Config

WAIT_SECONDS = 10
ADDRESSES = {
    "anthropic": "ANTHROPIC_BASE_URL",
    "bedrock": "ANTHROPIC_BEDROCK_BASE_URL",
    "vertex": "ANTHROPIC_VERTEX_BASE_URL",
}
BAD_CREDENTIALS = {
    "anthropic": "ANTHROPIC_API_KEY was refused; make a new key in the Claude Console",
    "bedrock": "AWS's credentials are missing or were refused; check them, and that they allow bedrock:CountTokens",
    "vertex": "Google's credentials are missing or were refused; check GOOGLE_APPLICATION_CREDENTIALS and its role",
}


def model_problems(env: Mapping[str, str], config: Config) -> Iterator[Problem]:
    """Yield any problem with the credentials, the server, or the model's name or price."""
    if not has_model(env, config):
        yield Problem((), "there is no model, so only the router answers; to add one, set ANTHROPIC_API_KEY", True)
        return
    address = ADDRESSES[config.model_provider]
    with client_for(env, config, WAIT_SECONDS) as client:
        try:
            if not _answers(client, config):
                yield Problem((), f"what answered is not the Anthropic API; check {address} and any proxy")
        except anthropic.APIStatusError as error:
            yield _refusal(error, env, config)
        except (anthropic.APIError, JSONDecodeError) as error:
            yield _silence(error, config)
        except Exception as error:
            if not is_about_credentials(error):
                raise
            yield Problem((), BAD_CREDENTIALS[config.model_provider])
    if prices.price_of(config) is None:
        advice = f"`{config.model}` has no known price, so it is charged as the dearest; add it under `prices`"
        yield Problem(("model",), advice, warning=True)


def _answers(client: Client, config: Config) -> bool:
    if isinstance(client, anthropic.Anthropic):
        return isinstance(client.models.retrieve(config.model), anthropic.types.ModelInfo)
    count = client.messages.count_tokens(model=config.model, messages=[{"role": "user", "content": "Hello"}])
    return isinstance(count, anthropic.types.MessageTokensCount)  # the clouds' clients list no models


def _refusal(error: anthropic.APIStatusError, env: Mapping[str, str], config: Config) -> Problem:
    failure, provider = failure_of(error, NO_USAGE), config.model_provider
    if not isinstance(failure, ModelRefused):
        return _silence(error, config)
    if failure.cause is Cause.BILLING:
        return Problem((), f"the account has reached a billing or usage limit ({failure.explanation})")
    if provider == "anthropic" and "workspace" in failure.explanation.lower():
        return Problem((), f"check ANTHROPIC_WORKSPACE_ID, which is in the Claude Console ({failure.explanation})")
    if isinstance(error, anthropic.AuthenticationError | anthropic.PermissionDeniedError):
        return Problem((), BAD_CREDENTIALS[provider])
    if provider != "anthropic":  # a cloud counts tokens for only some of its models
        return Problem(("model",), f"`{config.model}` could not be checked ({failure.explanation})", warning=True)
    if isinstance(error, anthropic.NotFoundError):  # another server may answer messages and yet list no models
        is_elsewhere = "ANTHROPIC_BASE_URL" in env
        return Problem(("model",), f"the server lists no model `{config.model}`; check the name", is_elsewhere)
    return Problem((), f"the model's service refused the check ({failure.explanation})")


def _silence(error: Exception, config: Config) -> Problem:
    cause, address = type(error).__name__, ADDRESSES[config.model_provider]
    return Problem((), f"the model did not answer ({cause}); check the network, and {address} if it is set")
