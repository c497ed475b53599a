"""The reminder skill: a direct message at a time that the person chose."""

from bot.sdk import Command, Skill, t
from bot.skills.reminders import intents, listing, phrases, queries, sending, writing

skill = Skill(
    sending.SKILL,
    tools=[listing.ListReminders(), writing.SetReminder(), writing.SnoozeReminder(), writing.CancelReminder()],
    scenarios=[writing.SCENARIO],
    commands=[Command("reminders", listing.command, t("See and cancel your reminders."))],
    phrases=[phrases.understand],
    intents=intents.INTENTS,
    examples=[t("remind me tomorrow at 3pm to call Sam")],
    home=listing.home,
    due=sending.send_due,
    erase=queries.erase,
)
