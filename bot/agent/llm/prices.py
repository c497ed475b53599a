"""Works out what a call of the model costs."""

import math
import re
from decimal import Decimal

from bot.agent.llm.model import Usage
from bot.config.schema import Config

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
HIGHEST_PRICE = max(LIST_PRICES.values(), key=lambda prices: Decimal(prices[1]))
CACHE_WRITE, CACHE_READ = Decimal("1.25"), Decimal("0.1")


def microdollars(usage: Usage, config: Config) -> int:
    """Return the cost in millionths of a dollar. An unknown model gets the highest price, to protect the budget."""
    if price := config.prices.get(config.model):
        price_in, price_out = price.input, price.output
    else:
        price_in, price_out = map(Decimal, LIST_PRICES.get(re.sub(r"-\d{8}$", "", config.model), HIGHEST_PRICE))
    tokens_in = usage.input_tokens + usage.cache_write_tokens * CACHE_WRITE + usage.cache_read_tokens * CACHE_READ
    return math.ceil(tokens_in * price_in + usage.output_tokens * price_out)
