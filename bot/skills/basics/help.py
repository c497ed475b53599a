"""Answers `/steward help`, greetings and plain questions about Steward itself, without the model."""

import re

from bot.sdk import Answer, Arguments, Button, Call, Command, Context, Line, Notice, Part, ReadTool, RunCommand, t
from bot.sdk.text import normalized
from bot.skills.basics.pending import ListPending
from bot.workflow.context import transaction_of

GREETING = r"(hi|hello|hey|hiya|howdy|good (morning|afternoon|evening)|你好|您好|嗨)( there)?( steward)?"
HELP = (
    r"help|help me|i need help|(show |list )?(me )?(the |your )?commands|what (else )?(can|do) you do( for me)?"
    r"|what can you help( me)? with|what can i (ask|say)( you)?|how (does (this|it|steward) work|do i use (this|you))"
    r"|who are you|帮助|幫助|你[能会會]做什[么麼]"
)
THANKS = (
    r"((ok|okay|great|perfect|cool|nice|好的?) )?"
    r"(thanks( a lot)?|thank you( (so|very) much)?|thx|cheers|[谢謝]{2}你?|多[谢謝])"
)
PENDING = (
    r"((show|list)( me)? )?(my )?pending( (approvals|decisions|requests))?"
    r"|(whats|what is|(is there |is )?anything) (still )?(pending|waiting)( (for|on) (me|my approval))?"
    r"|what (do i (need|have) to approve|needs my approval)"
    r"|[还還]?有(什[么麼]|哪些)事?(在|需要)?等?我([处處]理|[决決]定|核准|批准|[审審]批)的?|我?的?待([处處]理|核准|[审審]批)(事[项項])?"
)


class GetHelp(ReadTool[Arguments]):
    """List things that the person can ask Steward, and what each of their slash commands does."""

    name = "get_help"
    arguments = Arguments
    on_demand = True
    untrusted = False

    def read(self, context: Context, arguments: Arguments) -> Answer:
        notice = show_help(context)
        return Answer([line.text for line in notice.lines], notice)


def show_help(context: Context) -> Notice:
    """Return the examples of every skill that is on, and the commands that the actor may use."""
    registry = transaction_of(context).registry
    examples = [example for skill in registry.skills.values() for example in skill.examples]
    lines = [Line(t("• “{example}”", example=example)) for example in examples]
    lines.append(Line(t("*Commands*")))
    lines += [Line(_describe(command)) for command in registry.commands.values() if not command.admins_only]
    for_admins = [Line(_describe(command)) for command in registry.commands.values() if command.admins_only]
    if context.actor.is_admin and for_admins:
        lines += [Line(t("*For admins*")), *for_admins]
    return Notice(
        t("Send me a direct message, or mention me in a channel. For example:"),
        title=t("What Steward can do"),
        lines=lines,
        buttons=[Button(t("What is waiting?"), RunCommand("pending"))],
    )


def understand(context: Context, message: str) -> Call | Notice | None:
    words = _words(message)
    if _matches(HELP, words) or message.strip() in ("?", "？"):
        return show_help(context)
    if _matches(PENDING, words):
        return Call(ListPending.name)
    if re.fullmatch(GREETING, words):
        return Notice(t("Hello! What can I do for you?"), buttons=[Button(t("Show examples"), RunCommand("help"))])
    return None


def thanks(context: Context, message: str) -> Notice | None:
    return Notice(t("You're welcome.")) if re.fullmatch(THANKS, _words(message)) else None


def _words(message: str) -> str:
    return " ".join(re.findall(r"\w+", re.sub("['’]", "", normalized(message).lower())))


def _matches(phrase: str, words: str) -> bool:
    return re.fullmatch(rf"({GREETING} )?(please )?({phrase})( please)?", words) is not None


def _describe(command: Command) -> Part:
    return t("• `/steward {command}`: {help}", command=f"{command.name} {command.usage}".strip(), help=command.help)
