"""The preferences skill: commands for the settings that each person chooses for themselves."""

from bot.sdk import Command, Skill, t
from bot.skills.preferences.away import away, end_past_covers
from bot.skills.preferences.mode import mode

skill = Skill(
    "preferences",
    commands=[
        Command("mode", mode, t("Choose how often Steward asks you."), "strict|ask|auto"),
        Command("away", away, t("Name someone to decide for you. End it with `away off`."), "@cover until DATE"),
    ],
    due=end_past_covers,
)
