"""Answers from the company's own documents."""

from bot.sdk import Skill, t
from bot.skills.handbook import checkup, phrases
from bot.skills.handbook.search import SearchHandbook
from bot.skills.handbook.settings import HandbookSettings

skill = Skill(
    name="handbook",
    tools=[SearchHandbook()],
    settings=HandbookSettings,
    fallback=phrases.question,
    examples=[t("what does the handbook say about annual leave?")],
    check=checkup.check,
)
