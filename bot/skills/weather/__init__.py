"""The weather, from Open-Meteo."""

from bot.locale import t
from bot.skills.weather import phrases, settings, tool
from bot.workflow.contract import Skill

skill = Skill(
    "weather",
    tools=[tool.GetWeather()],
    settings=settings.WeatherSettings,
    phrases=[phrases.understand],
    examples=[t("will it rain tomorrow?")],
    briefing=tool.briefing,
    check=settings.check,
)
