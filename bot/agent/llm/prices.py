"""Works out what a call of the model costs."""

import math
import re
from decimal import Decimal

from bot.agent.llm.model import Usage
from bot.config.schema import Config, Price

# Dollars for a million tokens in and out, which is also millionths of a dollar for one.
LIST_PRICES = {
    "claude-sonnet-5-6": ("2", "10"),
    "claude-sonnet-5-5": ("2", "10"),
    "claude-sonnet-5": ("2", "10"),
    "claude-opus-5-6": ("4", "20"),
    "claude-opus-5-5": ("4", "20"),
    "claude-opus-5": ("5", "25"),
    "claude-haiku-5-5": ("0.10", "0.50"),
    "claude-haiku-4-5": ("1", "5"),
}
HIGHEST_PRICE = Price(input=Decimal(10), output=Decimal(50))  # of any Claude, in the table or not
CACHE_WRITE, CACHE_READ = Decimal("1.25"), Decimal("0.1")
# What a date or a cloud adds, as in us.anthropic.claude-haiku-4-5-20251001-v1:0 and claude-haiku-4-5@20251001.
SUFFIX = re.compile(r"([-@]\d{8}|@default)?(-v\d{1,3}(:\d{1,3})?)?$")


def price_of(config: Config) -> Price | None:
    """Return the price of the configured model, if the config or the list has one."""
    name = SUFFIX.sub("", config.model.rpartition("anthropic.")[2])
    if price := config.prices.get(config.model) or config.prices.get(name):
        return price
    listed = LIST_PRICES.get(name)
    return Price(input=Decimal(listed[0]), output=Decimal(listed[1])) if listed else None


def microdollars(usage: Usage, config: Config) -> int:
    """Return the cost in millionths of a dollar. An unknown model gets the highest price, to protect the budget."""
    price = price_of(config) or HIGHEST_PRICE
    tokens_in = usage.input_tokens + usage.cache_write_tokens * CACHE_WRITE + usage.cache_read_tokens * CACHE_READ
    return math.ceil(tokens_in * price.input + usage.output_tokens * price.output)
