"""`/steward help`: the examples and commands of every skill that is on."""

from bot.sdk import Button, Command, Context, Line, Notice, Part, RunCommand, t
from bot.workflow.context import transaction_of


def show_help(context: Context) -> Notice:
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


def _describe(command: Command) -> Part:
    return t("• `/steward {command}`: {help}", command=f"{command.name} {command.usage}".strip(), help=command.help)
