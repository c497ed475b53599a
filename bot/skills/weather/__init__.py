"""The weather skill, which gets its forecasts from Open-Meteo."""

from bot.sdk import Skill, t
from bot.skills.weather import phrases, settings, tool

skill = Skill(
    "weather",
    tools=[tool.GetWeather()],
    settings=settings.WeatherSettings,
    phrases=[phrases.understand],
    examples=[t("will it rain tomorrow?")],
    briefing=tool.briefing,
    check=settings.check,
)
