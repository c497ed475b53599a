"""The `get_time` tool."""

from babel import Locale
from pydantic import Field

from bot.sdk import Answer, Arguments, Call, Context, Day, Notice, Part, ReadTool, Refusal, t
from bot.skills.clock.cities import HAN
from bot.skills.clock.places import Place, find_place


class TimeQuery(Arguments):
    zone: str | None = Field(None, description="An IANA name, such as Asia/Tokyo. The person's own, if left out.")
    city: str | None = Field(None, description="To look the zone up by.")


class GetTime(ReadTool[TimeQuery]):
    """Get the date and the time now, in the person's time zone or another."""

    name = "get_time"
    arguments = TimeQuery
    on_demand = True
    untrusted = False

    def read(self, context: Context, arguments: TimeQuery) -> Answer:
        place = _place(arguments) or Place(context.actor.zone)
        now = context.now.astimezone(place.zone)
        # Not an ISO stamp, which the model would be shown in the person's own zone.
        data = {"now": f"{now:%Y-%m-%d %H:%M}", "weekday": f"{now:%A}", "zone": place.zone.key, "offset": f"{now:%z}"}
        shown: dict[str, Part] = {"time": f"{now:%H:%M}", "day": Day(now.date()), "zone": place.zone.key}
        if not (city := place.city):
            return Answer(data, Notice(t("It is {time} on {day} ({zone}).", **shown)))
        asked = arguments.city or arguments.zone or ""
        within = city.state or Locale.parse(context.actor.language, sep="-").territories.get(city.country, city.country)
        where = t("{city}, {country}", city=asked if HAN.fullmatch(asked) else city.name, country=within)
        text = t("It is {time} on {day} in {place} ({zone}).", place=where, **shown)
        return Answer({**data, "city": where}, Notice(text, small_print=[t("Place names from GeoNames (CC BY 4.0).")]))


def time_in(name: str) -> Call | None:
    """Return the call that tells the time in the place of this name, or None if there is no such place."""
    if (place := find_place(name)) is None:
        return None
    return Call(GetTime.name, {"zone": place.zone.key} | ({"city": name} if place.city else {}))


def _place(query: TimeQuery) -> Place | None:
    """Return the place that was asked for, if any. A zone has the last word, since a city may have a namesake."""
    by_zone, by_city = (find_place(name) if name else None for name in (query.zone, query.city))
    if by_city and (by_zone is None or by_zone.zone == by_city.zone):
        return by_city
    if by_zone is None and (name := query.zone or query.city):
        reason = t("I know no time zone “{name}”. Use a name such as Asia/Tokyo.", name=name)
        raise Refusal(reason, field="zone" if query.zone else "city")
    return by_zone
