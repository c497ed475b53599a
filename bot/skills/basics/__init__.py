"""The basics skill: help, greetings, and the list of what is pending."""

from bot.sdk import Command, Skill, t
from bot.skills.basics.help import GetHelp, show_help, understand
from bot.skills.basics.pending import ListPending, WithdrawRequest, pending
from bot.skills.basics.ticket import OpenTicket

skill = Skill(
    "basics",
    tools=[ListPending(), WithdrawRequest(), OpenTicket(), GetHelp()],
    commands=[
        Command("help", lambda context, _: show_help(context), t("Show this list.")),
        Command("pending", lambda context, _: pending(context), t("See what waits for you, and what you wait for.")),
    ],
    phrases=[understand],
    examples=[t("What is waiting for me?"), t("Talk to a human")],
)
