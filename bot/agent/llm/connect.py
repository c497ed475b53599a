"""TODO"""

from collections.abc import Mapping

from bot.agent.llm.model import Model
from bot.config.schema import Config


def connect_model(env: Mapping[str, str], config: Config) -> Model | None:
    """None where neither a key nor a server is set. Nothing is sent yet."""
    key, url = env.get("ANTHROPIC_API_KEY"), env.get("ANTHROPIC_BASE_URL")
    if not (key or url):
        return None
    from bot.agent.llm.claude import Claude  # the SDK is slow to import

    return Claude(config.model, key, url, config.budget.reply_tokens)
