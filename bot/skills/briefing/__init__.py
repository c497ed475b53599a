"""The morning briefing: a fixed workflow, with no model."""

from bot.sdk import Command, Skill, t
from bot.skills.briefing import command, content, phrases, schedule

skill = Skill(
    "briefing",
    tools=[content.ShowBriefing()],
    commands=[Command("briefing", command.briefing, t("Get your day in one message, each morning."), "8:00|on|off")],
    phrases=[phrases.understand],
    examples=[t("show my briefing")],
    due=schedule.send_what_is_due,
)
