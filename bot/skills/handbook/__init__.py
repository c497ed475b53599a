"""Answers from the company's own documents."""

from bot.locale import t
from bot.skills.handbook import checkup, phrases
from bot.skills.handbook.search import SearchHandbook
from bot.skills.handbook.settings import HandbookSettings
from bot.workflow.contract import Skill

skill = Skill(
    name="handbook",
    tools=[SearchHandbook()],
    settings=HandbookSettings,
    fallback=phrases.question,
    examples=[t("what does the handbook say about annual leave?")],
    check=checkup.check,
)
