"""The calculator skill, which does exact arithmetic."""

from bot.sdk import Skill, t
from bot.skills.calculator.intents import INTENTS
from bot.skills.calculator.phrases import understand
from bot.skills.calculator.tool import Calculate

skill = Skill(
    "calculator", tools=[Calculate()], phrases=[understand], intents=INTENTS, examples=[t("what is 15% of 1,240?")]
)
