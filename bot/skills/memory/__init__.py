"""The memory skill: what a person has asked Steward to keep in mind, which only they and the model see."""

from bot.sdk import Command, Skill, t
from bot.skills.memory import intents, listing, phrases, store, writing

skill = Skill(
    "memory",
    tools=[listing.ListMemories(), writing.Remember(), writing.Forget()],
    scenarios=[writing.REMEMBERING, writing.FORGETTING],
    commands=[Command("memory", listing.command, t("See and delete what Steward remembers for you."))],
    phrases=[phrases.understand],
    intents=intents.INTENTS,
    examples=[t("remember that I like the third floor")],
    notes=listing.notes,
    erase=store.erase,
)
