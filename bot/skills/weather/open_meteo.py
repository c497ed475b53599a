"""Open-Meteo's geocoding and forecast routes."""

from __future__ import annotations

import threading
from datetime import date, datetime, timedelta
from functools import cache
from typing import TYPE_CHECKING

from pydantic import BaseModel, Field

from bot.sdk import Context, Refusal, t
from bot.skills.weather.settings import WeatherSettings

if TYPE_CHECKING:
    import httpx2

SECONDS = 4
DAYS = 7
ANSWER_LASTS = timedelta(minutes=10)
FAILURE_LASTS = timedelta(seconds=30)  # so that an outage holds up one briefing, and not each in turn
MOST_KEPT = 64

_kept: dict[str, tuple[datetime, bytes | str]] = {}  # by request: until when, and the body or what went wrong
_keeping = threading.Lock()


class WeatherDown(Exception):
    """It never holds the address, in which the key travels."""


class Place(BaseModel):
    name: str
    latitude: float
    longitude: float
    admin1: str = ""
    country: str = ""
    country_code: str = ""

    @property
    def full_name(self) -> str:
        return ", ".join(dict.fromkeys(filter(None, (self.name, self.admin1, self.country))))


class Places(BaseModel):
    results: list[Place] = Field(default_factory=list)  # absent where nothing matches


class Current(BaseModel):
    temperature_2m: float | None
    weather_code: int | None


class Daily(BaseModel):
    time: list[date]
    weather_code: list[int | None]
    temperature_2m_min: list[float | None]
    temperature_2m_max: list[float | None]
    precipitation_probability_max: list[int | None]


class Forecast(BaseModel):
    current: Current
    daily: Daily


def office(context: Context) -> Place:
    settings = context.settings(WeatherSettings).weather
    if settings.latitude is None or settings.longitude is None:
        return find(context, settings.place or "")
    return Place(name=settings.place or "", latitude=settings.latitude, longitude=settings.longitude)


def find(context: Context, written: str) -> Place:
    """The search takes a bare name, so a region or country after a comma is matched here."""
    name, *within = (part.strip() for part in written.replace("，", ",").split(","))
    query = {"name": name, "count": "20", "language": "en" if written.isascii() else "zh"}
    found = Places.model_validate_json(_get(context, context.settings(WeatherSettings).weather.geocoding_url, query))
    for place in found.results:
        regions = {region.casefold() for region in (place.admin1, place.country, place.country_code)}
        if all(part.casefold() in regions for part in within if part):
            return place
    raise Refusal(
        t("I can't find a place called “{name}”. Try a city's name, in English.", name=written), field="place"
    )


def forecast(context: Context, place: Place) -> Forecast:
    settings = context.settings(WeatherSettings).weather
    query = {
        "latitude": str(place.latitude),
        "longitude": str(place.longitude),
        "current": ",".join(Current.model_fields),
        "daily": ",".join(name for name in Daily.model_fields if name != "time"),
        "temperature_unit": "celsius" if settings.units == "metric" else "fahrenheit",
        "timezone": "auto",
        "forecast_days": str(DAYS),
    }
    return Forecast.model_validate_json(_get(context, settings.forecast_url, query))


def _get(context: Context, url: str, query: dict[str, str]) -> bytes:
    request = f"{url} {query}"
    until, outcome = _kept.get(request, (context.now, ""))
    if until <= context.now:
        variable = context.settings(WeatherSettings).weather.key_env
        outcome = _fetch(url, query | ({"apikey": context.secret(variable)} if variable else {}))
        with _keeping:
            _kept[request] = context.now + (ANSWER_LASTS if isinstance(outcome, bytes) else FAILURE_LASTS), outcome
            if len(_kept) > MOST_KEPT:
                del _kept[min(_kept, key=lambda one: _kept[one][0])]
    if isinstance(outcome, str):
        raise WeatherDown(outcome)
    return outcome


def _fetch(url: str, query: dict[str, str]) -> bytes | str:
    import httpx2

    try:
        response = _client().get(url, params=query)
    except httpx2.TransportError as error:
        return f"Open-Meteo could not be reached: {type(error).__name__}"
    return response.content if response.is_success else f"Open-Meteo answered with HTTP status {response.status_code}"


@cache
def _client() -> httpx2.Client:
    import httpx2  # slow to import, and most commands never ask for the weather

    return httpx2.Client(timeout=SECONDS, mounts={"all://127.0.0.1": None})  # no proxy can reach loopback
