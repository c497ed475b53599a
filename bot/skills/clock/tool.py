"""The `get_time` tool."""

from pydantic import Field

from bot.locale import Day, t
from bot.skills.clock import zones
from bot.workflow.arguments import Arguments
from bot.workflow.context import Context
from bot.workflow.contract import Answer, ReadTool
from bot.workflow.notices import Notice
from bot.workflow.refusals import Refusal


class Where(Arguments):
    zone: str | None = Field(None, description="An IANA name, such as Asia/Tokyo. The person's own, if left out.")


class GetTime(ReadTool[Where]):
    """Get the date and the time now, in the person's time zone or another."""

    name = "get_time"
    arguments = Where

    def read(self, context: Context, arguments: Where) -> Answer:
        zone = zones.find(arguments.zone) if arguments.zone else context.actor.zone
        if zone is None:
            reason = t("I know no time zone “{name}”. Use a name such as Asia/Tokyo.", name=arguments.zone or "")
            raise Refusal(reason, field="zone")
        now = context.now.astimezone(zone)
        data = {"now": now.isoformat(timespec="minutes"), "weekday": f"{now:%A}", "zone": zone.key}
        text = t("It is {time} on {day} ({zone}).", time=f"{now:%H:%M}", day=Day(now.date()), zone=zone.key)
        return Answer(data, Notice(text))
