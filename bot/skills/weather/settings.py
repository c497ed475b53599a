"""The weather skill's part of `steward.yml`."""

from collections.abc import Iterator
from typing import Literal, Self

from pydantic import Field, model_validator

from bot.sdk import Context, Problem, Settings
from bot.sdk.settings import HttpAddress, Word


class Weather(Settings):
    place: Word | None = None  # where the office is; if coordinates are given too, it is only a label
    latitude: float | None = Field(None, ge=-90, le=90)
    longitude: float | None = Field(None, ge=-180, le=180)
    units: Literal["metric", "imperial"] = "metric"
    forecast_url: HttpAddress = "https://api.open-meteo.com/v1/forecast"
    geocoding_url: HttpAddress = "https://geocoding-api.open-meteo.com/v1/search"
    key_env: Word | None = None

    @model_validator(mode="after")
    def _require_location(self) -> Self:
        if (self.latitude is None) != (self.longitude is None) or (self.place is None and self.latitude is None):
            raise ValueError("say where the office is, with `place: Berlin` or with both `latitude` and `longitude`")
        return self


class WeatherSettings(Settings):
    weather: Weather


def check(context: Context) -> Iterator[Problem]:
    variable = context.settings(WeatherSettings).weather.key_env
    if variable and not context.secret(variable):
        yield Problem(("weather", "key_env"), f"{variable} is not set; put Open-Meteo's API key in .env")
