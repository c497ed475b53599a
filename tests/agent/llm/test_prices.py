import pytest

from bot.agent.llm.model import Usage
from bot.agent.llm.prices import microdollars
from bot.config.schema import Config


@pytest.mark.parametrize(
    ("model", "price"),
    [
        ("claude-haiku-4-5-20251001", 5),
        ("claude-haiku-4-5@20251001", 5),
        ("claude-opus-5-6@default", 20),
        ("anthropic.claude-sonnet-5-6", 10),
        ("global.anthropic.claude-opus-5", 25),
        ("us.anthropic.claude-haiku-4-5-20251001-v1:0", 5),
        ("arn:aws:bedrock:eu-west-1:111122223333:inference-profile/eu.anthropic.claude-sonnet-5-6", 10),
        ("claude-sonnet-5-7", 50),
    ],
)
def test_a_model_is_priced_under_each_of_its_names(model, price):
    assert microdollars(Usage(output_tokens=1), Config(model=model)) == price
