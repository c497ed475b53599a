"""Exact arithmetic."""

from bot.locale import t
from bot.skills.calculator.phrases import understand
from bot.skills.calculator.tool import Calculate
from bot.workflow.contract import Skill

skill = Skill("calculator", tools=[Calculate()], phrases=[understand], examples=[t("what is 15% of 1,240?")])
