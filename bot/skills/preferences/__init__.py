"""What each person chooses for themselves."""

from bot.locale import t
from bot.skills.preferences.away import away
from bot.skills.preferences.mode import mode
from bot.workflow.contract import Command, Skill

skill = Skill(
    "preferences",
    commands=[
        Command("mode", mode, t("Choose how often Steward asks you."), "strict|ask|auto"),
        Command("away", away, t("Name someone to decide for you. End it with `away off`."), "@cover until DATE"),
    ],
)
