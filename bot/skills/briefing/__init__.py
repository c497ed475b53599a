"""The briefing skill, which sends each person a summary of their day. It uses no model."""

from bot.sdk import Command, Skill, t
from bot.skills.briefing import content, schedule
from bot.skills.briefing.command import briefing_command, understand

skill = Skill(
    "briefing",
    tools=[content.ShowBriefing()],
    commands=[Command("briefing", briefing_command, t("Get your day in one message, each morning."), "8:00|on|off")],
    phrases=[understand],
    examples=[t("show my briefing")],
    due=schedule.send_due,
)
