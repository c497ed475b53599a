"""What a person can ask for, gathered from the skills that are on."""

from bot.locale import Part, t
from bot.workflow.context import Context
from bot.workflow.contract import Command
from bot.workflow.notices import Button, Line, Notice, RunCommand


def overview(context: Context) -> Notice:
    toolbox = context.tx.toolbox
    examples = [example for skill in toolbox.skills.values() for example in skill.examples]
    lines = [Line(t("• “{example}”", example=example)) for example in examples]
    lines.append(Line(t("*Commands*")))
    lines += [Line(_described(command)) for command in toolbox.commands.values() if not command.admins_only]
    for_admins = [Line(_described(command)) for command in toolbox.commands.values() if command.admins_only]
    if context.actor.is_admin and for_admins:
        lines += [Line(t("*For admins*")), *for_admins]
    return Notice(
        t("Send me a direct message, or mention me in a channel. For example:"),
        title=t("What Steward can do"),
        lines=lines,
        buttons=[Button(t("What is waiting?"), RunCommand("pending"))],
    )


def _described(command: Command) -> Part:
    return t("• `/steward {command}`: {help}", command=f"{command.name} {command.usage}".strip(), help=command.help)
