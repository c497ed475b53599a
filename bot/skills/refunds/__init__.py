"""The refunds skill, which makes refunds and store credits in an outside order system."""

from bot.sdk import Skill, t
from bot.skills.refunds import intents, phrases, settings
from bot.skills.refunds.tools import GetOrder, GrantCredit, RefundOrder

skill = Skill(
    name="refunds",
    tools=[GetOrder(), RefundOrder(), GrantCredit()],
    scenarios=[settings.REFUND, settings.CREDIT],
    settings=settings.RefundsSettings,
    phrases=[phrases.understand],
    intents=intents.INTENTS,
    examples=[t("show order SO-1042"), t("refund order SO-1042"), t("give order SO-1042 a credit of 10")],
    check=settings.check,
)
