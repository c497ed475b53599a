"""The clock skill, which tells the date and the time in any zone."""

from bot.sdk import Skill, t
from bot.skills.clock.phrases import understand
from bot.skills.clock.tool import GetTime

skill = Skill("clock", tools=[GetTime()], phrases=[understand], examples=[t("what time is it in Tokyo?")])
