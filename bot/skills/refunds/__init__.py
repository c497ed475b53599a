"""The refunds skill, which takes a customer's complaint to a refund or a store credit, and tells the customer."""

from bot.sdk import Skill, t
from bot.skills.refunds import checkup, complaint_form, intents, mail, payouts, phrases, settings
from bot.skills.refunds.lookups import FindOrders, GetOrder

skill = Skill(
    name=settings.SKILL,
    tools=[GetOrder(), FindOrders(), payouts.RefundOrder(), payouts.GrantCredit()],
    make_tools=payouts.configured,
    scenarios=[settings.REFUND, settings.CREDIT],
    settings=settings.RefundsSettings,
    phrases=[phrases.understand],
    fallback=intents.by_address,
    intents=intents.INTENTS,
    examples=[t("show order SO-1042"), t("refund order SO-1042"), t("give order SO-1042 a credit of 10")],
    message_form=complaint_form.form_for,
    due=mail.send_due,
    check=settings.check,
    diagnose=checkup.diagnose,
)
