"""Finds the time zone of a place: a zone's own name, a country that keeps one time, or a large city."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from bot.skills.clock import cities
from bot.skills.clock.cities import City, key_of

LANGUAGES = ("en", "zh_Hant", "zh_Hans")
ZONE_ALIASES = {"utc": "UTC", **dict.fromkeys(("beijing", "china", "北京", "中国"), "Asia/Shanghai")}
CITY_ALIASES = {"nyc": "New York City", "sf": "San Francisco", "la": "Los Angeles", "dc": "Washington"}
COUNTRY_ALIASES = {"usa": "US", "america": "US", "uk": "GB", "england": "GB", "scotland": "GB", "korea": "KR"}
MOST_CHARACTERS = 80


@dataclass(frozen=True)
class Place:
    zone: ZoneInfo
    city: City | None = None  # None where the name was a zone's or a country's


def find_place(name: str) -> Place | None:
    """Return the place that the whole name means, as in "Asia/Tokyo", "India", "孟買" or "Portland, Maine".

    Of several cities the largest is taken. The first name that is not a zone's or a country's loads the gazetteer.
    """
    if not (key := key_of(name[:MOST_CHARACTERS].strip())):
        return None
    if zone := _zones().get(key):
        return Place(ZoneInfo(zone))
    city = next(_cities(key), None)
    return Place(ZoneInfo(city.zone), city) if city else None


def _cities(key: str) -> Iterator[City]:
    """Yield the cities of this name, and then those that fit it if it ends in a country or a state."""
    yield from cities.named(CITY_ALIASES.get(key, key))
    words = key.split()
    for cut in range(len(words) - 1, 0, -1):
        within = " ".join(words[cut:])
        for city in cities.named(" ".join(words[:cut])):
            if _countries().get(within) == city.country or within in map(key_of, city[2:]):
                yield city


@cache
def _zones() -> dict[str, str]:
    """Map the names of zones, of their cities, and of countries that keep one time to IANA keys.

    Abbreviations are left out: EST is an hour off New York's clock all summer, and CST has three meanings.
    """
    zones = {key for key in available_timezones() if "/" in key and not key.startswith("Etc/")}
    locales = [Locale.parse(language) for language in LANGUAGES]
    names = {name: zone for name, code in _countries().items() if (zone := _only_zone(code, zones))}
    names |= {key: key for key in zones}
    for key in sorted(zones & get_global("zone_territories").keys()):
        translated = [locale.time_zones.get(key, {}).get("city") for locale in locales]
        names |= dict.fromkeys(filter(None, [*translated, key.rpartition("/")[2]]), key)
    return {key_of(name): key for name, key in (names | ZONE_ALIASES).items()}


@cache
def _countries() -> dict[str, str]:
    """Map each country's names to its ISO code."""
    territories = [item for language in LANGUAGES for item in Locale.parse(language).territories.items()]
    return {key_of(name): code for code, name in territories} | COUNTRY_ALIASES


def _only_zone(country: str, known: set[str]) -> str | None:
    """Return a zone of the country, if all of them agree both in winter and in summer."""
    zones = [key for key in get_global("territory_zones").get(country, ()) if key in known]
    seasons = [datetime(2030, month, 1, tzinfo=UTC) for month in (1, 7)]
    clocks = {tuple(moment.astimezone(ZoneInfo(key)).utcoffset() for moment in seasons) for key in zones}
    return min(zones) if len(clocks) == 1 else None
