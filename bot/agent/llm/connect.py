"""Chooses the model that the environment configures."""

from collections.abc import Mapping

from bot.agent.llm.model import Model
from bot.config.schema import Config


def connect_model(env: Mapping[str, str], config: Config) -> Model | None:
    """Return a client for the model, or None if neither a key nor a server is set. It sends nothing yet."""
    key, url = env.get("ANTHROPIC_API_KEY"), env.get("ANTHROPIC_BASE_URL")
    if not (key or url):
        return None
    from bot.agent.llm.claude import Claude  # the SDK is slow to import

    return Claude(config.model, key, url, config.budget.reply_tokens)
