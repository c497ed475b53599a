"""The requests skill: an office's own kinds of request, written in `steward.yml`, which a group fulfils."""

from bot.sdk import Command, Skill, t
from bot.skills.requests import intents, listing, settings, tool

skill = Skill(
    "requests",
    settings=settings.RequestsSettings,
    make_tools=tool.make_tools,
    make_intents=intents.make_intents,
    commands=[Command("request", listing.command, t("Fill in one of the office's request forms."), usage="[NAME]")],
    phrases=[listing.understand],
    fallback=intents.named_plainly,
    examples=[t("new request")],
    home=listing.home,
    check=settings.check,
    erase=lambda context: 0,  # a request is kept only in its run and its ticket, which Steward then blanks
)
