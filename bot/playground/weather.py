"""A stand-in for Open-Meteo. Its forecast is made up, and the name of each place says so."""

from collections.abc import Callable
from datetime import datetime, timedelta
from urllib.parse import parse_qsl
from zoneinfo import ZoneInfo

from bot.playground.loopback import Loopback, Request, Response
from bot.playground.surfaces import Json
from bot.skills.clock.places import find_place

ZONE = ZoneInfo("Europe/Berlin")
PLACE: Json = {"name": "Sampleton", "country": "a made-up forecast", "latitude": 1.5, "longitude": 2.5}
WEEK: dict[str, list[float | None]] = {
    "weather_code": [2, 61, 3, 0, 80, 1, 45],
    "temperature_2m_min": [8.2, 7.1, 6.4, 5.0, 9.3, 8.8, 4.1],
    "temperature_2m_max": [16.4, 12.9, 13.2, 17.6, 15.1, 18.0, 10.7],
    "precipitation_probability_max": [10, 80, 30, 0, 65, 5, None],
}
NOW = {"temperature_2m": 11.3, "weather_code": 2}


class Weather:
    def __init__(self, clock: Callable[[], datetime], city: str | None = None) -> None:
        """Without the office's `city` it knows only its `places`, and with one, every large city too."""
        self.down = False
        self.queries: list[dict[str, str]] = []
        self.places = [PLACE]
        self._clock, self._city = clock, city
        self._server = Loopback(self._answer)

    @property
    def settings(self) -> Json:
        """The `weather` section of a config that uses it."""
        url = self._server.url
        place = self._city or PLACE["name"]
        return {"place": place, "forecast_url": f"{url}/v1/forecast", "geocoding_url": f"{url}/v1/search"}

    def close(self) -> None:
        self._server.close()

    def _search(self, written: str) -> list[Json]:
        """Return the places of this name, in the region or country after its comma. `short` abbreviates a region."""
        if self._city and find_place(written):
            return [PLACE | {"name": written.title() if written.islower() else written}]
        name, _, within = (part.strip() for part in written.casefold().partition(","))
        return [
            {key: value for key, value in place.items() if key != "short"}
            for place in self.places
            if place["name"].casefold() == name
            and within in ("", *(place.get(key, "").casefold() for key in ("admin1", "short", "country")))
        ]

    def _answer(self, request: Request) -> Response:
        self.queries.append(query := dict(parse_qsl(request.query)))
        if self.down:
            return Response(status=503)
        if request.path == "/v1/search":
            return Response.json({"results": found} if (found := self._search(query["name"])) else {})
        today = self._clock().astimezone(ZONE).date()
        daily = {name: WEEK[name] for name in query["daily"].split(",")}
        days = [(today + timedelta(days=ahead)).isoformat() for ahead in range(len(WEEK["weather_code"]))]
        current = {name: NOW[name] for name in query["current"].split(",")}
        return Response.json({"current": current, "daily": {"time": days, **daily}})
