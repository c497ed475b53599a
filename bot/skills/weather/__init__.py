"""The weather skill, which gets its forecasts from Open-Meteo."""

from bot.sdk import Skill, t
from bot.skills.weather import phrases, settings, tool
from bot.skills.weather.intents import INTENTS

skill = Skill(
    "weather",
    tools=[tool.GetWeather()],
    settings=settings.WeatherSettings,
    phrases=[phrases.understand],
    intents=INTENTS,
    examples=[t("will it rain tomorrow?")],
    briefing=tool.briefing,
    check=settings.check,
)
