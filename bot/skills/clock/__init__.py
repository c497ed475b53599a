"""The clock skill, which tells the date and the time in any zone."""

import re
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global
from pydantic import Field

from bot.sdk import Answer, Arguments, Call, Context, Day, Notice, ReadTool, Refusal, Skill, t
from bot.sdk.text import bare

CITY_LANGUAGES = ("en", "zh_Hant", "zh_Hans")
ALIASES = {"utc": "UTC", "beijing": "Asia/Shanghai", "北京": "Asia/Shanghai", "臺北": "Asia/Taipei"}

NOW = r"(?: (?:right now|now|currently|today))?"
WHAT = r"(?:(?:current|local|today's) )?(?:time|date)"
SENTENCES = (
    rf"(?:(?:tell me|let me know|know) )?(?:what (?:time|day|date|day of the week) (?:is it|it is)"
    rf"|(?:what(?: is|'?s) )?(?:the {WHAT}|today's date|current time)|what day is today)"
    rf"{NOW}(?: in (?P<place>.+?))?{NOW}",
    r"(?:[现現]在)?(?P<place>.*?)(?:[时時][间間])?(?:[现現]在)?是?[几幾][点點][钟鐘]?了?",
    r"今天是?(?:[几幾]月)?(?:[几幾][号號日]|(?:星期|[周週]|[礼禮]拜)[几幾])",
)


class TimeQuery(Arguments):
    zone: str | None = Field(None, description="An IANA name, such as Asia/Tokyo. The person's own, if left out.")


class GetTime(ReadTool[TimeQuery]):
    """Get the date and the time now, in the person's time zone or another."""

    name = "get_time"
    arguments = TimeQuery
    on_demand = True
    untrusted = False

    def read(self, context: Context, arguments: TimeQuery) -> Answer:
        zone = _find_zone(arguments.zone) if arguments.zone else context.actor.zone
        if zone is None:
            reason = t("I know no time zone “{name}”. Use a name such as Asia/Tokyo.", name=arguments.zone or "")
            raise Refusal(reason, field="zone")
        now = context.now.astimezone(zone)
        data = {"now": now.isoformat(timespec="minutes"), "weekday": f"{now:%A}", "zone": zone.key}
        text = t("It is {time} on {day} ({zone}).", time=f"{now:%H:%M}", day=Day(now.date()), zone=zone.key)
        return Answer(data, Notice(text))


def _find_zone(name: str) -> ZoneInfo | None:
    """Return the zone with this IANA name, or the one that is named after this city."""
    key = _zones_by_name().get(_normalize(name))
    return ZoneInfo(key) if key else None


@cache
def _zones_by_name() -> dict[str, str]:
    """Map each accepted name to its IANA key.

    Abbreviations are left out: EST is an hour off New York's clock all summer, and CST has three meanings.
    """
    zones = {key for key in available_timezones() if "/" in key and not key.startswith("Etc/")}
    locales = [Locale.parse(language) for language in CITY_LANGUAGES]
    names = {key: key for key in zones}
    for key in sorted(zones & get_global("zone_territories").keys()):
        cities = [locale.time_zones.get(key, {}).get("city") for locale in locales]
        names |= dict.fromkeys(filter(None, [*cities, key.rpartition("/")[2]]), key)
    return {_normalize(name): key for name, key in (names | ALIASES).items()}


def _normalize(name: str) -> str:
    return name.casefold().replace("_", " ")


def understand(context: Context, message: str) -> Call | None:
    """Recognise a question about the time or the date, in English and both Chinese scripts."""
    text = bare(message).lower()
    match = next(filter(None, (re.fullmatch(sentence, text) for sentence in SENTENCES)), None)
    if match is None or text in ("the time", "the date"):  # on their own, these answer some other question
        return None
    if not (place := match.groupdict().get("place")):
        return Call("get_time")
    return Call("get_time", {"zone": zone.key}) if (zone := _find_zone(place)) else None


skill = Skill("clock", tools=[GetTime()], phrases=[understand], examples=[t("what time is it in Tokyo?")])
