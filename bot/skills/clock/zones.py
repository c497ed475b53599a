"""Time zones by their IANA names, or by the cities that they are named for."""

from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

LANGUAGES = ("en", "zh_Hant", "zh_Hans")  # in which a city may be named
ALSO = {"utc": "UTC", "beijing": "Asia/Shanghai", "北京": "Asia/Shanghai", "臺北": "Asia/Taipei"}


def find(name: str) -> ZoneInfo | None:
    key = _known().get(_folded(name))
    return ZoneInfo(key) if key else None


@cache
def _known() -> dict[str, str]:
    """Abbreviations are left out: EST is an hour off New York's clock all summer, and CST has three meanings."""
    zones = {key for key in available_timezones() if "/" in key and not key.startswith("Etc/")}
    locales = [Locale.parse(language) for language in LANGUAGES]
    names = {key: key for key in zones}
    for key in sorted(zones & get_global("zone_territories").keys()):
        cities = [locale.time_zones.get(key, {}).get("city") for locale in locales]
        names |= dict.fromkeys(filter(None, [*cities, key.rpartition("/")[2]]), key)
    return {_folded(name): key for name, key in (names | ALSO).items()}


def _folded(name: str) -> str:
    return name.casefold().replace("_", " ")
