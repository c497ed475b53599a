"""The basics skill: help, greetings, and the list of what is pending."""

from pathlib import Path

from bot.sdk import Command, Intent, Skill, t
from bot.skills.basics.help import GetHelp, show_help, thanks, understand
from bot.skills.basics.pending import ListPending, WithdrawRequest, pending_command
from bot.skills.basics.ticket import OpenTicket, offer_a_person

skill = Skill(
    "basics",
    tools=[ListPending(), WithdrawRequest(), OpenTicket(), GetHelp()],
    commands=[
        Command("help", lambda context, _: show_help(context), t("Show this list.")),
        Command("pending", pending_command, t("See what waits for you, and what you wait for.")),
    ],
    phrases=[understand],
    intents=Intent.read(Path(__file__).with_name("intents.toml"), open_ticket=offer_a_person),
    fallback=thanks,
    examples=[t("What is waiting for me?"), t("Talk to a human")],
)
