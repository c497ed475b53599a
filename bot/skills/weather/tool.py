"""The `get_weather` tool, and the weather in the briefing."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from pydantic import Field

from bot.sdk import Answer, Arguments, Context, Day, Line, Link, Notice, Part, ReadTool, Refusal, t
from bot.skills.weather import open_meteo
from bot.skills.weather.open_meteo import Daily, Place
from bot.skills.weather.settings import WeatherSettings
from bot.skills.weather.skies import sky

CREDIT = t(
    "Weather data by {source}.", source=Link("https://open-meteo.com/", "Open-Meteo")
)  # its licence asks for this


class Asked(Arguments):
    place: str | None = Field(None, max_length=100, description="A city, or 'city, country'. Left out, the office.")
    day: date | None = Field(None, description="One day of the coming week. Left out, the whole week.")


@dataclass(frozen=True)
class Outlook:
    day: date
    code: int | None
    low: float | None
    high: float | None
    chance: int | None


class GetWeather(ReadTool[Asked]):
    """Get the weather now and the forecast for the coming week. Say which place the result is for."""

    name = "get_weather"
    arguments = Asked
    untrusted = False

    def read(self, context: Context, arguments: Asked) -> Answer:
        place = open_meteo.find(context, arguments.place) if arguments.place else open_meteo.office(context)
        forecast = open_meteo.forecast(context, place)
        days = [one for one in _outlooks(forecast.daily) if arguments.day in (None, one.day)]
        if not days:
            raise Refusal(t("The forecast covers only today and the coming week."), field="day")
        temperature, now = _degrees(context, forecast.current.temperature_2m), sky(forecast.current.weather_code)
        data = {
            "place": _name(place),
            "now": {"temperature": temperature, "sky": now},
            "days": [_described(context, one) for one in days],
        }
        text = t("{place} now: {temperature}, {sky}.", place=_name(place), temperature=temperature, sky=now)
        return Answer(data, Notice(text, lines=[Line(_worded(context, one)) for one in days], small_print=[CREDIT]))


def briefing(context: Context) -> Iterator[Notice]:
    if notice := GetWeather().read(context, Asked(place=None, day=None)).notice:
        yield Notice(notice.text, lines=notice.lines[:1], small_print=notice.small_print)


def _outlooks(daily: Daily) -> list[Outlook]:
    columns = (daily.weather_code, daily.temperature_2m_min, daily.temperature_2m_max)
    return [Outlook(*row) for row in zip(daily.time, *columns, daily.precipitation_probability_max, strict=True)]


def _name(place: Place) -> Part:
    return place.full_name or t("The office")


def _degrees(context: Context, value: float | None) -> str:
    unit = "°C" if context.settings(WeatherSettings).weather.units == "metric" else "°F"
    return "?" if value is None else f"{round(value)}{unit}"


def _described(context: Context, one: Outlook) -> dict[str, object]:
    temperatures = {"low": _degrees(context, one.low), "high": _degrees(context, one.high)}
    return {"day": one.day.isoformat(), "sky": sky(one.code), **temperatures, "precipitation_chance": one.chance}


def _worded(context: Context, one: Outlook) -> Part:
    low, high = _degrees(context, one.low), _degrees(context, one.high)
    text = t("{day}: {sky}, {low} to {high}", day=Day(one.day), sky=sky(one.code), low=low, high=high)
    return t("{outlook}, {chance}% chance of precipitation", outlook=text, chance=one.chance) if one.chance else text
