"""The preferences skill: commands for the settings that each person chooses for themselves."""

from bot.sdk import Command, Skill, t
from bot.skills.preferences.away import away, end_past_covers
from bot.skills.preferences.language import language, tell_model
from bot.skills.preferences.mode import mode

skill = Skill(
    "preferences",
    commands=[
        Command("mode", mode, t("Choose how often Steward asks you."), "strict|ask|auto"),
        Command("away", away, t("Name someone to decide for you. End it with `away off`."), "@cover until DATE"),
        Command("language", language, t("Choose the language that Steward speaks to you."), "en|zh-Hant|zh-Hans|auto"),
    ],
    notes=tell_model,
    due=end_past_covers,
)
