"""The `get_weather` tool, and the weather section of the briefing."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from pydantic import Field

from bot.sdk import Answer, Arguments, Context, Day, Line, Link, Notice, Part, ReadTool, Refusal, t
from bot.skills.weather import open_meteo
from bot.skills.weather.open_meteo import Daily, Place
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


@dataclass(frozen=True)
class DayForecast:
    day: date
    code: int | None
    low: float | None
    high: float | None
    chance: int | None  # of precipitation, in percent


class GetWeather(ReadTool[WeatherQuery]):
    """Get the weather now and the forecast for the coming week. Say which place the result is for."""

    name = "get_weather"
    arguments = WeatherQuery
    untrusted = False

    def read(self, context: Context, arguments: WeatherQuery) -> Answer:
        place = open_meteo.find_place(context, arguments.place) if arguments.place else open_meteo.office_place(context)
        forecast = open_meteo.forecast(context, place)
        days = [day for day in _days(forecast.daily) if arguments.day in (None, day.day)]
        if not days:
            raise Refusal(t("The forecast covers only today and the coming week."), field="day")
        temperature, now = (
            _degrees(context, forecast.current.temperature_2m),
            _conditions(forecast.current.weather_code),
        )
        data = {
            "place": _place_name(place),
            "now": {"temperature": temperature, "sky": now},
            "days": [_as_data(context, day) for day in days],
        }
        text = t("{place} now: {temperature}, {sky}.", place=_place_name(place), temperature=temperature, sky=now)
        return Answer(data, Notice(text, lines=[Line(_as_text(context, day)) for day in days], small_print=[CREDIT]))


def briefing(context: Context) -> Iterator[Notice]:
    """Yield the office's current weather and today's forecast."""
    if notice := GetWeather().read(context, WeatherQuery(place=None, day=None)).notice:
        yield Notice(notice.text, lines=notice.lines[:1], small_print=notice.small_print)


def _days(daily: Daily) -> list[DayForecast]:
    columns = (daily.weather_code, daily.temperature_2m_min, daily.temperature_2m_max)
    return [DayForecast(*row) for row in zip(daily.time, *columns, daily.precipitation_probability_max, strict=True)]


def _conditions(code: int | None) -> Part:
    return next((words for codes, words in CONDITIONS.items() if code in codes), t("conditions unknown"))


def _place_name(place: Place) -> Part:
    return place.full_name or t("The office")


def _degrees(context: Context, value: float | None) -> str:
    unit = "°C" if context.settings(WeatherSettings).weather.units == "metric" else "°F"
    return "?" if value is None else f"{round(value)}{unit}"


def _as_data(context: Context, day: DayForecast) -> dict[str, object]:
    temperatures = {"low": _degrees(context, day.low), "high": _degrees(context, day.high)}
    return {
        "day": day.day.isoformat(),
        "sky": _conditions(day.code),
        **temperatures,
        "precipitation_chance": day.chance,
    }


def _as_text(context: Context, day: DayForecast) -> Part:
    low, high = _degrees(context, day.low), _degrees(context, day.high)
    text = t("{day}: {sky}, {low} to {high}", day=Day(day.day), sky=_conditions(day.code), low=low, high=high)
    return t("{outlook}, {chance}% chance of precipitation", outlook=text, chance=day.chance) if day.chance else text
