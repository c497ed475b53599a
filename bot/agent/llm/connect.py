"""Chooses the model that the environment configures."""

from collections.abc import Mapping

from bot.agent.llm.model import Model
from bot.config.schema import Config


def has_model(env: Mapping[str, str], config: Config) -> bool:
    return config.model_provider != "anthropic" or bool(env.get("ANTHROPIC_API_KEY") or env.get("ANTHROPIC_BASE_URL"))


def connect_model(env: Mapping[str, str], config: Config) -> Model | None:
    """Return a client for the model, or None if no key, server or cloud is set. It sends nothing yet."""
    if not has_model(env, config):
        return None
    from bot.agent.llm.claude import Claude  # the SDK is slow to import

    return Claude(env, config)
