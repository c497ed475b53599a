"""`stop` and `resume`, for Slack and the command line: they work the stop switch and the scenarios' breakers."""

from bot.runtime.steward import Transaction
from bot.sdk import Button, Context, Line, Listing, Notice, RunCommand, t
from bot.skills.admin.commands import announce, governed_scenarios, read_scenario
from bot.skills.admin.wording import who
from bot.workflow import controls
from bot.workflow.context import transaction_of
from models.controls import WHOLE_OFFICE

STOP = Button(t("Stop Steward"), RunCommand("stop"), "danger")
# The button names the switch, so that a second press does not close the breakers as a plain `resume` would.
RESUME = Button(t("Resume"), RunCommand(f"resume {WHOLE_OFFICE}"), "primary")


def stop(context: Context, words: list[str]) -> Notice:
    """Turn the stop switch on. Any further words are ignored, so that a typo cannot delay a stop."""
    with context.write() as context:
        tx = transaction_of(context)
        if not controls.stop(tx, WHOLE_OFFICE, context.actor.id):
            return Notice(t("Steward is stopped already."), buttons=[RESUME])
        text = t(
            "{who} stopped Steward. Until it is resumed, nothing is changed without a person's yes.",
            who=who(context.actor.id),
        )
        return announce(tx, Notice(text, buttons=[RESUME]))


def resume(context: Context, words: list[str]) -> Notice:
    """Close the named scenario's breaker. With no name, lift the stop switch if it is on, or else close them all."""
    name = " ".join(words)
    with context.write() as context:
        tx, by = transaction_of(context), context.actor.id
        if name in ("", WHOLE_OFFICE) and controls.resume(tx, WHOLE_OFFICE, by):
            text = t("{who} lifted the stop switch. Deadlines start afresh.", who=who(by))
            return announce(tx, Notice(text, lines=_still_stopped(tx)))
        named = [] if name == WHOLE_OFFICE else [read_scenario(tx, name).name] if name else open_breakers(tx)
        if resumed := [one for one in named if controls.resume(tx, one, by)]:
            text = t("{who} resumed {scenarios}. Deadlines start afresh.", who=who(by), scenarios=Listing([*resumed]))
            return announce(tx, Notice(text, lines=_still_stopped(tx)))
        return Notice(t("There was nothing to resume."), lines=_still_stopped(tx))


def open_breakers(tx: Transaction) -> list[str]:
    return [rules.name for rules in governed_scenarios(tx) if controls.state_of(tx, rules.name).breaker_open]


def resume_button(scenario: str) -> Button:
    return Button(t("Resume {scenario}", scenario=scenario), RunCommand(f"resume {scenario}"))


def _still_stopped(tx: Transaction) -> list[Line]:
    lines = [Line(t("The stop switch is still on."), [RESUME])] if controls.state_of(tx, WHOLE_OFFICE).stopped else []
    return lines + [
        Line(t("The breaker of {scenario} is still open.", scenario=name), [resume_button(name)])
        for name in open_breakers(tx)
    ]
