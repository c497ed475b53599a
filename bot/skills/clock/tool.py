"""The `get_time` tool."""

from pydantic import Field

from bot.sdk import Answer, Arguments, Context, Day, Notice, ReadTool, Refusal, t
from bot.skills.clock import zones


class Where(Arguments):
    zone: str | None = Field(None, description="An IANA name, such as Asia/Tokyo. The person's own, if left out.")


class GetTime(ReadTool[Where]):
    """Get the date and the time now, in the person's time zone or another."""

    name = "get_time"
    arguments = Where
    untrusted = False

    def read(self, context: Context, arguments: Where) -> Answer:
        zone = zones.find(arguments.zone) if arguments.zone else context.actor.zone
        if zone is None:
            reason = t("I know no time zone “{name}”. Use a name such as Asia/Tokyo.", name=arguments.zone or "")
            raise Refusal(reason, field="zone")
        now = context.now.astimezone(zone)
        data = {"now": now.isoformat(timespec="minutes"), "weekday": f"{now:%A}", "zone": zone.key}
        text = t("It is {time} on {day} ({zone}).", time=f"{now:%H:%M}", day=Day(now.date()), zone=zone.key)
        return Answer(data, Notice(text))
