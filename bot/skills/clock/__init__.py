"""The date and the time, here or elsewhere."""

from bot.locale import t
from bot.skills.clock.phrases import understand
from bot.skills.clock.tool import GetTime
from bot.workflow.contract import Skill

skill = Skill("clock", tools=[GetTime()], phrases=[understand], examples=[t("what time is it in Tokyo?")])
