"""The `get_weather` tool, and the weather section of the briefing."""

from collections.abc import Iterator
from datetime import date

from pydantic import Field

from bot.sdk import Answer, Arguments, Context, Day, Line, Link, Notice, Part, ReadTool, Refusal, t
from bot.skills.weather import open_meteo
from bot.skills.weather.open_meteo import Daily
from bot.skills.weather.settings import WeatherSettings

# Open-Meteo's licence requires this credit.
CREDIT = t("Weather data by {source}.", source=Link("https://open-meteo.com/", "Open-Meteo"))
# The keys are WMO weather codes.
CONDITIONS: dict[tuple[int, ...], Part] = {
    (0,): t("clear"),
    (1,): t("mostly clear"),
    (2,): t("partly cloudy"),
    (3,): t("overcast"),
    (45, 48): t("fog"),
    (51, 53, 55): t("drizzle"),
    (56, 57): t("freezing drizzle"),
    (61,): t("light rain"),
    (63,): t("rain"),
    (65,): t("heavy rain"),
    (66, 67): t("freezing rain"),
    (71, 77): t("light snow"),
    (73,): t("snow"),
    (75,): t("heavy snow"),
    (80, 81): t("showers"),
    (82,): t("heavy showers"),
    (85, 86): t("snow showers"),
    (95,): t("thunderstorms"),
    (96, 99): t("thunderstorms with hail"),
}


class WeatherQuery(Arguments):
    place: str | None = Field(None, max_length=100, description="A city, or 'city, country'. Left out, the office.")
    day: date | None = Field(None, description="One day of the coming week. Left out, the whole week.")


class GetWeather(ReadTool[WeatherQuery]):
    """Get the weather now and the forecast for the coming week. Say which place the result is for."""

    name = "get_weather"
    arguments = WeatherQuery
    on_demand = True
    untrusted = False

    def read(self, context: Context, arguments: WeatherQuery) -> Answer:
        place = open_meteo.find_place(context, arguments.place) if arguments.place else open_meteo.office_place(context)
        forecast = open_meteo.forecast(context, place)
        days = list(_days(context, forecast.daily, arguments.day))
        if not days:
            raise Refusal(t("The forecast covers only today and the coming week."), field="day")
        name, now = place.full_name or t("The office"), forecast.current
        current = {"temperature": _degrees(context, now.temperature_2m), "sky": _conditions(now.weather_code)}
        data = {"place": name, "now": current, "days": [for_model for for_model, _ in days]}
        text = t("{place} now: {temperature}, {sky}.", place=name, **current)
        return Answer(data, Notice(text, lines=[line for _, line in days], small_print=[CREDIT]))


def briefing(context: Context) -> Iterator[Notice]:
    """Yield the office's current weather and today's forecast."""
    if notice := GetWeather().read(context, WeatherQuery(place=None, day=None)).notice:
        yield Notice(notice.text, lines=notice.lines[:1], small_print=notice.small_print)


def _days(context: Context, daily: Daily, only: date | None) -> Iterator[tuple[dict[str, object], Line]]:
    """Yield each day's forecast, or only one day's, as data for the model and as a line for a person."""
    columns = (daily.weather_code, daily.temperature_2m_min, daily.temperature_2m_max)
    for day, code, low, high, chance in zip(daily.time, *columns, daily.precipitation_probability_max, strict=True):
        if only in (None, day):
            outlook = {"sky": _conditions(code), "low": _degrees(context, low), "high": _degrees(context, high)}
            text = t("{day}: {sky}, {low} to {high}", day=Day(day), **outlook)
            if chance:
                text = t("{outlook}, {chance}% chance of precipitation", outlook=text, chance=chance)
            yield {"day": day.isoformat(), **outlook, "precipitation_chance": chance}, Line(text)


def _conditions(code: int | None) -> Part:
    return next((words for codes, words in CONDITIONS.items() if code in codes), t("conditions unknown"))


def _degrees(context: Context, value: float | None) -> str:
    unit = "°C" if context.settings(WeatherSettings).weather.units == "metric" else "°F"
    return "?" if value is None else f"{round(value)}{unit}"
