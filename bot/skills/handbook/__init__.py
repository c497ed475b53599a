"""The handbook skill, which answers from the company's own documents."""

from bot.sdk import Skill, t
from bot.skills.handbook import phrases, settings
from bot.skills.handbook.search import SearchHandbook

skill = Skill(
    name="handbook",
    tools=[SearchHandbook()],
    settings=settings.HandbookSettings,
    fallback=phrases.question,
    intents=phrases.INTENTS,
    examples=[t("what does the handbook say about annual leave?")],
    check=settings.check,
)
