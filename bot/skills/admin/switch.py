"""The stop switch and the breakers, for Slack and the command line alike."""

from bot.messaging import outbox
from bot.runtime.steward import Transaction
from bot.sdk import Button, Context, Line, Listing, Notice, RunCommand, t
from bot.skills.admin.reading import governed, scenario_named
from bot.skills.admin.wording import who
from bot.workflow import controls
from bot.workflow.context import transaction_of
from models.controls import WHOLE_OFFICE

STOP = Button(t("Stop Steward"), RunCommand("stop"), "danger")
# It names the switch, so that a second press cannot go on to the breakers as a bare `resume` would.
LIFT = Button(t("Resume"), RunCommand(f"resume {WHOLE_OFFICE}"), "primary")


def stop(context: Context, words: list[str]) -> Notice:
    """Whatever else was typed: somebody in a hurry is not sent back to check their spelling."""
    with context.write() as writing:
        if not controls.stop(transaction_of(writing), WHOLE_OFFICE, context.actor.id):
            return Notice(t("Steward is stopped already."), buttons=[LIFT])
        text = t(
            "{who} stopped Steward. Until it is resumed, nothing is changed without a person's yes.",
            who=who(context.actor.id),
        )
        return _announced(transaction_of(writing), Notice(text, buttons=[LIFT]))


def resume(context: Context, words: list[str]) -> Notice:
    name = " ".join(words)
    with context.write() as writing:
        tx, by = transaction_of(writing), context.actor.id
        if name in ("", WHOLE_OFFICE) and controls.resume(tx, WHOLE_OFFICE, by):
            text = t("{who} lifted the stop switch. Deadlines start afresh.", who=who(by))
            return _announced(tx, Notice(text, lines=_still_held(tx)))
        named = [] if name == WHOLE_OFFICE else [scenario_named(tx, name).name] if name else open_breakers(tx)
        if resumed := [one for one in named if controls.resume(tx, one, by)]:
            text = t("{who} resumed {scenarios}. Deadlines start afresh.", who=who(by), scenarios=Listing([*resumed]))
            return _announced(tx, Notice(text, lines=_still_held(tx)))
        return Notice(t("There was nothing to resume."), lines=_still_held(tx))


def open_breakers(tx: Transaction) -> list[str]:
    return [rules.name for rules in governed(tx) if controls.state_of(tx, rules.name).breaker_open]


def resume_button(scenario: str) -> Button:
    return Button(t("Resume {scenario}", scenario=scenario), RunCommand(f"resume {scenario}"))


def _still_held(tx: Transaction) -> list[Line]:
    lines = [Line(t("The stop switch is still on."), [LIFT])] if controls.state_of(tx, WHOLE_OFFICE).stopped else []
    return lines + [
        Line(t("The breaker of {scenario} is still open.", scenario=name), [resume_button(name)])
        for name in open_breakers(tx)
    ]


def _announced(tx: Transaction, notice: Notice) -> Notice:
    outbox.tell_admins(tx, notice)
    return notice
