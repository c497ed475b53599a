"""A caching client for Open-Meteo's geocoding and forecast APIs."""

from __future__ import annotations

import re
import threading
from datetime import date, datetime, timedelta
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

from pydantic import BaseModel, Field

from bot.sdk import Context, Refusal, t
from bot.skills.weather.settings import WeatherSettings

if TYPE_CHECKING:
    import httpx2

TIMEOUT_SECONDS = 4
FORECAST_DAYS = 7
RESPONSE_TTL = timedelta(minutes=10)
FAILURE_TTL = timedelta(seconds=30)  # so that an outage delays one briefing and not every one
CACHE_SIZE = 64
HAN = re.compile("[一-鿿]")

_cache: dict[str, tuple[datetime, bytes | str]] = {}  # each request's expiry, and its body or error
_cache_lock = threading.Lock()


class WeatherDown(Exception):
    """Open-Meteo gave no usable answer. The message never includes the URL, because that holds the API key."""


class Place(BaseModel):
    name: str
    latitude: float
    longitude: float
    admin1: str = ""
    country: str = ""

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


def office_place(context: Context) -> Place:
    settings = context.settings(WeatherSettings).weather
    if settings.latitude is None or settings.longitude is None:
        return find_place(context, settings.place or "")
    return Place(name=settings.place or "", latitude=settings.latitude, longitude=settings.longitude)


def find_place(context: Context, written: str) -> Place:
    """Return the first place that matches "city" or "city, region". Raise `Refusal` if there is none.

    The API narrows a search by one region or country after a comma, and knows short forms such as TX. It searches the
    names of one language beside the local ones, and answers in that language.
    """
    parts = filter(None, map(str.strip, re.split("[,，、]", written)))
    query = {"name": ", ".join(islice(parts, 2)), "count": "1", "language": "zh" if HAN.search(written) else "en"}
    url = context.settings(WeatherSettings).weather.geocoding_url
    if places := Places.model_validate_json(_cached_get(context, url, query)).results:
        return places[0]
    reason = t("I can't find a place called “{name}”. Try a city's name, in English.", name=written)
    raise Refusal(reason, field="place")


def forecast(context: Context, place: Place) -> Forecast:
    settings = context.settings(WeatherSettings).weather
    query = {
        "latitude": str(place.latitude),
        "longitude": str(place.longitude),
        "current": ",".join(Current.model_fields),
        "daily": ",".join(name for name in Daily.model_fields if name != "time"),
        "temperature_unit": "celsius" if settings.units == "metric" else "fahrenheit",
        "timezone": "auto",
        "forecast_days": str(FORECAST_DAYS),
    }
    return Forecast.model_validate_json(_cached_get(context, settings.forecast_url, query))


def _cached_get(context: Context, url: str, query: dict[str, str]) -> bytes:
    request = f"{url} {query}"
    until, outcome = _cache.get(request, (context.now, ""))
    if until <= context.now:
        variable = context.settings(WeatherSettings).weather.key_env
        outcome = _fetch(url, query | ({"apikey": context.secret(variable)} if variable else {}))
        with _cache_lock:
            _cache[request] = context.now + (RESPONSE_TTL if isinstance(outcome, bytes) else FAILURE_TTL), outcome
            if len(_cache) > CACHE_SIZE:
                del _cache[min(_cache, key=lambda one: _cache[one][0])]
    if isinstance(outcome, str):
        raise WeatherDown(outcome)
    return outcome


def _fetch(url: str, query: dict[str, str]) -> bytes | str:
    """Return the response's body as bytes, or an error message as a string."""
    import httpx2

    try:
        response = _client().get(url, params=query)
    except httpx2.TransportError as error:
        return f"Open-Meteo could not be reached: {type(error).__name__}"
    return response.content if response.is_success else f"Open-Meteo answered with HTTP status {response.status_code}"


@cache
def _client() -> httpx2.Client:
    import httpx2  # slow to import, and most commands never ask for the weather

    return httpx2.Client(timeout=TIMEOUT_SECONDS, mounts={"all://127.0.0.1": None})  # no proxy can reach loopback
